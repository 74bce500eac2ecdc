-- Runs in a mod's state before the mod does, and turns it toward the game. Nothing here protects the game, as
-- the mod could undo it; see services.lua and the C files for that.
local native = ...
local tycho = require "tycho"
local loop = require "tycho.internal.loop"
local check = tycho.check

local sandbox = {}
local host ---@type table what services.lua makes
local exposed, loaded = {}, {}

local load_any, collect = load, collectgarbage
local globals = _ENV

function globals.load(chunk, name, _, ...) return load_any(chunk, name, "t", ...) end

function globals.collectgarbage(option, ...)
  if option == "generational" then check.fail "collectgarbage: a mod's collector is always incremental" end
  return collect(option, ...)
end

local function load_module(name)
  local stem = name:gsub("%.", "/")
  local chunk, reason, is_absent = native.load_own(stem .. ".lua")
  chunk = chunk or is_absent and native.load_own(stem .. "/init.lua")
  if not chunk then
    check.fail(("module '%s' not found: no file '%s.lua' in the mod (%s)"):format(name, stem, reason))
  end
  local result = chunk(name)
  return result == nil or result
end

function globals.require(name)
  check.type("require", 1, name, "string")
  if loaded[name] == nil then
    local field = name:match "^tycho%.([%w_]+)$"
    loaded[name] = field and tycho[field] or native.built_in(name) or load_module(name)
  end
  return loaded[name]
end

for _, name in ipairs { "coroutine", "math", "os", "string", "table", "utf8" } do loaded[name] = globals[name] end
rawset(string, "dump", nil)
globals.game = native.read_only(exposed)

local function on(name, fn)
  check.type("tycho.on", 1, name, "string")
  check.type("tycho.on", 2, fn, "function")
  local owner = tycho.owner()
  local handler ---@type tycho.Handler
  handler = host.on(name, native.listener(function(...)
    if owner.dropped then return handler:cancel() end
    local _ <close> = owner:enter()
    return (fn(...))
  end))
  return handler
end

local function game_only(name)
  return function() check.fail(name .. ": only the game may do this, not a mod") end
end

local function get(name)
  local key = "\0" .. tostring(name)
  if loaded[key] == nil then loaded[key] = host.get(name) end
  return loaded[key]
end

---The game's worlds are drawn by the game.
local function adapt_gfx(gfx)
  local draw_own = gfx.world
  function gfx.world(world, options)
    if world == nil then world = tycho.world end
    return (native.is_stand_in(world) and host.draw_world or draw_own)(world, options)
  end
  return gfx
end

local modules = getmetatable(tycho)
local load_built_in = modules.__index

function modules.__index(_, name)
  if name == "gfx" then return adapt_gfx(load_built_in(tycho, name)) end
  if name ~= "world" then return load_built_in(tycho, name) end
  return rawset(tycho, name, host.world())[name]
end

function sandbox.connect(services)
  host = native.copy(services)
  loop.time, loop.join = host.time, host.join
  local replaced = {
    on = on, emit = host.emit, filter = host.filter, time = host.time,
    step = game_only "tycho.step", quit = game_only "tycho.quit",
    config = function(changes) return changes and game_only "tycho.config"() or host.settings() end,
    mods = {
      name = host.name, get = get, list = host.list, shared = native.shared, copy = native.copy,
      expose = game_only "mods.expose", limits = game_only "mods.limits",
      stop = game_only "mods.stop", reload = game_only "mods.reload",
    },
  }
  for name, value in pairs(replaced) do rawset(tycho, name, value) end
end

sandbox.expose = native.listener(function(values)
  for key, value in pairs(values) do exposed[key] = value end
end)

local followed = {}

---A mod may define tycho.update and tycho.draw, as a game does.
local function follow_callbacks()
  for _, name in ipairs { "update", "draw" } do
    if rawget(tycho, name) and not followed[name] then
      followed[name] = on(name, function(...) return (rawget(tycho, name) or type)(...) end)
    end
  end
end

function sandbox.run()
  local init, reason, is_absent = native.load_own "init.lua"
  if not init and not is_absent then check.fail("cannot read its init.lua: " .. reason) end
  local exports = init and init()
  follow_callbacks()
  return exports
end

function sandbox.load()
  loop.load()
  follow_callbacks()
end

return sandbox
