-- The hall as the drone sees it. Nothing here is needed to play.
local gfx = tycho.gfx
local birds, hall = require "birds", require "hall"

local view = {}

local HAZE = "#1b2230"
local camera = gfx.camera { view = "perspective", fov = 70 }

local function draw_hall()
  local half = hall.SIZE / 2
  for _, block in ipairs(hall.blocks) do gfx.box(block.center, block.size, { color = block.color }) end
  for x = -half.x + 2, half.x - 2, 4 do
    for y = -half.y + 2, half.y - 2, 4 do gfx.box(vec3(x, y, 0), vec3(3.8, 3.8, 0.04), { color = "#66748c" }) end
  end
  local glass = { color = "#ffe9b0", lit = false }
  for _, side in ipairs { -1, 1 } do
    for y = -14, 14, 7 do gfx.box(vec3(side * half.x, y, 8), vec3(0.1, 1.8, 6), glass) end
    for x = -7, 7, 7 do gfx.box(vec3(x, side * half.y, 8), vec3(1.8, 0.1, 6), glass) end
  end
end

---Each turns to watch the drone.
---@param bird Bird
local function draw_bird(bird)
  local beat = tycho.angle.sin(tycho.time.now * 1400)
  gfx.push()
  gfx.transform(mat3x4.trs(bird.body.position, tycho.compass.orientation(
    tycho.compass.bearing(bird.body.position, camera.position) + 30, 0, 0), vec3.ONE))
  gfx.color(bird.color)
  gfx.sphere(vec3.ZERO, 0.3)
  gfx.sphere(vec3(0, 0.25, 0.25), 0.18)
  gfx.box(vec3(0, -0.4, 0), vec3(0.2, 0.4, 0.04))
  gfx.cone(vec3(0, 0.48, 0.24), 0.06, 0.18, { color = "#ffd166", rotation = quat.axis_angle(vec3.X, -90) })
  for _, side in ipairs { -1, 1 } do
    local flap = quat.axis_angle(vec3.Y, side * 35 * beat)
    gfx.box(flap * vec3(side * 0.55, 0, 0.05), vec3(0.7, 0.35, 0.04), { rotation = flap })
    gfx.sphere(vec3(side * 0.1, 0.38, 0.32), 0.03, { color = "#000000" })
  end
  gfx.pop()
end

---@param drone tycho.Body
local function draw_instruments(drone)
  local middle = vec2(gfx.size()) / 2
  gfx.color("#10141cb0")
  gfx.rect(10, 10, 160, 72, { radius = 6 })
  if birds.left[1] then gfx.rect(2 * middle.x - 80, 10, 70, 20 * #birds.left + 12, { radius = 6 }) end
  gfx.color("#ffffff")
  gfx.circle(middle, 10, { outline = true })
  gfx.text(("%s  %.0f°\ntilt %+.0f°\nheight %.1f m"):format(tycho.compass.name(drone.facing), drone.facing, drone.pitch,
    drone.position.z), 20, 16)
  for i, bird in ipairs(birds.left) do
    gfx.text(bird.name, 2 * middle.x - 20, 20 * i - 4, { align = "right", color = bird.color })
  end
end

---@param drone tycho.Body
---@param alpha number
function view.draw(drone, alpha)
  camera.position, camera.facing, camera.pitch = drone:interpolated(alpha), drone.facing, drone.pitch
  gfx.clear(HAZE)
  camera:draw(function()
    gfx.light { direction = vec3(0.5, 0.3, -0.8), ambient = 0.45, fog = HAZE, fog_distance = 55 }
    draw_hall()
    for _, bird in ipairs(birds.left) do draw_bird(bird) end
  end)
  draw_instruments(drone)
end

return view
