local tycho = require "tycho"
local check = tycho.check

---Mods: folders and zips that add to a game, each in a Lua state of its own. Under stock Lua there are none.
---@class tycho.mods
---@field name string? In a mod, its own name.
local mods = {}

---What `mods.list` says of a mod.
---@class tycho.ModInfo
---@field name string
---@field version string? Missing if its mod.lua could not be read.
---@field state "running"|"stopped"
---@field error string? Why it was stopped or refused.
---@field title string? From its mod.lua.
---@field description string? From its mod.lua.
---@field author string? From its mod.lua.
---@field path string Its folder or zip.
---@field memory integer Bytes that count against its limit.

local has_host = package.preload["tycho.host.mods.controls"] ~= nil
local controls = has_host and require "tycho.host.mods.controls" or nil
local manager = has_host and require "tycho.host.mods.manager" or nil

---Gives values to every mod, as fields of its table `game`. A later call adds to them.
---```lua
---local weapons = {}
---tycho.mods.expose { add_weapon = function(weapon) table.insert(weapons, weapon) end, gravity = 9.81 }
---```
---@param values table
function mods.expose(values)
  check.type("mods.expose", 1, values, "table")
  if manager then manager.expose(values) end
end

---Marks a table to cross by reference, so that writes to it and to the tables in it reach the original.
---```lua
---local rules = tycho.mods.shared { lives = 3 }
---tycho.mods.expose { rules = rules }
---rules.lives --> 3
---```
---@generic T: table
---@param t T
---@return T t the same table
function mods.shared(t)
  check.type("mods.shared", 1, t, "table")
  return controls and controls.shared(t) or t
end

---A copy in depth that can be written, as of a read-only table. Shared tables within it stay shared.
---```lua
---local original = { speed = 2 }
---tycho.mods.copy(original).speed = 3
---original.speed --> 2
---```
---@generic T
---@param value T
---@return T
function mods.copy(value)
  if controls then return controls.copy(value) end
  return check.fail "mods.copy needs the tycho program"
end

---What a mod's init.lua returned, or nil. A mod may ask only for those in its `depends` and `optional`.
---```lua
---local lasers = tycho.mods.get("lasers")
---if lasers then lasers.fire() end
---```
---@param name string
---@return any
function mods.get(name)
  check.type("mods.get", 1, name, "string")
  return manager and manager.get(name)
end

---Every mod that was found, in load order. Those that were refused come last.
---```lua
---for _, mod in ipairs(tycho.mods.list()) do print(mod.name, mod.version, mod.state, mod.error) end
---```
---@return tycho.ModInfo[]
function mods.list() return manager and manager.list() or {} end

---What each mod may use.
---@class tycho.ModLimits
---@field memory integer? Bytes, with its arrays, sounds and images (64 MiB).
---@field time number? Seconds of its own CPU time in a tick (0.1).
---@field load_time number? The same while loading (2).
---@field storage integer? Bytes of all its saves (16 MiB).
---@field bodies integer? (10,000)
---@field voices integer? (256)
---@field canvases integer? (64)
---@field shaders integer? (64)
---@field speech integer? Texts waiting to be spoken (32).

---Changes some of the limits of every mod, and returns them all.
---```lua
---tycho.mods.limits { memory = 128 << 20, time = 0.02 }.time --> 0.02
---```
---@param changes tycho.ModLimits?
---@return tycho.ModLimits
function mods.limits(changes)
  if controls then return controls.limits(changes) end
  return check.type("mods.limits", 1, changes, "table or nil") or {}
end

---Stops a mod, and releases all that it owns. In the main file, this keeps it from loading.
---```lua
---tycho.mods.stop("cheats") --> false
---```
---@param name string
---@return boolean found whether there is a mod of that name
function mods.stop(name)
  check.type("mods.stop", 1, name, "string")
  return manager ~= nil and manager.stop(name)
end

---Has a mod start afresh from its files at the next tick, with those that build on it.
---```lua
---tycho.mods.reload("lasers") --> false
---```
---@param name string
---@return boolean found whether there is a mod of that name
function mods.reload(name)
  check.type("mods.reload", 1, name, "string")
  return manager ~= nil and manager.reload(name)
end

return mods
