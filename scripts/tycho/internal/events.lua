-- Named events: tycho.on, tycho.emit and tycho.filter.
local tycho = require "tycho"
local check = tycho.check

local events = {}

---What `tycho.on` returns.
---@class tycho.Handler
---@field package fn function? nil once cancelled
---@field package owner tycho.Owner
local Handler = { __name = "handler" }
Handler.__index = Handler

---Stops the handler from being called again, even by an event that is under way.
---```lua
---local handler = tycho.on("hit", error)
---handler:cancel()
---tycho.emit("hit")
---```
function Handler:cancel()
  check.type("handler:cancel", "self", self, "table").fn = nil
end

---Oldest first. A list only grows; pruning replaces it, so an event under way keeps its own.
---@alias tycho.HandlerList {[integer]: tycho.Handler, prune_at: integer}

---@type table<string, tycho.HandlerList>
local lists = {}

---@param handler tycho.Handler
local function is_live(handler)
  return handler.fn ~= nil and not handler.owner.dropped
end

---@param name string
---@param holder table<string, tycho.HandlerList>
local function prune(name, holder)
  local live = {}
  for _, handler in ipairs(holder[name] or {}) do
    if is_live(handler) then live[#live + 1] = handler end
  end
  live.prune_at = 2 * #live + 8
  holder[name] = live[1] and live
end

---@param handler tycho.Handler
local function call(handler, ...)
  local _ <close> = handler.owner:enter()
  return (handler.fn(...))
end

---Adds a handler of the current owner's.
---@param holder table<string, tycho.HandlerList>
---@param name string
---@param fn function
---@return tycho.Handler
function events.add(holder, name, fn)
  if holder[name] and #holder[name] >= holder[name].prune_at then prune(name, holder) end
  local list = holder[name] or { prune_at = 8 }
  holder[name] = list
  list[#list + 1] = setmetatable({ fn = fn, owner = tycho.owner() }, Handler)
  return list[#list]
end

events.is_live, events.call = is_live, call

---@param name string
---@param fn function
---@return tycho.Handler
function events.on(name, fn)
  check.type("tycho.on", 1, name, "string")
  check.type("tycho.on", 2, fn, "function")
  return events.add(lists, name, fn)
end

---@param name string
function events.emit(name, ...)
  local list, stale = lists[name], false
  if not list then
    check.type("tycho.emit", 1, name, "string")
    return
  end
  for i = 1, #list do
    if is_live(list[i]) then call(list[i], ...) else stale = true end
  end
  if stale then prune(name, lists) end
end

---@param name string
---@param value any
---@return any
function events.filter(name, value, ...)
  local list, stale = lists[check.type("tycho.filter", 1, name, "string")], false
  for i = 1, list and #list or 0 do
    if is_live(list[i]) then
      local changed = call(list[i], value, ...)
      if changed ~= nil then value = changed end
    else
      stale = true
    end
  end
  if stale then prune(name, lists) end
  return value
end

---Whether the event has a live handler.
---@param name string
---@return boolean
function events.heard(name)
  local list = lists[name]
  if list and not is_live(list[1]) then prune(name, lists) end
  return lists[name] ~= nil
end

---Whether any event has a live handler, but for "quit", which waits for nothing but the end.
---@return boolean
function events.busy()
  for name in pairs(lists) do
    if name ~= "quit" and events.heard(name) then return true end
  end
  return false
end

return events
