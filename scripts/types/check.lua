---@meta

---Argument checks for Lua modules. They raise at the line of the game that made the call, in the words that Tycho's
---own functions use. `argument` is a position or an option's name.
---@class tycho.check
local check = {}

---Returns the value if `tycho.type` of it is one of those listed.
---```lua
---tycho.check.type("spawn", 1, vec2(1, 2), "vec2 or vec3") --> vec2(1, 2)
---```
---@generic T
---@param function_name string
---@param argument integer|string
---@param value T
---@param types string such as `"table, string or nil"`
---@return T
function check.type(function_name, argument, value, types) end

---Returns the value if it is a finite number.
---```lua
---tycho.check.number("spawn", "speed", 3, 0) --> 3
---```
---@param function_name string
---@param argument integer|string
---@param value any
---@param least? number
---@return number
function check.number(function_name, argument, value, least) end

---Returns a finite vec2 or vec3 as a vec3.
---```lua
---tycho.check.point("spawn", 1, vec2(1, 2)) --> vec3(1, 2, 0)
---```
---@param function_name string
---@param argument integer|string
---@param value any
---@return vec3
function check.point(function_name, argument, value) end

---Returns the table's value for a key, or raises with the nearest key that it has.
---```lua
---tycho.check.key("weapon", "bow", { bow = 3, axe = 5 }) --> 3
---```
---@param what string
---@param key any
---@param known table
---@return any
function check.key(what, key, known) end

---Returns the options, or an empty table for nil. A key that is not listed raises.
---```lua
---tycho.check.options("spawn", { speed = 2 }, { "speed", "tag" }).speed --> 2
---```
---@param function_name string
---@param options table?
---@param keys string[]
---@return table
function check.options(function_name, options, keys) end

---Raises that an argument is not what was expected.
---```lua
---local _, message = pcall(tycho.check.refuse, "spawn", 1, 0, "count above 0")
---message:match "bad.*" --> "bad argument #1 to 'spawn' (count above 0 expected, got 0)"
---```
---@param function_name string
---@param argument integer|string
---@param value any
---@param expected string
function check.refuse(function_name, argument, value, expected) end

---Raises a message.
---```lua
---(pcall(tycho.check.fail, "spawn: the level is full")) --> false
---```
---@param message string
function check.fail(message) end

---Adds a coroutine's traceback to its error, if that is a string.
---```lua
---local thread = coroutine.create(error)
---local _, message = coroutine.resume(thread, "lost")
---print(tycho.check.traceback(thread, message))
---```
---@param thread thread
---@param message any
---@return any
function check.traceback(thread, message) end
