-- All the drawing: the field in solids under a perspective camera, and then the panels in pixels.
local battle, map, rules = require "battle", require "map", require "rules"
local gfx, world, level = tycho.gfx, tycho.world, map.level

local SKY, STONE, GOLD = "#182433", "#cfd3dc", "#ffd866"
local HINT = "Click or Enter: build    Tab: another tower    Right click or Space: next wave    Escape: pause"
local BUTTON = vec2(132, 40)

local view = { camera = gfx.camera { view = "perspective", fov = 22, position = level.center + vec3(0, -17, 22) } }
view.camera:look_at(level.center - vec3.Y * 0.3)

local function up(place, metres) return place + vec3.Z * metres end

local function draw_tile(place)
  local sign, shade = level:sign(place), 1 + 0.1 * tycho.noise(place * 0.7) + 0.05 * ((place.x + place.y) % 2)
  local is_grass = sign == "." or sign == "T"
  local color = is_grass and vec3(0.38, 0.62, 0.33) or vec3(0.85, 0.74, 0.52)
  gfx.box(up(place, is_grass and -0.4 or -0.45), vec3(1, 1, 0.8), { color = color * shade })
end

local function draw_field()
  for row = 1, level.rows do
    for column = 1, level.columns do draw_tile(level:at(column, row)) end
  end
  for _, tree in ipairs(level.T) do
    gfx.cylinder(up(tree, 0.15), 0.08, 0.3, { color = "#6b4a2f" })
    gfx.cone(up(tree, 0.6), 0.4, 0.7, { color = "#2f7048" })
    gfx.cone(up(tree, 0.95), 0.28, 0.55, { color = "#3c8656" })
  end
  local keep = level.K[1]
  gfx.box(up(keep, 0.4), vec3(0.8), { color = STONE })
  for corner = 45, 315, 90 do
    local place = keep + tycho.compass.forward(corner) * 0.55
    gfx.cylinder(up(place, 0.5), 0.17, 1, { color = STONE })
    gfx.cone(up(place, 1.2), 0.23, 0.4, { color = "#4f86e8" })
  end
end

local function draw_tower(place, kind, facing)
  gfx.cylinder(up(place, 0.2), 0.34, 0.4, { color = STONE })
  gfx.sphere(up(place, 0.5), 0.25, { color = kind.color })
  local barrel = up(place, 0.55) + tycho.compass.forward(facing) * 0.28
  gfx.box(barrel, vec3(0.12, 0.4, 0.12), { color = "#39404e", rotation = tycho.compass.orientation(facing) })
end

local function draw_creep(creep)
  local data, kind = creep.data, creep.data.kind
  local hop = 0.12 * math.abs(math.sin(4 * (creep.position.x + creep.position.y)))
  local center, ahead = up(creep.position, kind.radius + hop), tycho.compass.heading(creep.velocity)
  gfx.sphere(center, kind.radius, { color = data.color })
  for side = -30, 30, 60 do
    gfx.sphere(center + tycho.compass.forward(ahead + side, 35) * kind.radius * 0.85, kind.radius * 0.28)
  end
  if data.health < kind.health then
    local left = up(center, kind.radius + 0.3) - vec3.X * 0.3
    gfx.line(left, left + vec3.X * 0.6, { color = SKY, width = 4 })
    gfx.line(left, left + vec3.X * 0.6 * data.health / kind.health, { color = "#9dff7a", width = 4 })
  end
end

local function draw_battle(cursor, kind)
  draw_field()
  for _, tower in ipairs(world:with_tag("tower")) do draw_tower(tower.position, tower.data.kind, tower.facing) end
  for _, creep in ipairs(world:with_tag("creep")) do draw_creep(creep) end
  for _, shot in ipairs(world:with_tag("shot")) do
    gfx.sphere(up(shot.position, 0.4), 0.09, { color = shot.data.kind.color, lit = false })
  end

  -- Transparent things come last.
  for ring in pairs(battle.puffs) do
    gfx.color(ring.color, ring.alpha)
    gfx.circle(up(ring.position, 0.05), ring.radius, { outline = true, width = 4 })
  end
  local tower = battle.tower_at(cursor)
  gfx.color(battle.objection(kind, cursor) and "#ff6b6b" or "#fff")
  gfx.rect(cursor + vec3(-0.5, -0.5, 0.02), vec2(1), { outline = true, width = 3 })
  gfx.circle(up(cursor, 0.02), (tower and tower.data.kind or kind).range, { color = "#ffffff22" })
end

local function button_corner(index) return vec2(16 + (index - 1) * (BUTTON.x + 8), 12) end

---The number of the tower whose button is at a pixel, or nil.
function view.button_at(pixel)
  for index in ipairs(rules.towers) do
    local corner = button_corner(index)
    if pixel:clamp(corner, corner + BUTTON) == pixel then return index end
  end
end

local function draw_panels(choice)
  for index, kind in ipairs(rules.towers) do
    local corner, middle = button_corner(index), button_corner(index) + vec2(0, BUTTON.y / 2)
    gfx.rect(corner, BUTTON, { color = "#2a3a50", radius = 8 })
    if index == choice then gfx.rect(corner, BUTTON, { color = kind.color, radius = 8, outline = true, width = 2 }) end
    gfx.text(("%d %s"):format(index, kind.name), middle + vec2(10, 0), { valign = "middle", color = kind.color })
    gfx.color(battle.gold >= kind.cost and "#fff" or "#789")
    gfx.text(("%g"):format(kind.cost), middle + vec2(BUTTON.x - 10, 0), { align = "right", valign = "middle" })
  end
  local state = ("Wave %d/%d    ♥ %d    ● %g"):format(battle.wave, #rules.waves, battle.lives, battle.gold)
  gfx.text(state, 944, 32, { align = "right", valign = "middle", size = 22, color = GOLD })
  gfx.text(HINT, 480, 522, { align = "center", valign = "middle", size = 14, color = "#8fa0b8" })
end

function view.title()
  gfx.clear(SKY)
  view.camera:draw(draw_field)
end

function view.battle(cursor, choice)
  gfx.clear(SKY)
  view.camera:draw(draw_battle, cursor, rules.towers[choice])
  draw_panels(choice)
end

return view
