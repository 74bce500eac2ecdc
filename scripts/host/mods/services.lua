-- What the game's state does for a mod. The rules are kept on this side, where no mod can change them.
local tycho = require "tycho"
local loop = require "tycho.internal.loop"
local controls = require "tycho.host.mods.controls"
local check = tycho.check

local services = {}

local BUILT_IN = {}
for name in ("update draw key text resize reload close quit collision separation landed entered left mod_stopped")
  :gmatch "%S+" do
  BUILT_IN[name] = true
end

local STAGES = { input = true, tasks = true, physics = true, sound = true }

---@param caller string
local function check_event(caller, name)
  if BUILT_IN[check.type(caller, 1, name, "string")] then
    check.fail(("%s: only the game may send the event '%s', not a mod"):format(caller, name))
  end
end

---Handlers of mods are cancelled by hand, since their owner would also get what the game makes when they call it.
---@param mod tycho.host.Mod
---@param root tycho.Owner
local function subscriber(mod, root)
  local handlers = setmetatable({}, { __mode = "k" })
  mod.handlers = handlers
  return function(name, fn)
    local handler = root:run(tycho.on, name, fn)
    handlers[handler] = true
    return handler
  end
end

---Each of Tycho's modules joins a stage once, so a mod has few steps.
local function joiner()
  local joined = 0
  return function(stage, step, busy)
    joined = joined + 1
    if joined > 16 or not STAGES[stage] or type(step) ~= "function" then check.fail "a mod cannot join that stage" end
    loop.join(stage, step, type(busy) == "function" and busy or nil)
  end
end

local function emit(name, ...)
  check_event("tycho.emit", name)
  tycho.emit(name, ...)
end

local function filter(name, ...)
  check_event("tycho.filter", name)
  return tycho.filter(name, ...)
end

local function world() return tycho.world end
local function settings() return loop.config() end
local draw_world = controls.service(function(...) tycho.gfx.world(...) end)

---@param mod tycho.host.Mod
local function getter(mod)
  return function(name)
    check.type("mods.get", 1, name, "string")
    if mod.bases[name] then return mod.bases[name].exports end
    for _, need in ipairs(mod.manifest.optional) do
      if need.name == name then return nil end
    end
    check.fail(("mods.get: '%s' is in neither depends nor optional of mod.lua"):format(name))
  end
end

---@param mod tycho.host.Mod
---@param root tycho.Owner the game's
---@param list fun(): table
function services.make(mod, root, list)
  return {
    name = mod.name, on = controls.service(subscriber(mod, root)), emit = emit, filter = filter, join = joiner(),
    time = controls.object(loop.time), world = world, settings = settings, draw_world = draw_world,
    get = getter(mod), list = list,
  }
end

return services
