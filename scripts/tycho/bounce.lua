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

return bounce
