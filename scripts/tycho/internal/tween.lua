-- Moves an object's fields to their targets, from within a task.
local tycho = require "tycho"
local scheduler = require "tycho.internal.scheduler"
local check, angle, lerp = tycho.check, tycho.angle, tycho.lerp

local tween = {}

local BLENDABLE = "number, vec2, vec3, vec4 or quat"

---@param name string the function that was given it
---@param position integer
---@param easing string|function
---@return fun(t: number): number
function tween.easing(name, position, easing)
  if type(check.type(name, position, easing, "string or function")) == "function" then
    return easing --[[@as function]]
  end
  if easing == "bezier" then check.refuse(name, position, easing, "a function from ease.bezier(...)") end
  return check.key("easing", easing, tycho.ease)
end

---The short way round. A half turn goes anticlockwise, as turn.toward says.
local function turn(from, to, t)
  local delta = angle.delta(from, to)
  if delta > 180 - 1e-9 then delta = delta - 360 end
  return angle.wrap360(t == 1 and to or from + delta * t)
end

---@alias tycho.TweenTrack {key: any, from: any, to: any, blend: fun(from: any, to: any, t: number): any}

---@param object table|userdata
---@param targets table
---@return tycho.TweenTrack[]
function tween.tracks(object, targets)
  local tracks = {}
  for key, to in pairs(targets) do
    local from = check.type("task.tween", tostring(key), object[key], BLENDABLE)
    local kind = tycho.type(from)
    if kind == "vec3" and tycho.type(to) == "vec2" then to = to:to_vec3(0) end
    check.type("task.tween", tostring(key), to, kind)
    local blend = key == "facing" and kind == "number" and turn or lerp
    tracks[#tracks + 1] = { key = key, from = from, to = to, blend = blend }
  end
  return tracks
end

local function set(object, key, value) object[key] = value end

---@param object any
---@param tracks tycho.TweenTrack[]
---@param t number
local function apply(object, tracks, t)
  for i = 1, #tracks do
    local track = tracks[i]
    if t == 1 and track.blend == lerp then
      object[track.key] = track.to -- the very value, be it an integer or either sign of a quaternion
    elseif (t < 0 or t > 1) and type(object) == "userdata" then
      -- A field with a range, such as a volume, waits at the end that an easing overshoots.
      if not pcall(set, object, track.key, track.blend(track.from, track.to, t)) then
        object[track.key] = t < 0 and track.from or track.to
      end
    else
      object[track.key] = track.blend(track.from, track.to, t)
    end
  end
end

---Ends early if the object is a body that gets removed.
---@param task tycho.Task
---@param object any
---@param tracks tycho.TweenTrack[]
---@param seconds number
---@param ease fun(t: number): number
function tween.play(task, object, tracks, seconds, ease)
  local start, elapsed, is_body = scheduler.clock(task), 0, tycho.type(object) == "body"
  while elapsed < seconds - scheduler.SLACK do
    if elapsed > 0 then apply(object, tracks, ease(elapsed / seconds)) end
    local skipped = scheduler.is_skipped(task)
    scheduler.sleep(task, skipped and start + seconds or start)
    if is_body and object.removed then return end
    elapsed = skipped and seconds or scheduler.clock(task) - start
  end
  apply(object, tracks, ease(1))
end

return tween
