local tycho = require "tycho"
local check = tycho.check

---Bouncing off surfaces.
---@class tycho.bounce
local bounce = {}

---The velocity after hitting a surface: the part along it stays, and the part into it is turned round and scaled.
---A velocity that already leaves the surface is unchanged, so a ball that still touches a wall does not stick to it.
---```lua
---tycho.bounce.off(vec2(4, -2), vec2(0, 1), 0.5) --> vec2(4, 1)
---```
---@generic V: vec2|vec3
---@param velocity V
---@param normal vec2|vec3 out of the surface, of any length
---@param bounciness number? 1, the default, keeps the speed; 0 slides
---@return V
function bounce.off(velocity, normal, bounciness)
  local moving, outward = check.point("bounce.off", 1, velocity), check.point("bounce.off", 2, normal)
  bounciness = check.number("bounce.off", 3, bounciness or 1, 0)
  if moving:scalar_project(outward) >= 0 then return velocity end
  local after = moving:add_scaled(moving:project(outward), -1 - bounciness)
  return tycho.type(velocity) == "vec2" and after.xy or after
end

local MOST_BOUNCES = 10000
local IN_A_CORNER = 1e-8 -- metres

---Where a ray goes when it glances off all that it hits, like a bullet or a beam of light.
---```lua
---local world = tycho.physics.world()
---world:add { kind = "fixed", box = vec3(2, 10, 10), position = vec3(4, 0, 0) }
---local points, hits = tycho.bounce.path(world, vec3(0, 0, 0), vec3(1, 0, 0), 5)
---points[2], points[3], #hits --> vec3(3, 0, 0), vec3(1, 0, 0), 1
---```
---@param world tycho.World
---@param from vec2|vec3
---@param direction vec2|vec3
---@param distance number the length of the whole path, which may have up to 10,000 bounces
---@param filter tycho.Filter?
---@return vec3[] points the start, each bounce and the end
---@return tycho.Hit[] hits one for each bounce, its distance measured from the point before
function bounce.path(world, from, direction, distance, filter)
  check.type("bounce.path", 1, world, "world")
  local at, heading = check.point("bounce.path", 2, from), check.point("bounce.path", 3, direction):normalize()
  if heading == tycho.vec3.ZERO then check.refuse("bounce.path", 3, direction, "direction that is not zero") end
  local left = check.number("bounce.path", 4, distance, 0)
  local points, hits = { at }, {}
  while left > 0 do
    local hit = world:raycast(at, heading, left, filter)
    if hit and hit.distance < IN_A_CORNER and #hits > 0 then -- from just off the last wall, it sees the true face
      hit = world:raycast(at:add_scaled(hits[#hits].normal, IN_A_CORNER), heading, left, filter)
    end
    if not hit then
      points[#points + 1] = at:add_scaled(heading, left)
      break
    end
    if #hits == MOST_BOUNCES then check.fail(("bounce.path: a path has at most %d bounces"):format(MOST_BOUNCES)) end
    at, heading, left = hit.point, heading:reflect(hit.normal), left - hit.distance
    points[#points + 1], hits[#hits + 1] = at, hit
  end
  return points, hits
end

return bounce
