-- A maze from a text map. Turn, walk and sidestep to both keys, then find the way out.
local gfx, input, world = tycho.gfx, tycho.input, tycho.world
local by_ear = require "by_ear"

tycho.config { id = "maze", title = "Maze", scaling = "fit" }

local WALK_SPEED = 4 -- metres a second
local TURN_SPEED = 180 -- degrees a second
local COLORS = { player = "#5bb8f0", key = "#ffd166", exit = "#6fdc8c", wall = "#6b7a99" }

local level = tycho.level.build(world, tycho.files.read_text "map.txt", { tile = 2, height = 2 })
local player = world:add { sphere = 0.5, position = level.S[1], facing = 90, tag = "player" }
local exit = world:add { kind = "sensor", box = 1.6, position = level.E[1], tag = "exit" }
local keys_left, escaped = #level.c, false

local above = gfx.camera { view = "top", position = level.center, zoom = 30 }
local eyes = gfx.camera { view = "perspective", fov = 70 }
local camera = above

for _, place in ipairs(level.c) do
  local key = world:add { kind = "sensor", sphere = 0.35, position = place, tag = "key" }
  key:on("entered", function()
    key:remove()
    keys_left = keys_left - 1
    tycho.speech.say(keys_left > 0 and "A key." or "The last key. Now find the exit.")
  end)
end

exit:on("entered", function()
  escaped = keys_left == 0
  tycho.speech.say(escaped and ("You are out, after %.0f seconds."):format(tycho.time.now) or "The exit is locked.")
end)

by_ear.start(player)

local function give_hint()
  local key = world:nearest(player, { tag = "key" })
  tycho.speech.say((key and "Key: " or "Exit: ") .. player:describe(key or exit), { interrupt = true })
end

---@param dt number
function tycho.update(dt)
  if input.pressed("escape") then tycho.quit() end
  if input.pressed("tab") then camera = camera == above and eyes or above end
  if input.pressed("space") then give_hint() end
  if input.pressed("r") then by_ear.tell_way(level, player, world:nearest(player, { tag = "key" }) or exit) end
  if escaped then return end
  local step = vec2(input.axis("a", "d"), input.axis("down", "up") + input.axis("s", "w")):clamp_length(1)
  player:turn(input.axis("left", "right") * TURN_SPEED * dt)
  player:move_forward(step.y * WALK_SPEED * dt)
  player:strafe(step.x * WALK_SPEED * dt)
end

---@param alpha number
function tycho.draw(alpha)
  gfx.clear("#141a24")
  gfx.light { direction = vec3(1, 2, -1), fog = "#141a24", fog_distance = camera == eyes and 22 or 0 }
  eyes.position, eyes.facing = player:interpolated(alpha), player.facing
  camera:draw(gfx.world, world, { alpha = alpha, colors = COLORS, ignore = camera == eyes and player or nil })
  gfx.text(escaped and "You are out!" or ("Keys left: %d"):format(keys_left), 20, 16, { size = 22 })
  gfx.text("Arrows turn and walk   ·   A and D sidestep   ·   Space and R give hints   ·   Tab changes the view",
    20, 506, { color = "#8a99b0" })
end
