-- 100,000 particles flock to the mouse and bounce off the window's edges. One kernel moves them all, and one call
-- draws them. Edit `fly` or the settings while it runs: the change takes effect at the next tick.
local gfx, input = tycho.gfx, tycho.input

tycho.config { id = "swarm", title = "Swarm", scaling = "fit" }

local COUNT = 100000
local SIZE = vec2(960, 540)
local PULL, SWIRL, DRAG, BOUNCINESS = 900, 0.12, 0.35, 0.8 -- pixels a second squared, its sideways share, per second
local SLOW, FAST = vec4(0.1, 0.3, 1, 0.3), vec4(1, 0.45, 0.15, 0.3)

local rng = tycho.rng(1)
local position = tycho.array("vec2", COUNT):random(rng, vec2.ZERO, SIZE)
local velocity = tycho.array("vec2", COUNT):random_directions(rng, 0, 200)
local eagerness = tycho.array("number", COUNT):random(rng, 0.3, 1)
local color = tycho.array("vec4", COUNT)

local target, first_mouse = SIZE / 2, nil
local tick_ms = 0

-- One axis of a bounce. It is inlined into the kernel that calls it.
local function rebound(place, speed, limit)
  if place < 0 then return -place, -speed * BOUNCINESS end
  if place > limit then return 2 * limit - place, -speed * BOUNCINESS end
  return place, speed
end

local fly = tycho.kernel(function(p, v, eager, pull, dt)
  local toward = (target - p):normalize()
  v = v + ((toward + toward:perp() * SWIRL) * (pull * eager) - v * DRAG) * dt
  p = p + v * dt
  local x, vx = rebound(p.x, v.x, SIZE.x)
  local y, vy = rebound(p.y, v.y, SIZE.y)
  return vec2(x, y), vec2(vx, vy)
end)

local tint = tycho.kernel(function(v)
  return SLOW + (FAST - SLOW) * math.min(v:length_squared() / 600 ^ 2, 1)
end)

local spark = gfx.image(1, 1)
spark:set_pixel(0, 0, "#ffffff")

local HUM = tycho.audio.synth { wave = "noise", frequency = 900, length = 1, attack = 0, decay = 0, volume = 0.15 }
local hum = tycho.audio.play(HUM, { at = vec2(0, 1), loop = true, min_distance = 3 })

-- Until the mouse moves, the swarm chases a point that wanders.
local function find_target()
  first_mouse = first_mouse or input.mouse()
  if input.mouse() ~= first_mouse then return input.mouse() end
  local degrees = tycho.time.now * 50
  return SIZE / 2 + vec2(300 * tycho.angle.sin(degrees), 130 * tycho.angle.sin(2 * degrees))
end

---@param dt number
function tycho.update(dt)
  if input.pressed("escape") then tycho.quit() end
  target = find_target()
  local start = os.clock()
  fly:apply(position, velocity, eagerness, input.held("mouse1") and -2 * PULL or PULL, dt)
  tint:into(color, velocity)
  tick_ms = tycho.lerp(tick_ms, (os.clock() - start) * 1000, math.max(0.05, 1 / tycho.time.tick))
  if tycho.time.tick % 6 == 0 then
    hum.position = vec3((position:mean().x - SIZE.x / 2) / 200, 1, 0)
    hum.rate = 0.7 + velocity:mean():length() / 300
  end
end

function tycho.draw()
  gfx.clear("#05070d")
  gfx.blend("add")
  gfx.sprites(spark, position, { color = color })
  gfx.blend("alpha")
  gfx.circle(target, 5, { color = "#ffffff" })
  gfx.text(("%d particles   %.2f ms a tick"):format(COUNT, tick_ms), 16, 12, { color = "#ffffff" })
  gfx.text("Move the mouse to lead them   ·   hold the button to scatter them", 480, 510,
    { color = "#8a99b0", align = "center" })
end
