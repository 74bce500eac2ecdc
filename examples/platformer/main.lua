-- A side-scroller: run over the ramps, push the crate to the cliff, ride the lift and collect every coin.
local gfx, input, world = tycho.gfx, tycho.input, tycho.world

tycho.config { id = "platformer", title = "Platformer", scaling = "fit" }

local RUN_SPEED, LIFT_SPEED = 6, 2.5 -- metres a second
local JUMP_HEIGHT = 2.8
local COLORS = { player = "#5bb8f0", crate = "#c98a4b", coin = "#ffd166", wall = "#5f8f5a", plank = "#d9c7a0" }
local PLING = tycho.audio.synth { wave = "triangle", frequency = 900, sweep_to = 1500, length = 0.12, volume = 0.4 }

-- S is the start, c a coin, u and d ramps up and down, B the crate, L the lift and = a plank to jump through.
local level = tycho.level.build(world, [[
  #..........................................c..#
  #.............................................#
  #.............................c..........===..#
  #....................c........................#
  #...................####L.........#############
  #.......c...........####..........#############
  #.....u####d........####..........#############
  #.S..u######d..B....####..........#############
  ########################..........#############
]], { plane = "xz" })

world.gravity = vec3(0, 0, -30)

---@param center vec3 of a tile
---@param side number 1 to rise to the right, -1 to the left
local function add_ramp(center, side)
  local points = {}
  for _, y in ipairs { -1.5, 1.5 } do
    for _, corner in ipairs { vec3(-0.5, y, -0.5), vec3(0.5, y, -0.5), vec3(side / 2, y, 0.5) } do
      points[#points + 1] = corner
    end
  end
  world:add { kind = "fixed", convex = points, position = center, tag = "wall" }
end

for _, place in ipairs(level.u) do add_ramp(place, 1) end
for _, place in ipairs(level.d) do add_ramp(place, -1) end
for _, place in ipairs(level["="]) do
  world:add { kind = "fixed", box = vec3(1, 3, 0.2), position = place - vec3(0, 0, 0.1), one_way = true, tag = "plank" }
end
world:add { box = vec3(1.5), position = level.B[1] + vec3(0, 0, 0.25), mass = 3, lock = "y", tag = "crate" }

local lift_start = level.L[1] + vec3(1, 0, 0.3)
local lift = world:add { kind = "kinematic", box = vec3(3, 3, 0.4), position = lift_start }
local player = world:add {
  capsule = { radius = 0.35, height = 1.4 }, position = level.S[1] + vec3(0, 0, 0.2),
  ground_drag = 0, step_height = 0.3, lock = "y", tag = "player",
}

local coins = 0
for _, place in ipairs(level.c) do
  local coin = world:add { kind = "sensor", sphere = 0.3, position = place, tag = "coin" }
  coin:on("entered", function(event)
    if event.body ~= player then return end
    coin:remove()
    coins = coins + 1
    tycho.audio.play(PLING)
    if coins == #level.c then tycho.speech.say("That was the last coin. You win!") end
  end)
end

-- The lift waits at each end, and carries whatever stands on it.
tycho.task.run(function()
  while true do
    for _, speed in ipairs { LIFT_SPEED, -LIFT_SPEED } do
      tycho.task.wait(1.2)
      lift.velocity = vec3(speed, 0, 0)
      tycho.task.wait(7 / LIFT_SPEED)
      lift.velocity = vec3.ZERO
    end
  end
end)

require("cues").start(player, lift)

function tycho.update()
  if input.pressed("escape") then tycho.quit() end
  player.velocity = player.velocity:with_x(input.movement().x * RUN_SPEED)
  if input.pressed("space") or input.pressed("up") then player:jump(JUMP_HEIGHT) end
  if input.pressed("down") then player:drop_through() end
  if player.position.z < -8 then
    player:teleport(level.S[1] + vec3.Z)
    player.velocity = vec3.ZERO
    tycho.speech.say("You fell. Back to the start.", { interrupt = true })
  end
end

local camera = gfx.camera { view = "side", zoom = 40 }

---@param alpha number
function tycho.draw(alpha)
  gfx.clear("#1b2838")
  camera.position = vec3(tycho.clamp(player:interpolated(alpha).x, 12, level.columns - 12), 0, 5.5)
  camera:draw(gfx.world, world, { alpha = alpha, colors = COLORS })
  gfx.text(coins == #level.c and "You win!" or ("Coins: %d of %d"):format(coins, #level.c), 20, 16, { size = 22 })
  gfx.text("Left and right run   ·   Space jumps   ·   Down drops through a plank   ·   Tab looks around",
    20, 506, { color = "#8a99b0" })
end
