-- What makes the maze playable with the screen off: things that sound, walls that thud, and spoken directions.
local audio, compass, input, world = tycho.audio, tycho.compass, tycho.input, tycho.world

local by_ear = {}

local BELL = audio.synth { wave = "triangle", frequency = 1760, length = 0.8, decay = 0.79, volume = 0.25 }
local WIND = audio.synth { wave = "noise", frequency = 1500, length = 2, attack = 0.8, decay = 1, volume = 0.3 }
local STEP = audio.synth { wave = "noise", frequency = 1200, length = 0.06, decay = 0.055, volume = 0.15 }
local THUD = audio.synth { wave = "noise", frequency = 500, sweep_to = 100, length = 0.2, decay = 0.19, volume = 0.8 }
local STRIDE = 1 -- metres

---@param text string
local function announce(text) tycho.speech.say(text, { interrupt = true }) end

---For each tile, the bearing of the next one on the shortest way to the target: a breadth-first search from there.
---@param level tycho.Level
---@param target vec3
local function find_ways(level, target)
  local ways, queue = tycho.grid(), { level:at(level:cell(target)) }
  ways[ivec2(level:cell(target))] = "here"
  for _, place in ipairs(queue) do
    for bearing = 0, 270, 90 do
      local direction = compass.forward(bearing)
      local cell = ivec2(level:cell(place + direction * level.tile))
      if not ways[cell] and not world:raycast(place, direction, level.tile, { tag = "wall" }) then
        ways[cell], queue[#queue + 1] = (bearing + 180) % 360, place + direction * level.tile
      end
    end
  end
  return ways
end

---Speaks the first straight stretch of the way.
---@param level tycho.Level
---@param player tycho.Body
---@param target tycho.Body
function by_ear.tell_way(level, player, target)
  local ways, place = find_ways(level, target.position), level:at(level:cell(player.position))
  local bearing = ways[ivec2(level:cell(place))]
  while bearing ~= "here" and ways[ivec2(level:cell(place))] == bearing do
    place = place + compass.forward(bearing) * level.tile
  end
  announce("Go " .. player:describe(place))
end

---@param player tycho.Body
function by_ear.start(player)
  audio.follow(player)
  for i, key in ipairs(world:with_tag "key") do audio.play(BELL, { at = key, loop = true, rate = 0.8 + i / 5 }) end
  audio.play(WIND, { at = world:with_tag("exit")[1], loop = true })
  tycho.speech.say("Find the two ringing keys, then the windy exit. Arrows turn and walk. R tells the way.")

  player:on("collision", function(event) audio.play(THUD, { at = player.position - event.normal }) end)
  local last_step = player.position
  tycho.on("update", function()
    if input.released("left") or input.released("right") then announce(compass.name(player.facing)) end
    if player.position:distance(last_step) < STRIDE then return end
    last_step = player.position
    audio.play(STEP)
  end)
end

return by_ear
