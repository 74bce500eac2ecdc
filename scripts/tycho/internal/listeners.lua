-- The handlers of `body:on`, and the delivery of a step's events to them and to `tycho.on`.
local tycho = require "tycho"
local events = require "tycho.internal.events"

local listeners = {}

---A world's handlers: for each body and each type of event, a list with the oldest first.
---@alias tycho.Listeners table<tycho.Body, table<string, tycho.HandlerList>>

---@param body tycho.Body
---@param name string
---@param fn function
---@param all tycho.Listeners
---@return tycho.Handler
function listeners.add(body, name, fn, all)
  all[body] = all[body] or {}
  return events.add(all[body], name, fn)
end

---The same event, with its second body as `a`.
---@param event tycho.Event
---@return tycho.Event
local function reversed(event)
  local copy = {}
  for key, value in pairs(event) do copy[key] = value end
  copy.a, copy.b, copy.normal = event.b, event.a, event.normal and tycho.vec3.ZERO - event.normal
  return copy
end

---@param all tycho.Listeners
---@param body tycho.Body
---@param event tycho.Event
local function tell(all, body, event)
  local list = all[body] and all[body][event.type]
  if not list then return end
  if body ~= event.a then event = reversed(event) end
  for i = 1, #list do
    if events.is_live(list[i]) and not body.removed then events.call(list[i], event) end
  end
end

---@param all tycho.Listeners
---@param list tycho.Event[]
---@param is_main boolean whether the world is `tycho.world`
function listeners.deliver(all, list, is_main)
  for _, event in ipairs(list) do
    tell(all, event.a, event)
    tell(all, event.b, event)
    if is_main then events.emit(event.type, event) end
  end
end

return listeners
