local tycho = require "tycho"
local check, compass = tycho.check, tycho.compass

---Turning to face things, the short way.
---@class tycho.turn
local turn = {}

-- Degrees by which rounding may miss straight ahead or straight behind.
local ROUNDING = 1e-9

---@param name string
---@param argument integer|string
---@param thing any a point, or anything with a position
---@return vec2
local function place_on_map(name, argument, thing)
  local has_position = type(thing) == "table" or tycho.type(thing) == "body"
  return check.point(name, argument, has_position and thing.position or thing).xy
end

---How far, and which way, to turn from a direction to face a target, seen from above with y north.
---Straight behind counts as anticlockwise.
---```lua
---local degrees, way, signed = tycho.turn.toward(vec2(0, 1), vec2(2, 2), vec2(5, 2))
---way --> "clockwise"
---```
---@param direction vec2|vec3
---@param position vec2|vec3
---@param target vec2|vec3
---@return number degrees from 0 to 180
---@return "clockwise"|"anticlockwise"|"none" way
---@return number signed positive for clockwise, as `body:turn` takes it
function turn.toward(direction, position, target)
  local ahead = check.point("turn.toward", 1, direction).xy
  local to_target = place_on_map("turn.toward", 3, target) - place_on_map("turn.toward", 2, position)
  -- The dot product says how far, and the sign of the cross product which way.
  local anticlockwise = ahead:signed_angle_to(to_target)
  local degrees = math.abs(anticlockwise)
  if degrees < ROUNDING then return 0.0, "none", 0.0 end
  if degrees > 180 - ROUNDING then return 180.0, "anticlockwise", -180.0 end
  return degrees, anticlockwise > 0 and "anticlockwise" or "clockwise", -anticlockwise
end

---Turns an actor smoothly to face a target, and waits as `task.tween` does. It turns the way that `toward` says.
---```lua
---local hero = { position = vec2(0, 0), facing = 350 }
---tycho.turn.face(hero, vec2(5, 0), 0.6, "back_in_out"):skip()
---hero.facing --> 90
---```
---@param actor any a body, or a table with `position` and `facing`
---@param target any a point, or anything with a `position`
---@param seconds number? 0.5 by default
---@param easing? string|fun(t: number): number "sine_in_out" by default
---@return tycho.Task
function turn.face(actor, target, seconds, easing)
  check.type("turn.face", 1, actor, "table or body")
  local facing = check.number("turn.face", "facing", actor.facing)
  local from, to = place_on_map("turn.face", "position", actor.position), place_on_map("turn.face", 2, target)
  seconds = check.number("turn.face", 3, seconds or 0.5, 0)
  local bearing = from == to and facing or compass.bearing(from, to)
  return tycho.task.tween(actor, { facing = bearing }, seconds, easing or "sine_in_out")
end

return turn
