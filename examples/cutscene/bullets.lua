-- Bullets that ricochet round the yard, and a sight that shows where the next one will go.
local gfx, world = tycho.gfx, tycho.world

local bullets = {}

local SPEED, LIFETIME, RADIUS = 30, 2.5, 0.07
local SCENERY, BULLETS = 1, 2 -- layers
local CORNERS = { vec2(-10.7, -5.7), vec2(10.7, -5.7), vec2(10.7, 5.7), vec2(-10.7, 5.7) }
local PING = tycho.audio.synth { wave = "triangle", frequency = 2400, sweep_to = 900, length = 0.12, volume = 0.25 }

local ricochets = 0

---@param barrels vec2[]
function bullets.build_yard(barrels)
  for i, corner in ipairs(CORNERS) do world:add { kind = "fixed", wall = { corner, CORNERS[i % #CORNERS + 1] } } end
  for _, place in ipairs(barrels) do world:add { kind = "fixed", sphere = 0.45, position = place, tag = "barrel" } end
end

---@param from vec2
---@param facing number
function bullets.fire(from, facing)
  local velocity = tycho.compass.forward(facing) * SPEED
  local bullet = world:add {
    sphere = RADIUS, position = from, velocity = velocity, bounciness = 1,
    tag = "bullet", layer = BULLETS, mask = SCENERY,
  }
  bullet:on("collision", function(event)
    ricochets = ricochets + 1
    tycho.audio.play(PING, { at = event.point, min_distance = 6 })
  end)
  tycho.task.after(LIFETIME, function() bullet:remove() end)
end

---@param from vec2
---@param facing number
function bullets.draw_sight(from, facing)
  local points, hits = tycho.bounce.path(world, from, tycho.compass.forward(facing), 26, { mask = SCENERY })
  gfx.line(points, { color = "#ff6b6b38" })
  for _, hit in ipairs(hits) do
    gfx.arrow(hit.point, hit.point + hit.normal * 0.6, { color = "#ff6b6b90", head = 7 })
  end
end

---@param alpha number
function bullets.draw(alpha)
  for _, bullet in ipairs(world:with_tag("bullet")) do
    local at = bullet:interpolated(alpha)
    gfx.circle(at, RADIUS * 3, { color = "#ffd16630" })
    gfx.circle(at, RADIUS, { color = "#fff3c4" })
  end
end

function bullets.ricochets() return ricochets end

return bullets
