-- Fly a drone through a hall and find four birds, high and low, by ear. It can be played with the screen off.
local audio, speech, input, compass = tycho.audio, tycho.speech, tycho.input, tycho.compass
local birds, hall, view = require "birds", require "hall", require "view"

tycho.config { id = "flight", title = "Find the birds", scaling = "fit" }

local SPEED = 4 -- metres a second
local TURN_SPEED, TILT_SPEED = 90, 60 -- degrees a second
local HELP = "Arrows fly and turn. Page Up and Page Down climb and sink. R and F tilt. "
  .. "Space tells where the nearest bird is, and C where you are. Escape opens the menu."

local THUD = audio.synth { wave = "noise", frequency = 400, sweep_to = 80, length = 0.25, decay = 0.24, volume = 0.9 }
local CHIME = audio.synth { wave = "triangle", frequency = 520, sweep_to = 1560, length = 0.4, decay = 0.3 }
local MOTOR = audio.synth { wave = "triangle", frequency = 80, length = 0.5, attack = 0, decay = 0, volume = 0.008 }

local flight = {}
local drone ---@type tycho.Body
local motor ---@type tycho.Voice
local was_blocked = false

---@param text string
local function announce(text) speech.say(text, { interrupt = true }) end

local function fly_again()
  tycho.scene.pop()
  tycho.scene.switch(flight)
end

local function use_headphones(on) audio.set_spatializer(on and "hrtf" or "stereo") end

local pause = tycho.menu.new {
  title = "Paused",
  cancel = tycho.scene.pop,
  { "Resume", tycho.scene.pop },
  { "Keys", function() speech.say(HELP) end },
  { "Headphones", use_headphones, value = true },
  { "Volume", function(level) audio.set_volume("effects", level / 10) end, value = 10 },
  { "Start again", fly_again },
  { "Quit", tycho.quit },
}
local ending = tycho.menu.new { title = "You found them all", { "Fly again", fly_again }, { "Quit", tycho.quit } }

-- The bodies, voices and tasks that a scene makes all go when it leaves.
function flight.enter()
  hall.build()
  birds.release()
  drone = tycho.world:add { sphere = 0.4, position = vec3(0, -14, 2) }
  audio.follow(drone) -- the ears take its position, facing and pitch
  motor = audio.play(MOTOR, { loop = true })
  speech.say("Four birds are singing in this hall. Fly to each of them.")
  speech.say(HELP)
end

---@param dt number
local function steer(dt)
  local move = input.movement_3d()
  drone:turn(move.x * TURN_SPEED * dt)
  drone:tilt(input.axis("f", "r") * TILT_SPEED * dt)
  local ahead, up = drone:move_forward(move.y * SPEED * dt), drone:move_up(move.z * SPEED * dt)
  motor.rate = tycho.damp(motor.rate, 1 + 0.4 * math.abs(move.y) + 0.3 * move.z, 6, dt)

  -- A wall is heard on the side where it was hit.
  local normal = ahead.blocked and ahead.normal or up.blocked and up.normal
  if normal and not was_blocked then audio.play(THUD, { at = drone.position - normal }) end
  was_blocked = ahead.blocked or up.blocked
end

local function tilt_in_words()
  local degrees = math.floor(math.abs(drone.pitch) + 0.5)
  return degrees == 0 and "level" or ("%d degrees %s"):format(degrees, drone.pitch > 0 and "up" or "down")
end

---@param bird Bird
local function catch(bird)
  birds.remove(bird)
  audio.play(CHIME)
  announce(("You found the %s."):format(bird.name))
  if birds.left[1] then speech.say(("%d to go."):format(#birds.left)) else tycho.scene.push(ending) end
end

---@param dt number
function flight.update(_, dt)
  steer(dt)
  local bird = birds.nearest(drone.position)
  if input.pressed("space") then announce(("%s: %s"):format(bird.name, drone:describe(bird.body))) end
  if input.released("r") or input.released("f") then announce(tilt_in_words()) end
  if input.pressed("c") then
    local facing = compass.name(drone.facing)
    announce(("Facing %s, %s, at a height of %.0f"):format(facing, tilt_in_words(), drone.position.z))
  end
  if drone:overlaps(bird.body) then
    catch(bird)
  elseif input.pressed("escape") then
    tycho.scene.push(pause)
  end
end

---@param alpha number
function flight.draw(_, alpha) view.draw(drone, alpha) end

function tycho.load()
  use_headphones(true)
  tycho.scene.push(flight)
end
