---@meta

---Angles and trigonometry in degrees, exact at multiples of 90.
---@class tycho.angle
local angle = {}

---The sine.
---```lua
---tycho.angle.sin(180) == 0 --> true
---```
---@param degrees number
---@return number
function angle.sin(degrees) end

---The cosine.
---```lua
---tycho.angle.cos(60) --> 0.5
---```
---@param degrees number
---@return number
function angle.cos(degrees) end

---The tangent, which is infinite at 90.
---```lua
---tycho.angle.tan(45) --> 1
---```
---@param degrees number
---@return number
function angle.tan(degrees) end

---The angle with that sine.
---```lua
---tycho.angle.asin(0.5) --> 30
---```
---@param sine number clamped from -1 to 1
---@return number degrees from -90 to 90
function angle.asin(sine) end

---The angle with that cosine.
---```lua
---tycho.angle.acos(-1) --> 180
---```
---@param cosine number clamped from -1 to 1
---@return number degrees from 0 to 180
function angle.acos(cosine) end

---The angle of a point, from +x toward +y.
---```lua
---tycho.angle.atan2(1, -1) --> 135
---```
---@param y number
---@param x number
---@return number degrees above -180 and up to 180
function angle.atan2(y, x) end

---Degrees as radians, for Lua's `math`.
---```lua
---tycho.angle.to_radians(180) == math.pi --> true
---```
---@param degrees number
---@return number
function angle.to_radians(degrees) end

---Radians as degrees.
---```lua
---tycho.angle.to_degrees(math.pi / 2) --> 90
---```
---@param radians number
---@return number
function angle.to_degrees(radians) end

---The same direction from -180 to 180. At the ends it keeps its sign.
---```lua
---tycho.angle.wrap(190) --> -170
---```
---@param degrees number
---@return number
function angle.wrap(degrees) end

---The same direction from 0 to below 360.
---```lua
---tycho.angle.wrap360(-90) --> 270
---```
---@param degrees number
---@return number
function angle.wrap360(degrees) end

---The short turn from one angle to another.
---```lua
---tycho.angle.delta(350, 10) --> 20
---```
---@param from number
---@param to number
---@return number degrees from -180 to 180
function angle.delta(from, to) end

---The angle a fraction of the short way to another. It is not wrapped.
---```lua
---tycho.angle.lerp(350, 10, 0.25) --> 355
---```
---@param from number
---@param to number
---@param t number
---@return number
function angle.lerp(from, to, t) end

---Turns up to `step` degrees the short way to another angle, and never past it. It is not wrapped.
---```lua
---tycho.angle.move_towards(10, 300, 30) --> -20
---```
---@param from number
---@param to number
---@param step number
---@return number
function angle.move_towards(from, to, step) end
