-- A small shooter that is made to be modded. This file has the menus and the saved high score, round.lua the
-- play, and modding.lua all that mods are given. docs/modding.md walks through the three in mods/.
local gfx, menu, scene = tycho.gfx, tycho.menu, tycho.scene

tycho.config { id = "arena", title = "Arena", scaling = "fit" }

local round, view = require "round", require "view"
require "modding"

local best = tycho.storage.load "best" or 0

local function show_mods()
  local lines = { title = "Mods" }
  for _, mod in ipairs(tycho.mods.list()) do
    local about = mod.error or mod.description or mod.state
    lines[#lines + 1] = { ("%s %s"):format(mod.name, mod.version or ""), function() tycho.speech.say(about) end }
  end
  lines[#lines + 1] = { "Back", scene.pop }
  menu.open(lines).overlay = false
end

---@param title string
local function show_menu(title)
  scene.switch(menu.new {
    title = title,
    { "Play", function() scene.switch(round) end },
    { "Mods", show_mods },
    { "Quit", tycho.quit },
  })
end

tycho.on("round_ended", function(score)
  if score > best then
    best = score
    local saved, problem = tycho.storage.save("best", best)
    if not saved then print(problem) end
  end
  show_menu(("Score %d, best %d"):format(score, best))
end)

function tycho.load() show_menu(best > 0 and ("Arena, best %d"):format(best) or "Arena") end

function tycho.draw()
  gfx.clear "#0b0e14"
  view.draw_floor()
end
