---@meta

---What vec2, vec3 and vec4 share. Vectors never change; operators and methods give new ones. `+ - * /` work by
---component or with a number on either side, and `==` is exact.
---@class tycho.Vector
---@field x number
---@field y number
---@field xy vec2 a swizzle; any two to four component letters will do
---@field yx vec2
local Vector = {}

---The length.
---```lua
---vec3(3, 0, 4):length() --> 5
---```
---@return number
function Vector:length() end

---The length squared, which is enough to compare lengths.
---```lua
---vec2(3, 4):length_squared() --> 25
---```
---@return number
function Vector:length_squared() end

---The distance to another point.
---```lua
---vec3(1, 2, 0):distance(vec3(4, 6, 0)) --> 5
---```
---@generic V: tycho.Vector
---@param self V
---@param other V
---@return number
function Vector:distance(other) end

---The distance squared.
---```lua
---vec2(1, 2):distance_squared(vec2(4, 6)) --> 25
---```
---@generic V: tycho.Vector
---@param self V
---@param other V
---@return number
function Vector:distance_squared(other) end

---The same direction at length 1. Zero stays zero.
---```lua
---vec3(3, 4, 0):normalize() --> vec3(0.6, 0.8, 0)
---```
---@generic V: tycho.Vector
---@param self V
---@return V
function Vector:normalize() end

---The dot product: positive under 90 degrees, 0 at right angles, negative beyond.
---```lua
---vec3(1, 2, 3):dot(vec3(1, 0, 1)) --> 4
---```
---@generic V: tycho.Vector
---@param self V
---@param other V
---@return number
function Vector:dot(other) end

---The point a fraction of the way to another. Outside 0 to 1 it goes on along the line.
---```lua
---vec3.X:lerp(vec3.Y, 0.2) --> vec3(0.8, 0.2, 0)
---```
---@generic V: tycho.Vector
---@param self V
---@param to V
---@param t number
---@return V
function Vector:lerp(to, t) end

---Moves up to `step` toward a point, and never past it.
---```lua
---vec2(0, 0):move_towards(vec2(10, 0), 3) --> vec2(3, 0)
---```
---@generic V: tycho.Vector
---@param self V
---@param to V
---@param step number
---@return V
function Vector:move_towards(to, step) end

---`self + other * scale`, with one new value instead of two.
---```lua
---vec2(1, 1):add_scaled(vec2(10, 0), 0.5) --> vec2(6, 1)
---```
---@generic V: tycho.Vector
---@param self V
---@param other V
---@param scale number
---@return V
function Vector:add_scaled(other, scale) end

---Shortens it to `max` if it is longer.
---```lua
---vec2(30, 40):clamp_length(5) --> vec2(3, 4)
---```
---@generic V: tycho.Vector
---@param self V
---@param max number
---@return V
function Vector:clamp_length(max) end

---The lesser of each component.
---```lua
---vec2(1, 5):min(vec2(3, 2)) --> vec2(1, 2)
---```
---@generic V: tycho.Vector
---@param self V
---@param other V|number
---@return V
function Vector:min(other) end

---The greater of each component.
---```lua
---vec2(-1, 5):max(0) --> vec2(0, 5)
---```
---@generic V: tycho.Vector
---@param self V
---@param other V|number
---@return V
function Vector:max(other) end

---Keeps each component between two vectors, or two numbers.
---```lua
---vec3(-5, 0.5, 5):clamp(0, 1) --> vec3(0, 0.5, 1)
---```
---@generic V: tycho.Vector
---@param self V
---@param low V|number
---@param high V|number
---@return V
function Vector:clamp(low, high) end

---Each component without its sign.
---```lua
---vec2(-1, 2):abs() --> vec2(1, 2)
---```
---@generic V: tycho.Vector
---@param self V
---@return V
function Vector:abs() end

---Rounds each component down.
---```lua
---vec2(1.7, -1.2):floor() --> vec2(1, -2)
---```
---@generic V: tycho.Vector
---@param self V
---@return V
function Vector:floor() end

---Rounds each component up.
---```lua
---vec2(1.2, -1.7):ceil() --> vec2(2, -1)
---```
---@generic V: tycho.Vector
---@param self V
---@return V
function Vector:ceil() end

---Rounds each component to the nearest whole number, and halves away from zero.
---```lua
---vec2(1.4, -2.5):round() --> vec2(1, -3)
---```
---@generic V: tycho.Vector
---@param self V
---@return V
function Vector:round() end

---A copy with another x.
---```lua
---vec2(1, 2):with_x(9) --> vec2(9, 2)
---```
---@generic V: tycho.Vector
---@param self V
---@param x number
---@return V
function Vector:with_x(x) end

---A copy with another y.
---```lua
---vec2(1, 2):with_y(9) --> vec2(1, 9)
---```
---@generic V: tycho.Vector
---@param self V
---@param y number
---@return V
function Vector:with_y(y) end

---The components, as many as it has.
---```lua
---vec3(1, 2, 3):unpack() --> 1, 2, 3
---```
---@return number x
---@return number y
---@return number z
---@return number w
function Vector:unpack() end

---Whether every component is within the tolerance of the other's.
---```lua
---vec2(0.1 + 0.2, 0):near(vec2(0.3, 0)) --> true
---```
---@generic V: tycho.Vector
---@param self V
---@param other V
---@param tolerance? number 1e-9 by default
---@return boolean
function Vector:near(other, tolerance) end

---Whether no component is infinite or NaN.
---```lua
---(vec2(1, 0) / 0):is_finite() --> false
---```
---@return boolean
function Vector:is_finite() end

---Its x and y.
---```lua
---vec3(1, 2, 3):to_vec2() --> vec2(1, 2)
---```
---@return vec2
function Vector:to_vec2() end

---As a vec3.
---```lua
---vec2(1, 2):to_vec3(5) --> vec3(1, 2, 5)
---```
---@param z? number for a vec2, 0 by default
---@return vec3
function Vector:to_vec3(z) end

---As a vec4. For matrices, a `w` of 1 makes a point and 0 a direction.
---```lua
---vec3(1, 2, 3):to_vec4(1) --> vec4(1, 2, 3, 1)
---```
---@param w? number for a vec2 or vec3, 0 by default
---@return vec4
function Vector:to_vec4(w) end

---The grid cell that x and y lie in: it rounds down.
---```lua
---vec2(1.7, -0.2):to_ivec2() --> ivec2(1, -1)
---```
---@return ivec2
function Vector:to_ivec2() end

---The grid cell that it lies in: it rounds down.
---```lua
---vec3(1.7, -0.2, 3):to_ivec3() --> ivec3(1, -1, 3)
---```
---@param z? number for a vec2, 0 by default
---@return ivec3
function Vector:to_ivec3(z) end

---What vec2 and vec3 share, as directions.
---@class tycho.Direction: tycho.Vector
local Direction = {}

---The angle between two directions.
---```lua
---vec3.X:angle_to(vec3(1, 1, 0)) --> 45
---```
---@generic V: tycho.Direction
---@param self V
---@param other V
---@return number degrees from 0 to 180, and 0 if either is zero
function Direction:angle_to(other) end

---Mirrors it in a surface, as a perfect bounce does.
---```lua
---vec2(1, -1):reflect(vec2(0, 1)) --> vec2(1, 1)
---```
---@generic V: tycho.Direction
---@param self V
---@param normal V of any length
---@return V
function Direction:reflect(normal) end

---The part that lies along another direction.
---```lua
---vec2(3, 4):project(vec2(10, 0)) --> vec2(3, 0)
---```
---@generic V: tycho.Direction
---@param self V
---@param onto V of any length
---@return V
function Direction:project(onto) end

---The part at right angles to another direction, as in sliding along a wall with that normal.
---```lua
---vec2(3, 4):reject(vec2(10, 0)) --> vec2(0, 4)
---```
---@generic V: tycho.Direction
---@param self V
---@param onto V of any length
---@return V
function Direction:reject(onto) end

---How far it reaches along another direction.
---```lua
---vec2(3, 4):scalar_project(vec2.X) --> 3
---```
---@generic V: tycho.Direction
---@param self V
---@param onto V of any length
---@return number
function Direction:scalar_project(onto) end

---A point or direction in the plane.
---```lua
---vec2(1, 2) + vec2(3, 4) * 2 --> vec2(7, 10)
---```
---@class vec2: tycho.Direction
---@field ZERO vec2
---@field ONE vec2
---@field X vec2
---@field Y vec2
---@operator add(vec2|number): vec2
---@operator sub(vec2|number): vec2
---@operator mul(vec2|number): vec2
---@operator div(vec2|number): vec2
---@operator unm: vec2
---@operator concat(string): string
---@overload fun(x: number, y: number): vec2
---@overload fun(all?: number): vec2
vec2 = {}

---The unit vector at an angle from +x toward +y.
---```lua
---vec2.from_angle(90) --> vec2(0, 1)
---```
---@param degrees number
---@return vec2
function vec2.from_angle(degrees) end

---The angle from +x toward +y.
---```lua
---vec2(-1, 1):angle() --> 135
---```
---@return number degrees above -180 and up to 180
function vec2:angle() end

---The z of the 3D cross product: positive when the other lies anticlockwise, with y up.
---```lua
---vec2.X:cross(vec2.Y) --> 1
---```
---@param other vec2
---@return number
function vec2:cross(other) end

---The turn to another direction, positive from +x toward +y.
---```lua
---vec2.Y:signed_angle_to(vec2.X) --> -90
---```
---@param other vec2
---@return number degrees above -180 and up to 180
function vec2:signed_angle_to(other) end

---A quarter turn, (-y, x), which is clockwise on the screen. `negate` turns the other way.
---```lua
---vec2(1, 0):perp() --> vec2(0, 1)
---```
---@param negate? boolean
---@return vec2
function vec2:perp(negate) end

---Turns it from +x toward +y.
---```lua
---vec2(2, 1):rotate(90, vec2(1, 1)) --> vec2(1, 2)
---```
---@param degrees number
---@param about? vec2 the origin by default
---@return vec2
function vec2:rotate(degrees, about) end

---A point or direction in space. In the world, x is east, y north and z up. `v * m` is the row-vector product.
---```lua
---vec3(4, 6, 0) - vec3(1, 2, 0) --> vec3(3, 4, 0)
---vec3(1, 2, 3).xz --> vec2(1, 3)
---```
---@class vec3: tycho.Direction
---@field z number
---@field xz vec2
---@field yz vec2
---@field zx vec2
---@field zy vec2
---@field xzy vec3
---@field zyx vec3
---@field ZERO vec3
---@field ONE vec3
---@field X vec3
---@field Y vec3
---@field Z vec3
---@operator add(vec3|number): vec3
---@operator sub(vec3|number): vec3
---@operator mul(vec3|number): vec3
---@operator div(vec3|number): vec3
---@operator mul(mat3|mat4): vec3
---@operator unm: vec3
---@operator concat(string): string
---@overload fun(x: number, y: number, z: number): vec3
---@overload fun(xy: vec2, z: number): vec3
---@overload fun(all?: number): vec3
vec3 = {}

---A copy with another z.
---```lua
---vec3(1, 2, 3):with_z(0) --> vec3(1, 2, 0)
---```
---@param z number
---@return vec3
function vec3:with_z(z) end

---The cross product: at right angles to both, and as long as their parallelogram is large.
---```lua
---vec3.X:cross(vec3.Y) --> vec3(0, 0, 1)
---```
---@param other vec3
---@return vec3
function vec3:cross(other) end

---The turn about an axis that brings it nearest to another direction.
---```lua
---vec3.X:signed_angle_to(vec3.Y, -vec3.Z) --> -90
---```
---@param other vec3
---@param axis vec3
---@return number degrees above -180 and up to 180
function vec3:signed_angle_to(other, axis) end

---Four numbers: a point in homogeneous coordinates, a colour or a rectangle.
---```lua
---vec4(vec3(1, 2, 3), 1) * 2 --> vec4(2, 4, 6, 2)
---```
---@class vec4: tycho.Vector
---@field z number
---@field w number
---@field xz vec2
---@field yz vec2
---@field zw vec2
---@field xyz vec3
---@field ZERO vec4
---@field ONE vec4
---@field X vec4
---@field Y vec4
---@field Z vec4
---@field W vec4
---@operator add(vec4|number): vec4
---@operator sub(vec4|number): vec4
---@operator mul(vec4|number): vec4
---@operator div(vec4|number): vec4
---@operator mul(mat4): vec4
---@operator unm: vec4
---@operator concat(string): string
---@overload fun(x: number, y: number, z: number, w: number): vec4
---@overload fun(xyz: vec3, w: number): vec4
---@overload fun(all?: number): vec4
vec4 = {}

---A copy with another z.
---```lua
---vec4(1, 2, 3, 4):with_z(0) --> vec4(1, 2, 0, 4)
---```
---@param z number
---@return vec4
function vec4:with_z(z) end

---A copy with another w.
---```lua
---vec4(1, 2, 3, 4):with_w(0) --> vec4(1, 2, 3, 0)
---```
---@param w number
---@return vec4
function vec4:with_w(w) end
