-- What makes the level playable with the screen off. The ears face into the screen, so left and right are true.
local audio, input, world = tycho.audio, tycho.input, tycho.world

local cues = {}

local GLINT = audio.synth { wave = "triangle", frequency = 1400, length = 0.7, decay = 0.69, volume = 0.2 }
local ENGINE = audio.synth { wave = "saw", frequency = 70, length = 0.5, attack = 0, decay = 0, volume = 0.15 }
local STEP = audio.synth { wave = "noise", frequency = 1500, length = 0.05, decay = 0.045, volume = 0.12 }
local HOP = audio.synth { wave = "square", frequency = 220, sweep_to = 520, length = 0.12, volume = 0.1 }
local THUD = audio.synth { wave = "noise", frequency = 600, sweep_to = 120, length = 0.15, decay = 0.14, volume = 0.6 }
local EDGE = audio.synth { wave = "square", frequency = 1000, length = 0.03, volume = 0.15 }
local DEEP = 3 -- metres: a greater drop is worth a warning

---@param player tycho.Body
---@param offset number metres to the right
local function has_drop(player, offset)
  return not world:raycast(player.position + vec3.X * offset, -vec3.Z, DEEP + 0.7, { ignore = player })
end

---@param player tycho.Body
---@param name string
---@param body tycho.Body?
local function where(player, name, body)
  if not body then return "" end
  local offset = (body.position - player.position):round()
  return ("%s: %.0f %s, %.0f %s. "):format(name, math.abs(offset.x), offset.x < 0 and "left" or "right",
    math.abs(offset.z), offset.z < 0 and "down" or "up")
end

---@param player tycho.Body
---@param lift tycho.Body
local function look_around(player, lift)
  local crate = world:with_tag("crate")[1]
  local function if_near(body) return body.position:distance(player.position) < 12 and body or nil end
  tycho.speech.say(where(player, "Coin", world:nearest(player, { tag = "coin" }))
    .. where(player, "Crate", if_near(crate)) .. where(player, "Lift", if_near(lift)), { interrupt = true })
end

---@param player tycho.Body
---@param lift tycho.Body
function cues.start(player, lift)
  audio.follow(player)
  for _, coin in ipairs(world:with_tag "coin") do audio.play(GLINT, { at = coin, loop = true, max_distance = 14 }) end
  local engine = audio.play(ENGINE, { at = lift, loop = true, min_distance = 2, max_distance = 16 })
  tycho.speech.say("Collect the coins. Arrows run, Space jumps, Tab tells what is near. Beeps warn of a drop.")

  player:on("collision", function(event)
    if event.normal.z < 0.5 or event.speed > 4 then audio.play(THUD, { at = player.position - event.normal }) end
  end)
  local last_step, stood = player.position.x, false
  tycho.on("update", function()
    engine.rate = lift.velocity == vec3.ZERO and 1 or 1.5
    if input.pressed("tab") then look_around(player, lift) end
    if stood and player.velocity.z > 8 then audio.play(HOP) end
    stood = player.on_ground and player.velocity.z <= 8
    if not stood then return end
    if input.movement().x ~= 0 and math.abs(player.position.x - last_step) >= 1 then
      last_step = player.position.x
      audio.play(STEP)
    end
    for side = -1, 1, 2 do
      local is_due = tycho.time.tick % 15 == 0
      if is_due and has_drop(player, 1.3 * side) then audio.play(EDGE, { at = player.position + vec3.X * side }) end
    end
  end)
end

return cues
