-- The mods as the game's state knows them: reads, orders, starts and restarts them.
local tycho = require "tycho"
local loop = require "tycho.internal.loop"
local controls = require "tycho.host.mods.controls"
local manifest = require "tycho.host.mods.manifest"
local order = require "tycho.host.mods.order"
local services = require "tycho.host.mods.services"

local manager = {}

---@class tycho.host.Mod
---@field id integer for the controls
---@field path string
---@field name string that of its file, until its manifest gives one
---@field manifest tycho.host.Manifest?
---@field bases table<string, tycho.host.Mod> the mods that it builds on
---@field sandbox table<string, function>? once it has started
---@field handlers table<tycho.Handler, true>?
---@field exports any what its init.lua returned
---@field has_ended boolean? and the game has been told

---@type tycho.host.Mod[], tycho.host.Mod[]
local found, ordered = {}, {}
local refusals, exposed, to_restart = {}, {}, {}
local root ---@type tycho.Owner

---@param mod tycho.host.Mod
local function is_running(mod) return (controls.status(mod.id)) end

---Tells the game, once for each run of a mod.
---@param mod tycho.host.Mod
local function announce_end(mod)
  if mod.has_ended then return end
  mod.has_ended = true
  for handler in pairs(mod.handlers or {}) do handler:cancel() end
  tycho.emit("mod_stopped", mod.name, (select(2, controls.status(mod.id))))
end

---Begins a new run of the mod, as far as its manifest.
---@param mod tycho.host.Mod
local function read(mod)
  mod.manifest, mod.sandbox, mod.exports, mod.has_ended = nil, nil, nil, nil
  local given = controls.read_manifest(mod.id, mod.name)
  if not is_running(mod) then return end
  local checked, problem = manifest.check(given)
  if not checked then return controls.stop(mod.id, ("%s/mod.lua: %s"):format(mod.name, problem)) end
  mod.manifest, mod.name = checked, checked.name
  controls.rename(mod.id, mod.name)
end

local function plan()
  ordered, refusals = order.plan(found)
  local ids = {}
  for _, mod in ipairs(ordered) do ids[#ids + 1] = not refusals[mod] and mod.id or nil end
  controls.set_order(ids)
end

---Calls a function of the mod's sandbox.lua, if it has started.
---@param mod tycho.host.Mod
---@param name string
local function tell(mod, name, ...)
  if mod.sandbox then return mod.sandbox[name](...) end
end

---@param mod tycho.host.Mod
local function start(mod)
  if refusals[mod] then controls.stop(mod.id, refusals[mod]) end
  for _, need in ipairs(is_running(mod) and mod.manifest.depends or {}) do
    if not is_running(mod.bases[need.name]) then
      controls.stop(mod.id, ("it depends on '%s', which was stopped"):format(need.name))
    end
  end
  mod.sandbox = controls.furnish(mod.id)
  tell(mod, "connect", services.make(mod, root, manager.list))
  tell(mod, "expose", exposed)
  mod.exports = tell(mod, "run")
end

---The mod, those that build on it, and those that were waiting for it to be mended.
---@param first tycho.host.Mod
local function restart(first)
  local again, was_refused = {}, refusals
  local function read_again(mod)
    again[mod] = true
    controls.stop(mod.id)
    announce_end(mod)
    read(mod)
  end
  read_again(first)
  plan()
  for _, mod in ipairs(ordered) do
    local is_affected = (was_refused[mod] == nil) ~= (refusals[mod] == nil)
    for _, base in pairs(mod.bases) do is_affected = is_affected or again[base] end
    if is_affected and not again[mod] then read_again(mod) end
  end
  plan()
  for _, step in ipairs { start, function(mod) tell(mod, "load") end } do
    for _, mod in ipairs(ordered) do
      if again[mod] then step(mod) end
    end
  end
end

---At the start of a tick, when no mod is in the middle of anything.
local function settle()
  while to_restart[1] do restart(table.remove(to_restart, 1)) end
  if not controls.new_tick() then return end
  for _, mod in ipairs(ordered) do
    if not is_running(mod) then announce_end(mod) end
  end
end

---@param count integer how many the host has found by now
---@param root_owner tycho.Owner
function manager.read(count, root_owner)
  if not root then table.insert(loop.stages[1], 1, settle) end
  root = root_owner
  for id = #found + 1, count do
    local path = controls.path(id)
    found[id] = { id = id, path = path, name = path:match "([^/]*)/*$":gsub("%.[zZ][iI][pP]$", ""), bases = {} }
    read(found[id])
  end
  plan()
end

function manager.start()
  for _, mod in ipairs(ordered) do start(mod) end
end

function manager.load()
  for _, mod in ipairs(ordered) do tell(mod, "load") end
end

---@param values table
function manager.expose(values)
  controls.copy(values) -- raises here for what cannot cross
  for key, value in pairs(values) do exposed[key] = value end
  for _, mod in ipairs(ordered) do tell(mod, "expose", values) end
end

---@return tycho.ModInfo[]
function manager.list()
  local list = {}
  for i, mod in ipairs(ordered) do
    local running, problem, memory = controls.status(mod.id)
    local about = mod.manifest or {}
    list[i] = {
      name = mod.name, version = about.version, state = running and "running" or "stopped", error = problem,
      title = about.title, description = about.description, author = about.author, path = mod.path, memory = memory,
    }
  end
  return list
end

---@param name string
---@return tycho.host.Mod?
local function find(name)
  for _, mod in ipairs(ordered) do
    if mod.name == name then return mod end
  end
end

---@param name string
function manager.get(name) return (find(name) or {}).exports end

---@param name string
---@return boolean found
function manager.stop(name)
  local mod = find(name)
  if mod then controls.stop(mod.id) end
  return mod ~= nil
end

---@param name string
---@return boolean found
function manager.reload(name)
  local mod = find(name)
  to_restart[#to_restart + 1] = mod
  return mod ~= nil
end

---@param id integer
---@param path string within the mod
---@return string notice
function manager.file_changed(id, path)
  local mod, asset = found[id], path:match "^assets/(.+)"
  local problem = path:find "%.lua$" and controls.syntax_error(id, path)
  if problem then return problem .. (is_running(mod) and "\nThe old code goes on running." or "") end
  restart(mod)
  if asset then controls.game_file_changed(asset) end
  if asset then controls.game_file_changed(path) end
  return ("%s has changed, so the mod '%s' restarts"):format(path, mod.name)
end

return manager
