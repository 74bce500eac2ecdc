-- One round, as a scene: waves of drones chase the player. Its bodies, tasks and handlers go when it is left.
local audio, input, task, world = tycho.audio, tycho.input, tycho.task, tycho.world
local view, weapons = require "view", require "weapons"
local LAYERS = weapons.LAYERS

local round = {}

---Mods may write to this table.
round.rules = { lives = 3, player_speed = 8, drone_speed = 2.6 }

local BOOM = audio.synth { wave = "noise", length = 0.25, decay = 0.24, volume = 0.5 }
local HURT = audio.synth { wave = "saw", frequency = 220, sweep_to = 60, length = 0.4, decay = 0.35, volume = 0.5 }
local BUZZ = audio.synth { wave = "saw", frequency = 150, length = 0.2, attack = 0, decay = 0, volume = 0.2 }

local player ---@type tycho.Body
local lives, score, wave = 0, 0, 0

---A number from a mod is used only if it is a sensible one.
---@param otherwise number
---@return number
local function sensible(value, otherwise)
  return type(value) == "number" and value >= 0 and value <= 1000 and value or otherwise
end

local function build_walls()
  local half = view.SIZE / 2 + vec2(0.5)
  local corners = { -half, vec2(half.x, -half.y), half, vec2(-half.x, half.y) }
  for i, corner in ipairs(corners) do
    world:add { kind = "fixed", wall = { corner, corners[i % 4 + 1], 1, 4 }, layer = LAYERS.wall }
  end
end

local function add_drone()
  local edge = view.SIZE / 2 - vec2(0.8)
  local side = player.position.x > 0 and -1 or 1
  local position = vec2(side * edge.x, (2 * math.random() - 1) * edge.y)
  local drone = world:add { tag = "drone", sphere = 0.5, position = position, layer = LAYERS.drone, lock = "z" }
  audio.play(BUZZ, { at = drone, loop = true, rate = 1 + position.y / 50, group = "drones" })
end

local function send_waves()
  while true do
    wave = wave + 1
    tycho.speech.say("Wave " .. wave)
    tycho.emit("wave_started", wave)
    for _ = 1, 3 + 2 * wave do
      task.wait(1 / (1 + wave))
      add_drone()
    end
    task.wait_until(function() return #world:with_tag "drone" == 0 end)
  end
end

---@param drone tycho.Body
local function destroy(drone)
  if drone.removed then return end
  drone:remove()
  audio.play(BOOM, { at = drone.position, min_distance = 8 })
  score = score + math.floor(sensible(tycho.filter("points", 10, wave), 10))
  tycho.emit("drone_destroyed", drone.position)
end

local function collide(event)
  if event.b.tag ~= "drone" or event.b.removed then return end
  event.b:remove()
  audio.play(HURT)
  lives = lives - 1
  if lives > 0 then tycho.speech.say(lives == 1 and "Last life" or lives .. " lives", { interrupt = true }) end
end

function round.heal() lives = math.min(lives + 1, 9) end

function round:enter()
  lives, score, wave = math.floor(sensible(self.rules.lives, 3)), 0, 0
  build_walls()
  player = world:add { tag = "player", sphere = 0.55, layer = LAYERS.player, lock = "z" }
  player:on("collision", collide)
  tycho.on("drone_hit", destroy)
  tycho.emit "round_started"
  task.run(send_waves)
end

---The mouse aims by hand, and Space at the nearest drone.
local function aim_and_fire()
  local nearest = world:nearest(player.position, { tag = "drone" })
  local target = input.held "mouse1" and view.camera:to_world(input.mouse()) or nearest and nearest.position
  if target then player:look_at(vec2(target.x, target.y)) end
  if input.held "space" or input.held "mouse1" then
    weapons.fire(player.position, tycho.compass.forward(player.facing))
  end
end

local function pause()
  audio.set_volume("drones", 0)
  tycho.menu.open { title = "Paused", { "Resume", tycho.scene.pop }, { "Give up", function()
    lives = 0
    tycho.scene.pop()
  end } }
end

function round.resume() audio.set_volume("drones", 1) end

function round:update()
  if lives <= 0 or player.removed then return tycho.emit("round_ended", score) end
  if input.pressed "escape" then return pause() end
  if input.pressed "tab" then weapons.switch() end
  player.velocity = input.movement():to_vec3(0) * sensible(self.rules.player_speed, 8)
  audio.set_listener(player.position, 0)
  aim_and_fire()
  for _, drone in ipairs(world:with_tag "drone") do
    drone:look_at(player.position)
    drone.velocity = tycho.compass.forward(drone.facing) * (sensible(self.rules.drone_speed, 2.6) + 0.25 * wave)
  end
end

---@param alpha number
function round.draw(_, alpha)
  view.draw_bodies(alpha)
  tycho.emit "draw_arena"
  view.draw_status(("Lives %d    Wave %d    Score %d"):format(lives, wave, score),
    weapons.name() .. "    Arrows move, Space fires, Tab switches")
end

return round
