---@meta

---Facing and pitch. Facing, or yaw, is degrees clockwise from north; pitch is degrees up from level.
---@class tycho.compass
local compass = {}

---The unit vector straight ahead.
---```lua
---tycho.compass.forward(90) --> vec3(1, 0, 0)
---```
---@param yaw number
---@param pitch? number
---@return vec3
function compass.forward(yaw, pitch) end

---The unit vector to the right, which is always level.
---```lua
---tycho.compass.right(90) --> vec3(0, -1, 0)
---```
---@param yaw number
---@return vec3
function compass.right(yaw) end

---The unit vector out of the top of the head.
---```lua
---tycho.compass.up(0, 90) --> vec3(0, -1, 0)
---```
---@param yaw number
---@param pitch? number
---@return vec3
function compass.up(yaw, pitch) end

---The facing of a direction; 0 for a vertical one.
---```lua
---tycho.compass.heading(vec2(-1, 0)) --> 270
---```
---@param direction vec2|vec3
---@return number degrees from 0 to below 360
function compass.heading(direction) end

---The facing that looks from one place to another.
---```lua
---tycho.compass.bearing(vec2(1, 1), vec2(5, 5)) --> 45
---```
---@param from vec2|vec3
---@param to vec2|vec3
---@return number degrees from 0 to below 360
function compass.bearing(from, to) end

---The pitch that looks from one place to another.
---```lua
---tycho.compass.elevation(vec3(), vec3(3, 0, 3)) --> 45
---```
---@param from vec2|vec3
---@param to vec2|vec3 a vec2 is level
---@return number degrees from -90 to 90
function compass.elevation(from, to) end

---The rotation of something that faces that way, and at rest faces +y.
---```lua
---tycho.compass.orientation(90) * vec3.Y --> vec3(1, 0, 0)
---```
---@param yaw number
---@param pitch? number
---@param roll? number positive lowers the right side
---@return quat
function compass.orientation(yaw, pitch, roll) end

---The inverse of `orientation`. Straight up or down, the roll is 0.
---```lua
---tycho.compass.angles(tycho.compass.orientation(200, 30, -10)) --> 200, 30, -10
---```
---@param rotation quat
---@return number yaw
---@return number pitch
---@return number roll
function compass.angles(rotation) end

---The nearest of the eight points of the compass.
---```lua
---tycho.compass.name(50) --> "north east"
---```
---@param yaw number
---@return string
function compass.name(yaw) end

---The nearest hour on a clock face.
---```lua
---tycho.compass.clock(-90) --> 9
---```
---@param degrees number clockwise from straight ahead
---@return integer from 1 to 12
function compass.clock(degrees) end

---Where a target is, in words to speak.
---```lua
---tycho.compass.describe(vec3(), 0, vec3(0, 10, 4)) --> "12 o'clock, 11 meters, 4 meters above"
---```
---@param from vec2|vec3
---@param yaw number
---@param target vec2|vec3 a vec2 is level
---@return string
function compass.describe(from, yaw, target) end

---For numbers from left-handed engines with y up, such as Urho3D and Unity.
---@class tycho.y_up
---@field RIGHT vec3 +x
---@field UP vec3 +y
---@field FORWARD vec3 +z
local y_up = {}

---Their Euler angles, which apply in the order `"zxy"`.
---```lua
---tycho.y_up.euler(0, 90, 0) * tycho.y_up.FORWARD --> vec3(1, 0, 0)
---```
---@param x number
---@param y number
---@param z number
---@return quat
function y_up.euler(x, y, z) end

---The angle from their forward toward their right.
---```lua
---tycho.y_up.yaw(vec3(1, 0, 1)) --> 45
---```
---@param direction vec3
---@return number degrees above -180 and up to 180
function y_up.yaw(direction) end

---Their vector or rotation in Tycho's world.
---```lua
---tycho.y_up.to_world(tycho.y_up.UP) --> vec3(0, 0, 1)
---```
---@param value vec3
---@return vec3
---@overload fun(value: quat): quat
function y_up.to_world(value) end

---A vector or rotation of Tycho's world in their axes.
---```lua
---tycho.y_up.from_world(vec3(1, 2, 3)) --> vec3(1, 3, 2)
---```
---@param value vec2|vec3
---@return vec3
---@overload fun(value: quat): quat
function y_up.from_world(value) end
