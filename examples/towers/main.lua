-- A tower defence, to play with the mouse, the keyboard or a gamepad, and with the screen off. Read it in this order:
--
--   rules.lua    the towers, creeps and waves, as plain numbers
--   map.lua      the road, from a picture in text
--   battle.lua   creeps that walk, and towers that lead their shots
--   play.lua     the scene: the cursor, speech and the saved record
--   view.lua     all the drawing
--   mods/frost   a mod that adds a tower
--
-- Leave it running while you edit: a number in rules.lua, or a function, changes the battle that is going on.
tycho.config { id = "tycho-towers", title = "Towers", width = 960, height = 540, scaling = "fit" }

local play, rules, view = require "play", require "rules", require "view"
local check, scene = tycho.check, tycho.scene

-- What mods get as `game`. An error raised here stops the mod that called, and the game goes on.
tycho.mods.expose {
  add_tower = function(kind)
    check.options("add_tower", kind, { "name", "color", "cost", "range", "reload", "shot_speed", "damage", "on_hit" })
    check.type("add_tower", "name", kind.name, "string")
    check.type("add_tower", "color", kind.color, "vec3")
    check.type("add_tower", "on_hit", kind.on_hit, "function or nil")
    for _, key in ipairs { "cost", "range", "reload", "shot_speed", "damage" } do
      local value = check.number("add_tower", key, kind[key], 0)
      if value > 1000 then check.refuse("add_tower", key, value, "1000 at most") end
    end
    rules.add_tower(kind)
  end,
}

local HELP = "Choose a tower with Tab or a number. Point at the grass with the mouse or the arrows, and click or press "
  .. "Enter to build. Space calls the next wave. R reads the state of the battle."

local title, volume = {}, 10

local function set_volume(level)
  volume = level
  tycho.audio.set_volume("master", level / 10)
end

function title.enter()
  local best = tycho.storage.load("best")
  scene.push(tycho.menu.new {
    title = best and ("Towers. Record: %d"):format(best) or "Towers",
    { "Play", function() scene.reset(play, title) end },
    { "How to play", function() tycho.speech.say(HELP) end },
    { "Volume", set_volume, value = volume },
    { "Quit", tycho.quit },
  })
end

function title.draw() view.title() end

function tycho.load() scene.push(title) end
