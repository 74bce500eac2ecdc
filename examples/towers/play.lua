-- The scene of a battle: it turns input into moves, and says what happens.
local battle, map, rules, view = require "battle", require "map", require "rules", require "view"
local input, scene, level = tycho.input, tycho.scene, map.level

input.bind("build", { "return", "pad_a" })
input.bind("next_tower", { "tab", "pad_right_shoulder" })
input.bind("next_wave", { "space", "mouse2", "pad_y" })
input.bind("report", { "r", "pad_x" })
input.bind("pause_menu", { "escape", "pad_start" })

local STEPS = { left = -vec3.X, right = vec3.X, up = vec3.Y, down = -vec3.Y }
local GROUND = { ["."] = "Grass", ["="] = "Road", S = "Gate", K = "Keep", T = "Tree" }

local play = {}

local function say(format, ...) tycho.speech.say(format:format(...), { interrupt = true }) end

---What is on a tile and, for a player who cannot see it, how far off the road is.
local function describe(place)
  local tower, nearest = battle.tower_at(place), map.road[1]
  for _, tile in ipairs(map.road) do
    if tile:distance(place) < nearest:distance(place) then nearest = tile end
  end
  local text = ("%s, %d, %d"):format(tower and tower.data.kind.name or GROUND[level:sign(place)], level:cell(place))
  return nearest == place and text or text .. ". Road at " .. tycho.compass.describe(place, 0, nearest)
end

---An open menu stops the world and the waves.
function play:open_menu(title, label, action)
  local function leave() scene.reset(self.title) end
  tycho.speech.stop()
  tycho.menu.open { title = title, cancel = action, { label, action }, { "Leave", leave } }
end

function play:finish(verdict)
  self:open_menu(verdict, "Play again", function() scene.reset(play, self.title) end)
end

function play:win()
  local score = 100 * battle.lives + math.floor(battle.gold)
  if score <= (tycho.storage.load("best") or 0) then return self:finish("You win! Score: " .. score) end
  local saved, problem = tycho.storage.save("best", score)
  if not saved then print(problem) end
  self:finish("You win! New record: " .. score)
end

---The whole battle, in the order that it happens.
function play:run_waves()
  for number, wave in ipairs(rules.waves) do
    tycho.speech.say(("%g gold. Space calls wave %d: %d %s."):format(battle.gold, number, wave.count, wave.creep))
    tycho.task.wait() -- past the tick of the key that began the game, which may be Space
    tycho.task.wait_until(function() return input.pressed("next_wave") end)
    say("Here they come")
    battle.fight()
  end
  self:win()
end

---@param title table the scene to go back to
function play:enter(title)
  self.title, self.cursor, self.choice = title, level:at(6, 5), 1
  battle.start()
  tycho.task.run(self.run_waves, self)
end

function play:choose(index)
  self.choice = index
  say("%s, %g gold", rules.towers[index].name, rules.towers[index].cost)
end

function play:build()
  local kind = rules.towers[self.choice]
  local objection = battle.objection(kind, self.cursor)
  if objection then return say("%s", objection) end
  battle.build(kind, self.cursor)
  say("%s built. %g gold left", kind.name, battle.gold)
end

function play:read_keys()
  for key, step in pairs(STEPS) do
    if input.repeating(key) or input.repeating("pad_" .. key) then
      if level:sign(self.cursor + step) then self.cursor = self.cursor + step end
      say("%s", describe(self.cursor))
    end
  end
  for index = 1, math.min(#rules.towers, 9) do
    if input.pressed(tostring(index)) then self:choose(index) end
  end
  if input.pressed("next_tower") then self:choose(self.choice % #rules.towers + 1) end
  if input.pressed("build") then self:build() end
  if input.pressed("report") then say("Wave %d. %d lives, %g gold", battle.wave, battle.lives, battle.gold) end
end

---A mouse that lies still leaves the cursor to the keys.
function play:read_mouse()
  local clicked = input.pressed("mouse1")
  if not clicked and input.mouse_delta() == vec2.ZERO then return end
  local button, point = view.button_at(input.mouse()), view.camera:to_world(input.mouse())
  if button then
    if clicked then self:choose(button) end
  elseif point and level:sign(point) then
    self.cursor = level:at(level:cell(point))
    if clicked then self:build() end
  end
end

function play:update(dt)
  self:read_keys()
  self:read_mouse()
  tycho.audio.set_listener(self.cursor, 0) -- the battle is heard from the cursor
  battle.update(dt)
  if battle.lives == 0 then
    self:finish("The keep has fallen.")
  elseif input.pressed("pause_menu") then
    self:open_menu("Paused", "Resume", scene.pop)
  end
end

function play:draw() view.battle(self.cursor, self.choice) end

return play
