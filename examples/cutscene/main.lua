-- A top-down scene. You walk and aim freely; then a barrel explodes, and a short cutscene turns you to face it,
-- the short way round from wherever you were looking.
local gfx, input, task, turn = tycho.gfx, tycho.input, tycho.task, tycho.turn
local angle, audio, compass = tycho.angle, tycho.audio, tycho.compass
local art, bullets = require "art", require "bullets"

tycho.config { id = "cutscene", title = "Turn to face the explosion", scaling = "fit" }

local WALK_SPEED = 5 -- metres a second
local TURN_SPEED = 720 -- degrees a second, when walking
local BARRELS = { vec2(-7, 2.5), vec2(7.5, -2), vec2(5, 3.2), vec2(-5.5, -3) }
local HELP = "Arrows or WASD walk   ·   the mouse aims   ·   click or F fires   ·   Return sets off a barrel"
local BOOM = audio.synth { wave = "noise", frequency = 6000, sweep_to = 150, length = 2.2, decay = 2.1, volume = 0.9 }

-- The world is in metres, x east and y north. A facing is a compass bearing: 0 is north and 90 east.
local camera = gfx.camera { view = "top", zoom = 44 }
local hero = { position = vec2(0, -0.5), facing = 70 }
local before = { position = hero.position, facing = hero.facing } -- a tick ago, to draw between ticks
local screen = { bars = 0, shake = 0 }
local next_barrel, last_mouse = 1, input.mouse()
local blast ---@type {position: vec2, age: number}?
local lesson ---@type {from: number, signed: number, text: string, target: vec2}?
local cutscene ---@type tycho.Task?

-- A task reads from top to bottom, and each tween or wait holds it there while the game runs on.
local function explode()
  local barrel = BARRELS[next_barrel]
  next_barrel = next_barrel % #BARRELS + 1
  blast, screen.shake = { position = barrel, age = 0 }, 0.3
  audio.play(BOOM, { at = barrel, min_distance = 6 }) -- it swings round to the front as the hero turns

  -- How far to turn, and which way.
  local degrees, way, signed = turn.toward(compass.forward(hero.facing), hero.position, barrel)
  local text = way == "none" and "straight ahead" or ("%.0f° %s"):format(degrees, way)
  lesson = { from = hero.facing, signed = signed, text = text, target = barrel }

  task.all {
    function() task.tween(blast, { age = 1 }, 2.5) end,
    function() task.tween(screen, { shake = 0, bars = 1 }, 0.5, "quad_out") end,
    function()
      task.wait(0.35) -- a moment of surprise
      turn.face(hero, barrel, 1.1, "back_in_out")
    end,
  }
  tycho.speech.say(way == "none" and "That was straight ahead." or ("You turned %.0f degrees %s."):format(degrees, way))
  task.tween(screen, { bars = 0 }, 0.3, "quad_in")
  blast, lesson = nil, nil
end

local function play_cutscene()
  if not cutscene or cutscene.done then cutscene = task.run(explode) end
end

---@param dt number
local function walk_and_aim(dt)
  local move, mouse = input.movement(), input.mouse()
  hero.position = (hero.position + move * WALK_SPEED * dt):clamp(vec2(-10, -5), vec2(10, 5))
  if mouse ~= last_mouse then
    hero.facing = compass.bearing(hero.position, camera:to_world(mouse) or hero.position)
  elseif move ~= vec2.ZERO then
    hero.facing = angle.wrap360(angle.move_towards(hero.facing, compass.heading(move), TURN_SPEED * dt))
  end
  last_mouse = mouse
end

function tycho.load()
  audio.follow(hero)
  bullets.build_yard(BARRELS)
  task.after(1, play_cutscene)
end

-- Tasks run first in each tick, oldest first, so this one sees where the hero was before anything moves them.
task.every(0, function() before.position, before.facing = hero.position, hero.facing end)

---@param dt number
function tycho.update(dt)
  if input.pressed("escape") then tycho.quit() end
  if cutscene and not cutscene.done then
    if input.pressed("space") then cutscene:skip() end
  else
    walk_and_aim(dt)
    if input.repeating("mouse1", 0.15, 0.15) or input.repeating("f", 0.15, 0.15) then
      bullets.fire(hero.position, hero.facing)
    end
    if input.pressed("return") then play_cutscene() end
  end
end

---@param alpha number how far this frame is between the last tick and the next
function tycho.draw(alpha)
  local position = before.position:lerp(hero.position, alpha)
  local facing = angle.lerp(before.facing, hero.facing, alpha)
  local now = tycho.time.now * 30
  camera.position = vec3(tycho.noise(now, 0), tycho.noise(now, 9), 0) * screen.shake

  camera:draw(function()
    art.yard()
    for i, barrel in ipairs(BARRELS) do
      if not blast or blast.position ~= barrel then art.barrel(barrel, i == next_barrel) end
    end
    if blast then art.blast(blast.position, blast.age) end
    if lesson then art.turn(position, lesson.from, lesson.signed, lesson.text, lesson.target) end
    if not lesson then bullets.draw_sight(position, facing) end
    bullets.draw(alpha)
    art.hero(position, facing)
  end)

  art.bars(screen.bars)
  art.caption(lesson and "Space skips" or HELP)
  gfx.text(("facing %.0f°, %s"):format(hero.facing, compass.name(hero.facing)), 20, 16, { color = "#c8d3e0" })
  gfx.text(("%d ricochets"):format(bullets.ricochets()), 940, 16, { color = "#c8d3e0", align = "right" })
end
