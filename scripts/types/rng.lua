---@meta

---A random generator of one's own. The same seed gives the same numbers on every machine.
---```lua
---tycho.rng("cave 3"):random() == tycho.rng("cave 3"):random() --> true
---```
---@param seed? integer|string drawn from `math.random` by default
---@return tycho.Rng
function tycho.rng(seed) end

---A random generator. Calling it is `:random`.
---@class tycho.Rng
---@field state integer save it and set it again to go on from the same place
---@overload fun(low?: integer, high?: integer): number
local Rng = {}

---As `math.random`: a fraction from 0 to below 1, or a whole number from 1 or `low` up to `high`.
---```lua
---print(tycho.rng(1):random(6))
---```
---@return number
---@overload fun(self: tycho.Rng, high: integer): integer
---@overload fun(self: tycho.Rng, low: integer, high: integer): integer
function Rng:random() end

---A number between two, or a point in the box between two corners.
---```lua
---print(tycho.rng(1):range(vec2(0, 0), vec2(960, 540)))
---```
---@param low number
---@param high number
---@return number
---@overload fun(self: tycho.Rng, low: vec2, high: vec2): vec2
---@overload fun(self: tycho.Rng, low: vec3, high: vec3): vec3
function Rng:range(low, high) end

---True with that probability.
---```lua
---tycho.rng():chance(1) --> true
---```
---@param probability number from 0 to 1
---@return boolean
function Rng:chance(probability) end

---A unit vector in the plane.
---```lua
---tycho.rng():direction():length() --> 1
---```
---@return vec2
function Rng:direction() end

---A unit vector in space.
---```lua
---tycho.rng():direction_3d():length() --> 1
---```
---@return vec3
function Rng:direction_3d() end

---A rotation, with all equally likely.
---```lua
---print(tycho.rng(1):rotation() * vec3.Z)
---```
---@return quat
function Rng:rotation() end

---One item of a list, or nil if it is empty.
---```lua
---print(tycho.rng(1):pick { "sword", "bow", "axe" })
---```
---@param list any[]
---@return any
function Rng:pick(list) end

---Puts a list in random order, in place, and returns it.
---```lua
---#tycho.rng(1):shuffle { 1, 2, 3 } --> 3
---```
---@param list any[]
---@return any[]
function Rng:shuffle(list) end

---Another generator, which will give the same numbers as this one.
---```lua
---local rng = tycho.rng()
---rng:copy():random() == rng:random() --> true
---```
---@return tycho.Rng
function Rng:copy() end
