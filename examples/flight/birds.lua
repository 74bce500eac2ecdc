-- The birds and their songs. Sounds that are rich in high tones are the easiest to place by ear.
local audio, task = tycho.audio, tycho.task

---@class Bird
---@field name string
---@field color string
---@field body tycho.Body

local birds = {}

---@type Bird[]
birds.left = {}

local REACH = 1.2 -- metres
local WINGS = audio.synth { wave = "noise", frequency = 9000, length = 0.13, attack = 0.03, decay = 0.1, volume = 0.08 }
local KINDS = {
  { name = "wren", color = "#e0a458", at = vec3(8, -10, 2), from = 2600, to = 3800, notes = 5, note = 0.06 },
  { name = "owl", color = "#d8cfc0", at = vec3(8, 2, 10), from = 420, to = 360, notes = 2, note = 0.3 },
  { name = "quail", color = "#e4572e", at = vec3(-6, 2, 1), from = 900, to = 1700, notes = 3, note = 0.11 },
  { name = "swift", color = "#5bc0eb", at = vec3(-6, 14, 8), from = 4200, to = 2400, notes = 1, note = 0.45 },
}

---@param kind table
---@param body tycho.Body
---@param first number seconds until the first song
local function sing(kind, body, first)
  local note = audio.synth { wave = "saw", frequency = kind.from, sweep_to = kind.to, length = kind.note, volume = 0.3 }
  task.wait(first)
  while true do
    for _ = 1, kind.notes do
      if body.removed then return end
      audio.play(note, { at = body, min_distance = 2 })
      task.wait(kind.note + 0.04)
    end
    task.wait(1.2)
  end
end

function birds.release()
  birds.left = {}
  for i, kind in ipairs(KINDS) do
    local body = tycho.world:add { kind = "sensor", sphere = REACH, position = kind.at }
    birds.left[i] = { name = kind.name, color = kind.color, body = body }
    audio.play(WINGS, { at = body, loop = true, rate = 0.8 + i / 10, min_distance = 2 })
    task.run(sing, kind, body, i * 0.4)
  end
end

---A voice ends with its body, so that is all it takes to silence a bird.
---@param bird Bird
function birds.remove(bird)
  bird.body:remove()
  for i = #birds.left, 1, -1 do
    if birds.left[i] == bird then table.remove(birds.left, i) end
  end
end

---@param point vec3
---@return Bird
function birds.nearest(point)
  local nearest = birds.left[1]
  for _, bird in ipairs(birds.left) do
    if point:distance(bird.body.position) < point:distance(nearest.body.position) then nearest = bird end
  end
  return nearest
end

return birds
