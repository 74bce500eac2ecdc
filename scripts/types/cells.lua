---@meta

---What ivec2 and ivec3 share. They hold Lua's integers, and `+ - * // %` work on each component as they do on those.
---@class tycho.Cell
---@field x integer
---@field y integer
---@field xy ivec2 a swizzle; any two or three component letters will do
---@field yx ivec2
local Cell = {}

---The lesser of each component.
---```lua
---ivec2(1, 5):min(ivec2(3, 2)) --> ivec2(1, 2)
---```
---@generic C: tycho.Cell
---@param self C
---@param other C
---@return C
function Cell:min(other) end

---The greater of each component.
---```lua
---ivec2(1, 5):max(ivec2(3, 2)) --> ivec2(3, 5)
---```
---@generic C: tycho.Cell
---@param self C
---@param other C
---@return C
function Cell:max(other) end

---Keeps each component between two corners.
---```lua
---ivec2(-3, 12):clamp(ivec2(0), ivec2(9)) --> ivec2(0, 9)
---```
---@generic C: tycho.Cell
---@param self C
---@param low C
---@param high C
---@return C
function Cell:clamp(low, high) end

---Each component without its sign.
---```lua
---ivec2(-1, 2):abs() --> ivec2(1, 2)
---```
---@generic C: tycho.Cell
---@param self C
---@return C
function Cell:abs() end

---A copy with another x.
---```lua
---ivec2(1, 2):with_x(9) --> ivec2(9, 2)
---```
---@generic C: tycho.Cell
---@param self C
---@param x integer
---@return C
function Cell:with_x(x) end

---A copy with another y.
---```lua
---ivec2(1, 2):with_y(9) --> ivec2(1, 9)
---```
---@generic C: tycho.Cell
---@param self C
---@param y integer
---@return C
function Cell:with_y(y) end

---The components, as many as it has.
---```lua
---ivec2(1, 2):unpack() --> 1, 2
---```
---@return integer x
---@return integer y
---@return integer z
function Cell:unpack() end

---Its x and y as a vec2.
---```lua
---ivec2(1, 2):to_vec2() / 2 --> vec2(0.5, 1)
---```
---@return vec2
function Cell:to_vec2() end

---As a vec3.
---```lua
---ivec2(1, 2):to_vec3(1) --> vec3(1, 2, 1)
---```
---@param z? number for an ivec2, 0 by default
---@return vec3
function Cell:to_vec3(z) end

---As a vec4.
---```lua
---ivec3(1, 2, 3):to_vec4(1) --> vec4(1, 2, 3, 1)
---```
---@param w? number 0 by default
---@return vec4
function Cell:to_vec4(w) end

---Its x and y.
---```lua
---ivec3(1, 2, 3):to_ivec2() --> ivec2(1, 2)
---```
---@return ivec2
function Cell:to_ivec2() end

---As an ivec3.
---```lua
---ivec2(1, 2):to_ivec3(3) --> ivec3(1, 2, 3)
---```
---@param z? integer for an ivec2, 0 by default
---@return ivec3
function Cell:to_ivec3(z) end

---A cell of a flat grid.
---```lua
---ivec2(7, -1) // 2 --> ivec2(3, -1)
---```
---@class ivec2: tycho.Cell
---@field ZERO ivec2
---@field ONE ivec2
---@field X ivec2
---@field Y ivec2
---@operator add(ivec2|integer): ivec2
---@operator sub(ivec2|integer): ivec2
---@operator mul(ivec2|integer): ivec2
---@operator idiv(ivec2|integer): ivec2
---@operator mod(ivec2|integer): ivec2
---@operator unm: ivec2
---@operator concat(string): string
---@overload fun(x: integer, y: integer): ivec2
---@overload fun(all?: integer): ivec2
ivec2 = {}

---A cell of a grid in space.
---```lua
---ivec3(17, -1, 3) % 16 --> ivec3(1, 15, 3)
---```
---@class ivec3: tycho.Cell
---@field z integer
---@field xz ivec2
---@field yz ivec2
---@field ZERO ivec3
---@field ONE ivec3
---@field X ivec3
---@field Y ivec3
---@field Z ivec3
---@operator add(ivec3|integer): ivec3
---@operator sub(ivec3|integer): ivec3
---@operator mul(ivec3|integer): ivec3
---@operator idiv(ivec3|integer): ivec3
---@operator mod(ivec3|integer): ivec3
---@operator unm: ivec3
---@operator concat(string): string
---@overload fun(x: integer, y: integer, z: integer): ivec3
---@overload fun(all?: integer): ivec3
ivec3 = {}

---A copy with another z.
---```lua
---ivec3(1, 2, 3):with_z(0) --> ivec3(1, 2, 0)
---```
---@param z integer
---@return ivec3
function ivec3:with_z(z) end

---A map keyed by an ivec's value, where a Lua table would go by its identity. `#` counts its cells, and `pairs` visits
---them in order of z, y, then x.
---```lua
---local walls = tycho.grid()
---walls[ivec2(3, 4)] = "stone"
---walls[ivec2(3, 3) + ivec2.Y] --> "stone"
---```
---@return table<ivec2|ivec3, any>
function tycho.grid() end
