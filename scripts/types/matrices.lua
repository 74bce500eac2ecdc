---@meta

---What mat3, mat3x4 and mat4 share. Matrices never change. They multiply column vectors, so `a * b * v` applies `b`
---first.
---@class tycho.Matrix
local Matrix = {}

---One element.
---```lua
---mat4.translation(vec3(10, 20, 30)):get(2, 4) --> 20
---```
---@param row integer from 1
---@param column integer from 1
---@return number
function Matrix:get(row, column) end

---The elements as a flat list, row by row.
---```lua
---mat3.from_columns { 1, 2, 3, 4, 5, 6, 7, 8, 9 }:to_rows()[2] --> 4
---```
---@return number[]
function Matrix:to_rows() end

---The elements as a flat list, column by column, which is OpenGL's layout.
---```lua
---mat4.translation(vec3(10, 20, 30)):to_columns()[13] --> 10
---```
---@return number[]
function Matrix:to_columns() end

---The matrix that undoes it. A singular one raises.
---```lua
---mat3.scaling(4):inverse() * vec3(4, 8, 12) --> vec3(1, 2, 3)
---```
---@generic M: tycho.Matrix
---@param self M
---@return M
function Matrix:inverse() end

---The inverse, or nil if it is singular.
---```lua
---mat3.scaling(vec3(1, 1, 0)):try_inverse() --> nil
---```
---@generic M: tycho.Matrix
---@param self M
---@return M?
function Matrix:try_inverse() end

---How much it scales volumes. It is negative for a mirror.
---```lua
---mat3.scaling(vec3(2, 3, -1)):determinant() --> -6
---```
---@return number
function Matrix:determinant() end

---Its rotation as degrees about the fixed axes.
---```lua
---mat3.euler(10, 20, 30):to_euler() --> 10, 20, 30
---```
---@param order? tycho.Order
---@return number x
---@return number y
---@return number z
function Matrix:to_euler(order) end

---Its rotation as an axis and an angle.
---```lua
---mat4.euler(0, -40, 0):to_axis_angle() --> vec3(0, -1, 0), 40
---```
---@return vec3 axis of length 1
---@return number degrees from 0 to 180
function Matrix:to_axis_angle() end

---Whether every element is within the tolerance of the other's.
---```lua
---(mat3.euler(0, 0, 10) * mat3.euler(0, 0, -10)):near(mat3.IDENTITY) --> true
---```
---@generic M: tycho.Matrix
---@param self M
---@param other M
---@param tolerance? number 1e-9 by default
---@return boolean
function Matrix:near(other, tolerance) end

---Its upper left three by three.
---```lua
---mat4.translation(vec3.X):to_mat3() == mat3.IDENTITY --> true
---```
---@return mat3
function Matrix:to_mat3() end

---Its first three rows, as an affine transform.
---```lua
---mat4.translation(vec3.X):to_mat3x4() * vec3.Y --> vec3(1, 1, 0)
---```
---@return mat3x4
function Matrix:to_mat3x4() end

---As a mat4, filled out from the identity.
---```lua
---mat3.scaling(2):to_mat4() * vec4(1) --> vec4(2, 2, 2, 1)
---```
---@return mat4
function Matrix:to_mat4() end

---What mat3x4 and mat4 share: a translation in the fourth column.
---@class tycho.Transform: tycho.Matrix
local Transform = {}

---A copy with another translation.
---```lua
---mat4.scaling(2):with_translation(vec3(10, 0, 0)) * vec3(1) --> vec3(12, 2, 2)
---```
---@generic M: tycho.Transform
---@param self M
---@param position vec2|vec3
---@return M
function Transform:with_translation(position) end

---The parts that `trs` would take. A mirror goes into the scale's x, and shear is lost.
---```lua
---local position, _, scale = mat4.trs(vec3.Z, quat.euler(0, 0, 30), 2):decompose()
---position, scale --> vec3(0, 0, 1), vec3(2, 2, 2)
---```
---@return vec3 position
---@return quat rotation
---@return vec3 scale
function Transform:decompose() end

---Turns and scales a direction, without the translation.
---```lua
---mat4.trs(vec3(10), quat.euler(0, 0, 90)):transform_direction(vec3.X) --> vec3(0, 1, 0)
---```
---@param direction vec3
---@return vec3
function Transform:transform_direction(direction) end

---A rotation and scale, three by three.
---```lua
---mat3.axis_angle(vec3.X, 90) * vec3(1, 2, 3) --> vec3(1, -3, 2)
---```
---@class mat3: tycho.Matrix
---@field IDENTITY mat3
---@operator mul(vec3): vec3
---@operator mul(mat3): mat3
---@operator concat(string): string
---@overload fun(): mat3
mat3 = {}

---From a flat list of 9 numbers, row by row.
---```lua
---mat3.from_rows { 1, 2, 3, 4, 5, 6, 7, 8, 9 }:get(1, 2) --> 2
---```
---@param elements number[]
---@return mat3
function mat3.from_rows(elements) end

---From a flat list of 9 numbers, column by column.
---```lua
---mat3.from_columns { 1, 2, 3, 4, 5, 6, 7, 8, 9 }:get(2, 1) --> 2
---```
---@param elements number[]
---@return mat3
function mat3.from_columns(elements) end

---A quaternion's rotation.
---```lua
---mat3.rotation(quat.euler(0, 0, 90)) * vec3.X --> vec3(0, 1, 0)
---```
---@param rotation quat
---@return mat3
function mat3.rotation(rotation) end

---A turn about an axis.
---```lua
---mat3.axis_angle(vec3.Y, 90) * vec3(1, 2, 3) --> vec3(3, 2, -1)
---```
---@param axis vec3 of any length
---@param degrees number
---@return mat3
function mat3.axis_angle(axis, degrees) end

---Turns by degrees about each of the fixed axes.
---```lua
---mat3.euler(90, 0, 0) * vec3.Y --> vec3(0, 0, 1)
---```
---@param x number
---@param y number
---@param z number
---@param order? tycho.Order
---@return mat3
function mat3.euler(x, y, z, order) end

---A scaling along the axes.
---```lua
---mat3.scaling(vec3(2, 1, 1)) * vec3(1, 2, 3) --> vec3(2, 2, 3)
---```
---@param scale vec3|number
---@return mat3
function mat3.scaling(scale) end

---Swaps rows and columns. A matrix from code that multiplies row vectors is the transpose of Tycho's.
---```lua
---vec3.X * mat3.euler(0, 0, 90):transpose() --> vec3(0, 1, 0)
---```
---@return mat3
function mat3:transpose() end

---An affine transform: a mat4 without its last row. `m * vec3` transforms a point.
---```lua
---mat3x4.translation(vec3.Z) * mat3x4.scaling(2) * vec3(1, 2, 3) --> vec3(2, 4, 7)
---```
---@class mat3x4: tycho.Transform
---@field IDENTITY mat3x4
---@operator mul(vec3|vec4): vec3
---@operator mul(mat3x4): mat3x4
---@operator mul(mat4): mat4
---@operator concat(string): string
---@overload fun(): mat3x4
mat3x4 = {}

---From a flat list of 12 numbers, row by row.
---```lua
---mat3x4.from_rows { 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12 }:get(1, 2) --> 2
---```
---@param elements number[]
---@return mat3x4
function mat3x4.from_rows(elements) end

---From a flat list of 12 numbers, column by column.
---```lua
---mat3x4.from_columns { 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12 }:get(2, 1) --> 2
---```
---@param elements number[]
---@return mat3x4
function mat3x4.from_columns(elements) end

---A quaternion's rotation.
---```lua
---mat3x4.rotation(quat.euler(0, 0, 90)) * vec3.X --> vec3(0, 1, 0)
---```
---@param rotation quat
---@return mat3x4
function mat3x4.rotation(rotation) end

---A turn about an axis.
---```lua
---mat3x4.axis_angle(vec3.Y, 90) * vec3(1, 2, 3) --> vec3(3, 2, -1)
---```
---@param axis vec3 of any length
---@param degrees number
---@return mat3x4
function mat3x4.axis_angle(axis, degrees) end

---Turns by degrees about each of the fixed axes.
---```lua
---mat3x4.euler(90, 0, 0) * vec3.Y --> vec3(0, 0, 1)
---```
---@param x number
---@param y number
---@param z number
---@param order? tycho.Order
---@return mat3x4
function mat3x4.euler(x, y, z, order) end

---A scaling along the axes.
---```lua
---mat3x4.scaling(vec3(2, 1, 1)) * vec3(1, 2, 3) --> vec3(2, 2, 3)
---```
---@param scale vec3|number
---@return mat3x4
function mat3x4.scaling(scale) end

---A move.
---```lua
---mat3x4.translation(vec3(10, 0, 0)) * vec3(1, 2, 3) --> vec3(11, 2, 3)
---```
---@param offset vec2|vec3
---@return mat3x4
function mat3x4.translation(offset) end

---Scales, then rotates, then translates.
---```lua
---mat3x4.trs(vec3(10, 0, 0), quat.euler(0, 0, 90), 2) * vec3.X --> vec3(10, 2, 0)
---```
---@param position vec2|vec3
---@param rotation quat
---@param scale? vec3|number 1 by default
---@return mat3x4
function mat3x4.trs(position, rotation, scale) end

---A transform or projection, four by four. `m * vec3` transforms a point and divides by w; `m * vec4` is the plain
---product.
---```lua
---mat4.translation(vec3(10, 20, 30)) * vec4(1, 2, 3, 0) --> vec4(1, 2, 3, 0)
---```
---@class mat4: tycho.Transform
---@field IDENTITY mat4
---@operator mul(vec3): vec3
---@operator mul(vec4): vec4
---@operator mul(mat4|mat3x4): mat4
---@operator concat(string): string
---@overload fun(): mat4
mat4 = {}

---From a flat list of 16 numbers, row by row.
---```lua
---mat4.from_rows { 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16 }:get(1, 2) --> 2
---```
---@param elements number[]
---@return mat4
function mat4.from_rows(elements) end

---From a flat list of 16 numbers, column by column.
---```lua
---mat4.from_columns { 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16 }:get(2, 1) --> 2
---```
---@param elements number[]
---@return mat4
function mat4.from_columns(elements) end

---A quaternion's rotation.
---```lua
---mat4.rotation(quat.euler(0, 0, 90)) * vec3.X --> vec3(0, 1, 0)
---```
---@param rotation quat
---@return mat4
function mat4.rotation(rotation) end

---A turn about an axis.
---```lua
---mat4.axis_angle(vec3.Y, 90) * vec3(1, 2, 3) --> vec3(3, 2, -1)
---```
---@param axis vec3 of any length
---@param degrees number
---@return mat4
function mat4.axis_angle(axis, degrees) end

---Turns by degrees about each of the fixed axes.
---```lua
---mat4.euler(90, 0, 0) * vec3.Y --> vec3(0, 0, 1)
---```
---@param x number
---@param y number
---@param z number
---@param order? tycho.Order
---@return mat4
function mat4.euler(x, y, z, order) end

---A scaling along the axes.
---```lua
---mat4.scaling(vec3(2, 1, 1)) * vec3(1, 2, 3) --> vec3(2, 2, 3)
---```
---@param scale vec3|number
---@return mat4
function mat4.scaling(scale) end

---A move.
---```lua
---mat4.translation(vec3(10, 0, 0)) * vec3(1, 2, 3) --> vec3(11, 2, 3)
---```
---@param offset vec2|vec3
---@return mat4
function mat4.translation(offset) end

---Scales, then rotates, then translates.
---```lua
---mat4.trs(vec3(10, 0, 0), quat.euler(0, 0, 90), 2) * vec3.X --> vec3(10, 2, 0)
---```
---@param position vec2|vec3
---@param rotation quat
---@param scale? vec3|number 1 by default
---@return mat4
function mat4.trs(position, rotation, scale) end

---Swaps rows and columns. A matrix from code that multiplies row vectors is the transpose of Tycho's.
---```lua
---vec3.X * mat4.euler(0, 0, 90):transpose() --> vec3(0, 1, 0)
---```
---@return mat4
function mat4:transpose() end

---From the world to a camera that looks down its own -z, with y up, as in OpenGL.
---```lua
---mat4.view(vec3(0, -5, 0), vec3.ZERO) * vec3(1, 0, 2) --> vec3(1, 2, -5)
---```
---@param eye vec2|vec3
---@param target vec2|vec3
---@param up? vec3 +z by default
---@return mat4
function mat4.view(eye, target, up) end

---A perspective projection, with depth from -1 to 1.
---```lua
---mat4.perspective(90, 2, 1, 100) * vec3(2, 1, -1) --> vec3(1, 1, -1)
---```
---@param fov_y number degrees from bottom to top
---@param aspect number width over height
---@param near number
---@param far number may be `math.huge`
---@return mat4
function mat4.perspective(fov_y, aspect, near, far) end

---A parallel projection, with depth from -1 to 1.
---```lua
---mat4.orthographic(0, 800, 0, 600, -1, 1) * vec3(800, 300, 0) --> vec3(1, 0, 0)
---```
---@param left number
---@param right number
---@param bottom number
---@param top number
---@param near number
---@param far number
---@return mat4
function mat4.orthographic(left, right, bottom, top, near, far) end
