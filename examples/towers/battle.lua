-- The battle itself, with no input or drawing. Towers, creeps and shots are bodies of tycho.world, found by their tags,
-- with their own state in `data`. They belong to the scene that made them, so leaving it clears the field.
local map, rules = require "map", require "rules"
local audio, task, world = tycho.audio, tycho.task, tycho.world

local TWANG = audio.synth { wave = "triangle", frequency = 700, sweep_to = 250, length = 0.08, volume = 0.25 }
local BOOM = audio.synth { wave = "noise", length = 0.3, decay = 0.28, volume = 0.3 }
local COIN = audio.synth { frequency = 990, sweep_to = 1480, length = 0.1, volume = 0.25 }
local ALARM = audio.synth { wave = "saw", frequency = 220, sweep_to = 80, length = 0.5, volume = 0.4 }

local battle = { gold = 0, lives = 0, wave = 0, puffs = {} }

local function sound_at(sound, position) audio.play(sound, { at = position, min_distance = 5 }) end

---A ring that grows and fades. The task keeps it in the list for as long as it shows.
local function puff(position, radius, color)
  task.run(function()
    local ring = { position = position, radius = 0, alpha = 1, color = color }
    battle.puffs[ring] = true
    task.tween(ring, { radius = radius, alpha = 0 }, 0.4, "quad_out")
    battle.puffs[ring] = nil
  end)
end

-- Creeps

local function spawn(kind)
  local data = { kind = kind, health = kind.health, speed = kind.speed, color = kind.color, next = 2 }
  world:add { kind = "kinematic", tag = "creep", sphere = kind.radius, position = map.road[1], data = data }
end

---Heads for the next tile of the road. The world's step does the moving.
local function walk(creep, dt)
  local data = creep.data
  if creep.position:distance(map.road[data.next]) <= data.speed * dt then data.next = data.next + 1 end
  local goal = map.road[data.next]
  if goal then
    creep.velocity = (goal - creep.position):normalize() * data.speed
  else
    battle.lives = math.max(battle.lives - 1, 0)
    sound_at(ALARM, creep.position)
    puff(creep.position, 1.5, "#f44")
    creep:remove()
  end
end

local function hurt(creep, by)
  local data = creep.data
  data.health = data.health - by.damage
  if data.health > 0 then return by.on_hit and by.on_hit(creep) end
  battle.gold = battle.gold + data.kind.bounty
  sound_at(COIN, creep.position)
  puff(creep.position, 0.6, data.color)
  creep:remove()
end

-- Towers

---A shot is a sensor: it blocks nothing, and tells of the first creep that it meets, however fast it flies.
local function fire(tower, point)
  local kind = tower.data.kind
  local velocity = (point - tower.position):normalize() * kind.shot_speed
  local shot = world:add {
    kind = "sensor",
    tag = "shot",
    sphere = 0.08,
    position = tower.position,
    velocity = velocity,
    data = { kind = kind, from = tower.position },
  }
  shot:on("entered", function(event)
    if shot.removed or event.body.removed then return end -- an earlier event of this step has used one up
    local victims = { event.body }
    if kind.blast then
      victims = world:in_radius(shot.position, kind.blast, { tag = "creep" })
      sound_at(BOOM, shot.position)
      puff(shot.position, kind.blast, kind.color)
    end
    for _, creep in ipairs(victims) do hurt(creep, kind) end
    shot:remove()
  end)
  sound_at(TWANG, tower.position)
end

---Aims at where the oldest creep in range will be when the shot gets there.
local function guard(tower, dt)
  local data, kind = tower.data, tower.data.kind
  data.wait = data.wait - dt
  local creep = world:in_radius(tower.position, kind.range, { tag = "creep" })[1]
  local point = creep and tycho.aim.lead(tower.position, kind.shot_speed, creep.position, creep.velocity)
  if not point then return end
  tower:look_at(point)
  if data.wait > 0 then return end
  data.wait = kind.reload
  fire(tower, point)
end

function battle.tower_at(place) return world:at_point(place, { tag = "tower" })[1] end

---Why that tower cannot be built there, or nil if it can.
function battle.objection(kind, place)
  if map.level:sign(place) ~= "." or battle.tower_at(place) then return "Towers need free grass" end
  if battle.gold < kind.cost then return ("You need %g more gold"):format(kind.cost - battle.gold) end
end

function battle.build(kind, place)
  battle.gold = battle.gold - kind.cost
  world:add { kind = "fixed", tag = "tower", sphere = 0.3, position = place, data = { kind = kind, wait = 0 } }
  sound_at(BOOM, place)
  puff(place, 0.8, "#fff")
end

-- Waves

function battle.start()
  battle.gold, battle.lives, battle.wave, battle.puffs = rules.gold, rules.lives, 0, {}
end

---Sends the next wave, and waits until it is over. Call it in a task.
function battle.fight()
  battle.wave = battle.wave + 1
  local wave = rules.waves[battle.wave]
  for _ = 1, wave.count do
    spawn(rules.creeps[wave.creep])
    task.wait(wave.gap)
  end
  task.wait_until(function() return #world:with_tag("creep") == 0 end)
end

function battle.update(dt)
  for _, creep in ipairs(world:with_tag("creep")) do walk(creep, dt) end
  for _, tower in ipairs(world:with_tag("tower")) do guard(tower, dt) end
  for _, shot in ipairs(world:with_tag("shot")) do
    if shot.position:distance(shot.data.from) > shot.data.kind.range + 1 then shot:remove() end
  end
end

return battle
