local tycho = require "tycho"
local check, compass = tycho.check, tycho.compass

---Pointing at things that stand still, and at things that move.
---@class tycho.aim
local aim = {}

---The facing and pitch that look from one point at another. A vec2 as the target is level.
---```lua
---local yaw, pitch = tycho.aim.look_at(vec3(0, 0, 0), vec3(0, -4, -4))
---pitch --> -45
---```
---@param from vec2|vec3
---@param to vec2|vec3
---@return number yaw from 0 to 360; 0 for straight up or down
---@return number pitch from -90 to 90
function aim.look_at(from, to)
  check.point("aim.look_at", 1, from)
  check.point("aim.look_at", 2, to)
  return compass.bearing(from, to), compass.elevation(from, to)
end

---Turns and tilts a body, or a table with a `position`, to look at a point or a body. This is `body:look_at`.
---Straight up or down it keeps its facing.
---```lua
---local turret = { position = vec3(0, 0, 0), facing = 0, pitch = 0 }
---tycho.aim.point(turret, vec3(3, 0, 3))
---turret.facing, turret.pitch --> 90.0, 45.0
---```
---@param actor any
---@param target any a point, or anything with a `position`
function aim.point(actor, target)
  local from = check.point("look_at", "position", check.type("aim.point", 1, actor, "table or body").position)
  if type(target) == "table" or tycho.type(target) == "body" then target = target.position end
  local to = check.point("look_at", 1, target)
  local yaw, pitch = aim.look_at(from, target)
  if to.xy ~= from.xy then actor.facing = yaw end
  actor.pitch = pitch
end

---The first t >= 0 at which |offset + velocity * t| = speed * t.
---@param offset vec3
---@param velocity vec3
---@param speed number
---@return number? seconds
local function time_to_meet(offset, velocity, speed)
  local distance = offset:length()
  if distance == 0 then return 0 end
  -- The shot matches the target's sideways speed, and closes the gap with what is left.
  local sideways = velocity:reject(offset):length()
  if sideways > speed then return nil end
  local closing = math.sqrt((speed - sideways) * (speed + sideways)) - velocity:scalar_project(offset)
  return closing > speed * 1e-14 and distance / closing or nil
end

---Where to aim so that a shot meets a target that keeps its velocity.
---```lua
---tycho.aim.lead(vec2(0, 0), 5, vec2(0, 8), vec2(3, 0)) --> vec2(6, 8)
---```
---@generic V: vec2|vec3
---@param from vec2|vec3
---@param speed number metres a second
---@param target V
---@param target_velocity vec2|vec3
---@return V? point nil when the shot can never catch up
---@return number? seconds until they meet
function aim.lead(from, speed, target, target_velocity)
  local start, goal = check.point("aim.lead", 1, from), check.point("aim.lead", 3, target)
  local velocity = check.point("aim.lead", 4, target_velocity)
  local seconds = time_to_meet(goal - start, velocity, check.number("aim.lead", 2, speed, 0))
  if not seconds then return nil end
  local point = goal:add_scaled(velocity, seconds)
  return tycho.type(target) == "vec2" and point.z == 0 and point.xy or point, seconds
end

return aim
