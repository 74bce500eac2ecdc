---@meta

---@class tycho.KernelOptions
---@field instructions? "base"|"avx2"|"avx512" the widest to use; all give the same bits

---Makes a kernel of a function of math values. It is compiled, or refused, at its first use.
---```lua
---local move = tycho.kernel(function(p, v, dt) return p + v * dt end)
---local position, velocity = tycho.array("vec2", 1000), tycho.array("vec2", 1000):fill(vec2(6, 0))
---move:apply(position, velocity, 0.5)[1000] --> vec2(3, 0)
---```
---@param fn function
---@param options? tycho.KernelOptions
---@return tycho.Kernel
function tycho.kernel(fn, options) end

---A function that runs over whole arrays. The arrays of a call have one length, and any other argument is the
---same for every element. Calling the kernel itself calls the plain function.
---@class tycho.Kernel
---@field instructions "base"|"avx2"|"avx512" the vector instructions that it uses; read only
---@overload fun(...: any): ...: any
local Kernel = {}

---Overwrites the leading arguments with the results, in order, and returns those arrays.
---```lua
---local life = tycho.array("number", { 3, 5 })
---tycho.kernel(function(left, dt) return left - dt end):apply(life, 1)
---life[2] --> 4
---```
---@param ... any
---@return tycho.array ...
function Kernel:apply(...) end

---Returns a new array for each result.
---```lua
---tycho.kernel(vec2.length):map(tycho.array("vec2", { vec2(3, 4) }))[1] --> 5
---```
---@param ... any
---@return tycho.array ...
function Kernel:map(...) end

---Writes the results to an array, or a list of arrays, which may be among the arguments too.
---```lua
---local speeds = tycho.array("number", 1)
---tycho.kernel(vec2.length):into(speeds, tycho.array("vec2", { vec2(3, 4) }))
---speeds[1] --> 5
---```
---@param results tycho.array|tycho.array[]
---@param ... any
---@return tycho.array ...
function Kernel:into(results, ...) end

---Removes the elements for which it returns true from every array among the arguments, and keeps the order.
---```lua
---local life, position = tycho.array("number", { 0, 2, 0 }), tycho.array("vec2", 3)
---tycho.kernel(function(left) return left <= 0 end):remove(life, position) --> 2
---#position --> 1
---```
---@param ... any
---@return integer removed
function Kernel:remove(...) end

---Counts the elements for which it returns true.
---```lua
---tycho.kernel(function(x, limit) return x > limit end):count(tycho.array("number", { 1, 5, 7 }), 4) --> 2
---```
---@param ... any
---@return integer
function Kernel:count(...) end

---The index of the first element for which it returns true, or nil.
---```lua
---tycho.kernel(function(x) return x > 4 end):find(tycho.array("number", { 1, 5, 7 })) --> 2
---```
---@param ... any
---@return integer?
function Kernel:find(...) end

---The indices of all the elements for which it returns true, in order.
---```lua
---tycho.kernel(function(x) return x > 4 end):find_all(tycho.array("number", { 1, 5, 7 }))[2] --> 3
---```
---@param ... any
---@return integer[]
function Kernel:find_all(...) end
