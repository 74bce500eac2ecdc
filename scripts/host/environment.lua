-- What a line at the prompt or after -e sees: the globals, and all of Tycho by bare names.
local tycho = require "tycho"

local environment = {}

local FROM_TASK = { wait = true, wait_until = true, tween = true }
environment.FROM_TASK = FROM_TASK

environment.globals = setmetatable({}, {
  __index = function(_, name)
    local value = rawget(_G, name)
    if value == nil and FROM_TASK[name] then return tycho.task[name] end
    if value == nil then value = tycho[name] end
    if value == nil then return _G[name] end
    return value
  end,
  __newindex = _G,
  __pairs = function() return pairs(_G) end,
})

---Runs the code of an -e option. A bare expression, which is no statement, is printed.
---@param text string
function environment.run(text)
  local chunk, message = load(text, "=(command line)", "t", environment.globals)
  if chunk then return chunk() end
  local expression = load("return " .. text, "=(command line)", "t", environment.globals) or error(message, 0)
  print(expression())
end

return environment
