---@meta

---A rotation. `q * v` turns a vector, and `a * b` turns by `b` first. One that is not of unit length turns without
---scaling.
---```lua
---quat.axis_angle(vec3.Z, 90) * vec3(1, 2, 3) --> vec3(-2, 1, 3)
---```
---@class quat
---@field w number
---@field x number
---@field y number
---@field z number
---@field IDENTITY quat no rotation
---@operator mul(vec3): vec3
---@operator mul(quat|number): quat
---@operator div(number): quat
---@operator add(quat): quat
---@operator sub(quat): quat
---@operator unm: quat
---@operator concat(string): string
---@overload fun(w: number, x: number, y: number, z: number): quat
---@overload fun(): quat
quat = {}

---The fixed axes in the order that their turns are applied. The default, `"yxz"`, is roll, pitch, then yaw.
---@alias tycho.Order "xyz"|"xzy"|"yxz"|"yzx"|"zxy"|"zyx"

---A turn about an axis, anticlockwise when the axis points at you.
---```lua
---quat.axis_angle(vec3.X, 90) * vec3.Y --> vec3(0, 0, 1)
---```
---@param axis vec3 of any length
---@param degrees number
---@return quat
function quat.axis_angle(axis, degrees) end

---The smallest turn from one direction to another.
---```lua
---quat.from_to(vec3.X, vec3.Z) * vec3(2, 0, 0) --> vec3(0, 0, 2)
---```
---@param from vec2|vec3
---@param to vec2|vec3
---@return quat
function quat.from_to(from, to) end

---A matrix's rotation, whatever its scale.
---```lua
---quat.from_matrix(mat3.axis_angle(vec3.Z, 90)) * vec3.X --> vec3(0, 1, 0)
---```
---@param matrix mat3|mat3x4|mat4
---@return quat
function quat.from_matrix(matrix) end

---Turns +y to a direction, and +z toward `up`.
---```lua
---quat.look(vec3(5, 0, 0)) * vec3.Y --> vec3(1, 0, 0)
---```
---@param direction vec2|vec3
---@param up? vec3 +z by default
---@return quat
function quat.look(direction, up) end

---Turns by degrees about each of the fixed axes.
---```lua
---quat.euler(90, 0, 90, "xyz") * vec3.Y --> vec3(0, 0, 1)
---```
---@param x number
---@param y number
---@param z number
---@param order? tycho.Order
---@return quat
function quat.euler(x, y, z, order) end

---The rotation that undoes it.
---```lua
---quat.axis_angle(vec3.Y, 90):inverse() * vec3(1, 2, 3) --> vec3(-3, 2, 1)
---```
---@return quat
function quat:inverse() end

---The same with x, y and z negated, which at unit length is the inverse.
---```lua
---quat(1, 2, 3, 4):conjugate():unpack() --> 1, -2, -3, -4
---```
---@return quat
function quat:conjugate() end

---The same rotation at length 1. Zero gives the identity.
---```lua
---quat(0, 3, 4, 0):normalize():unpack() --> 0, 0.6, 0.8, 0
---```
---@return quat
function quat:normalize() end

---The length of its four components.
---```lua
---quat(1, 1, 1, 1):length() --> 2
---```
---@return number
function quat:length() end

---The dot product of the four components.
---```lua
---quat.IDENTITY:dot(quat.axis_angle(vec3.Z, 120)) --> 0.5
---```
---@param other quat
---@return number
function quat:dot(other) end

---The rotation a fraction of the way to another, the short way and at an even speed.
---```lua
---quat.IDENTITY:slerp(quat.axis_angle(vec3.Z, 90), 1 / 3):to_axis_angle() --> vec3(0, 0, 1), 30
---```
---@param to quat
---@param t number
---@return quat
function quat:slerp(to, t) end

---Like `slerp` and quicker, but faster in the middle of a wide turn.
---```lua
---quat.IDENTITY:nlerp(quat.axis_angle(vec3.Z, 90), 0.5):to_axis_angle() --> vec3(0, 0, 1), 45
---```
---@param to quat
---@param t number
---@return quat
function quat:nlerp(to, t) end

---The size of the turn to another rotation.
---```lua
---quat.euler(0, 0, 10):angle_to(quat.euler(0, 0, 350)) --> 20
---```
---@param other quat
---@return number degrees from 0 to 180
function quat:angle_to(other) end

---Turns up to `degrees` toward another rotation, and never past it.
---```lua
---quat.IDENTITY:rotate_towards(quat.euler(90, 0, 0), 10):to_euler() --> 10, 0, 0
---```
---@param to quat
---@param degrees number
---@return quat
function quat:rotate_towards(to, degrees) end

---Splits it into `swing * twist`: a twist about the axis, then a swing of the axis.
---```lua
---local _, twist = quat.euler(30, 0, 50):swing_twist(vec3.Z)
---twist:to_axis_angle() --> vec3(0, 0, 1), 50
---```
---@param axis vec3
---@return quat swing
---@return quat twist
function quat:swing_twist(axis) end

---Its axis and its angle.
---```lua
---quat(0, 1, 0, 0):to_axis_angle() --> vec3(1, 0, 0), 180
---```
---@return vec3 axis of length 1
---@return number degrees from 0 to 180
function quat:to_axis_angle() end

---The degrees that `quat.euler` would take. At gimbal lock, the first one applied is 0.
---```lua
---quat.euler(10, 20, 30):to_euler() --> 10, 20, 30
---```
---@param order? tycho.Order
---@return number x
---@return number y
---@return number z
function quat:to_euler(order) end

---The same rotation as a matrix.
---```lua
---quat.euler(0, 0, 90):to_mat3() * vec3.X --> vec3(0, 1, 0)
---```
---@return mat3
function quat:to_mat3() end

---Its components, w first.
---```lua
---quat.IDENTITY:unpack() --> 1, 0, 0, 0
---```
---@return number w
---@return number x
---@return number y
---@return number z
function quat:unpack() end

---Whether every component is within the tolerance of the other's.
---```lua
---quat.IDENTITY:near(-quat.IDENTITY) --> false
---```
---@param other quat
---@param tolerance? number 1e-9 by default
---@return boolean
function quat:near(other, tolerance) end

---Whether both turn things alike, as `q` and `-q` do.
---```lua
---quat.IDENTITY:same_rotation(-quat.IDENTITY) --> true
---```
---@param other quat
---@param tolerance? number for each component at unit length, 1e-9 by default
---@return boolean
function quat:same_rotation(other, tolerance) end

---Whether no component is infinite or NaN.
---```lua
---quat.IDENTITY:is_finite() --> true
---```
---@return boolean
function quat:is_finite() end
