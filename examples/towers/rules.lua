-- The numbers of the game. Distances are metres, and a tile is one metre; times are seconds.
local rules = { gold = 100, lives = 10 }

rules.towers = {
  { name = "Bow", color = vec3(1, 0.8, 0.3), cost = 30, range = 2.6, reload = 0.45, shot_speed = 8, damage = 2 },
  { name = "Cannon", color = vec3(1, 0.4, 0.3), cost = 60, range = 3.2, reload = 1.4, shot_speed = 6, damage = 5,
    blast = 1 },
}

rules.creeps = {
  grunts = { color = vec3(0.65, 0.4, 0.85), radius = 0.26, speed = 1.4, health = 10, bounty = 5 },
  runners = { color = vec3(1, 0.45, 0.7), radius = 0.2, speed = 2.8, health = 7, bounty = 5 },
  ogres = { color = vec3(0.3, 0.3, 0.55), radius = 0.38, speed = 0.9, health = 90, bounty = 20 },
}

rules.waves = {
  { creep = "grunts", count = 6, gap = 1.2 },
  { creep = "runners", count = 10, gap = 0.7 },
  { creep = "grunts", count = 20, gap = 0.4 },
  { creep = "runners", count = 24, gap = 0.25 },
  { creep = "ogres", count = 8, gap = 1.5 },
}

---Adds a kind of tower, or changes the one of that name: when a mod is reloaded, its towers on the field follow.
function rules.add_tower(kind)
  for _, old in ipairs(rules.towers) do
    if old.name == kind.name then
      for key, value in pairs(kind) do old[key] = value end
      return
    end
  end
  table.insert(rules.towers, kind)
end

return rules
