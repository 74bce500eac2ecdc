-- Balls bounce off slanted walls. A wall's normal is the perpendicular of its direction, and a bounce turns round
-- the part of the velocity that lies along that normal. All of it is in screen pixels, with y down.
local gfx, input, geom, bounce = tycho.gfx, tycho.input, tycho.geom, tycho.bounce

tycho.config { id = "bounce", title = "Bouncing off slanted walls", scaling = "fit" }

local RADIUS, SPEED = 11, 260 -- pixels, and pixels a second
local SHOWN = 1.2 -- seconds for which a bounce stays drawn
local COLORS = { "#7fd6ff", "#ff8fa3", "#b8f28b", "#d0a9ff" }
local WALL, NORMAL, VELOCITY = "#8a99b0", "#ffd166", "#ffffff"
local KNOCK = tycho.audio.synth { wave = "triangle", frequency = 520, sweep_to = 380, length = 0.08, decay = 0.075 }

---@type {from: vec2, to: vec2}[]
local walls = {}
---@type {position: vec2, before: vec2, velocity: vec2, color: string}[]
local balls = {}
---@type {point: vec2, normal: vec2, incoming: vec2, outgoing: vec2, time: number}[]
local bounces = {}

---@param corners vec2[]
local function add_walls(corners)
  for i = 1, #corners - 1 do walls[#walls + 1] = { from = corners[i], to = corners[i + 1] } end
end

add_walls { vec2(40, 150), vec2(330, 60), vec2(850, 80), vec2(925, 380), vec2(640, 490), vec2(110, 460), vec2(40, 150) }
add_walls { vec2(250, 330), vec2(400, 200) }
add_walls { vec2(590, 210), vec2(720, 330) }

local rng = tycho.rng(5)

local function add_ball()
  local start = vec2(490, 290)
  local color = COLORS[#balls % #COLORS + 1]
  balls[#balls + 1] = { position = start, before = start, velocity = rng:direction() * SPEED, color = color }
end

for _ = 1, 5 do add_ball() end

local function collide(ball, wall)
  -- The way from the wall's nearest point to the ball is the normal, on either side and at the ends too.
  local point = geom.nearest_on_segment(ball.position, wall.from, wall.to)
  if point:distance(ball.position) >= RADIUS then return end
  local normal = (ball.position - point):normalize()
  local incoming = ball.velocity
  ball.position = point + normal * RADIUS
  ball.velocity = bounce.off(incoming, normal) -- v - 2n(v·n)
  -- Heard from the left or the right, and the louder the more squarely it hits.
  local place = vec2((point.x - 480) / 200, 1)
  tycho.audio.play(KNOCK, { at = place, min_distance = 3, volume = math.abs(incoming:dot(normal)) / SPEED })
  bounces[#bounces + 1] =
    { point = ball.position, normal = normal, incoming = incoming, outgoing = ball.velocity, time = tycho.time.now }
end

---@param dt number
function tycho.update(dt)
  if input.pressed("escape") then tycho.quit() end
  if input.pressed("space") then add_ball() end
  tycho.time.scale = input.held("s") and 0.2 or 1
  for _, ball in ipairs(balls) do
    ball.before, ball.position = ball.position, ball.position + ball.velocity * dt
    for _, wall in ipairs(walls) do collide(ball, wall) end
  end
  while bounces[1] and tycho.time.now - bounces[1].time > SHOWN do table.remove(bounces, 1) end
end

local function draw_wall(wall)
  local middle, along = wall.from:lerp(wall.to, 0.5), (wall.to - wall.from):normalize()
  gfx.line(wall.from, wall.to, { color = WALL, width = 4 })
  gfx.arrow(middle, middle + along * 36, { color = "#4cc9f0", width = 2 })
  gfx.arrow(middle, middle + along:perp() * 36, { color = "#f72585", width = 2 })
end

local function draw_bounce(hit)
  local opacity = 1 - tycho.ease.cubic_in((tycho.time.now - hit.time) / SHOWN)
  gfx.color(NORMAL, opacity)
  gfx.arrow(hit.point, hit.point + hit.normal * 56, { width = 2 })
  gfx.color(VELOCITY, opacity * 0.7)
  gfx.line(hit.point - hit.incoming * 0.27, hit.point)
  gfx.arrow(hit.point, hit.point + hit.outgoing * 0.27)
  gfx.text(("%.0f°"):format(hit.normal:angle_to(hit.outgoing)), hit.point + hit.normal * 72,
    { align = "center", valign = "middle", size = 14 })
end

local LEGEND = {
  { "wall direction d", "#4cc9f0" }, { "d:perp()", "#f72585" }, { "normal at a bounce", NORMAL },
  { "velocity in and out", VELOCITY },
}

---@param alpha number
function tycho.draw(alpha)
  gfx.clear("#141a24")
  for _, wall in ipairs(walls) do draw_wall(wall) end
  for _, ball in ipairs(balls) do gfx.circle(ball.before:lerp(ball.position, alpha), RADIUS, { color = ball.color }) end
  for _, hit in ipairs(bounces) do draw_bounce(hit) end

  local x = 24
  for _, entry in ipairs(LEGEND) do
    gfx.color(entry[2])
    gfx.arrow(vec2(x, 28), vec2(x + 26, 28), { width = 2 })
    gfx.text(entry[1], x + 34, 28, { valign = "middle" })
    x = x + gfx.text_size(entry[1]) + 66
  end
  gfx.text("Space adds a ball   ·   hold S for slow motion", 480, 508, { color = WALL, align = "center" })
end
