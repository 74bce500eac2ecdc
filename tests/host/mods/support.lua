-- Games with mods, for the tests beside this file.
local support = require "tests.host.support"

local mods = setmetatable({}, { __index = support })

-- The files of a game. Each mod is the text of its init.lua, or a table of its files; mod.lua may be left out.
function mods.files(main, each, more)
  local files = { ["main.lua"] = main }
  for name, mod in pairs(each) do
    files[("mods/%s/mod.lua"):format(name)] = ("return { name = %q, version = '1.0.0' }"):format(name)
    for path, text in pairs(type(mod) == "string" and { ["init.lua"] = mod } or mod) do
      files[("mods/%s/%s"):format(name, path)] = text
    end
  end
  for path, text in pairs(more or {}) do files[path] = text end
  return files
end

function mods.game(...) return support.folder(mods.files(...)) end

-- Runs a game that must end well, and gives its stdout and stderr.
function mods.play(game, frames, ...)
  local result = support.run { game, "--headless", "--frames", frames or 1, ... }
  return support.output(result), result.stderr
end

-- The same, for a run in which no mod may be stopped.
function mods.prints(main, each, frames, ...)
  local output, errors = mods.play(mods.game(main, each), frames, ...)
  assert(errors == "", errors)
  return output
end

-- For the end of a main file: prints a line for each mod as the game quits.
mods.LIST = [[

tycho.on("quit", function()
  for _, mod in ipairs(tycho.mods.list()) do print(mod.name .. " " .. mod.state .. " " .. (mod.error or "-")) end
end)
]]

function mods.manifest(fields) return { ["mod.lua"] = "return {" .. fields .. "}" } end

-- A 4 by 4 PNG of one colour.
function mods.picture(color)
  local path = support.path ".png"
  support.output(support.script(([[
    tycho.config { width = 4, height = 4 }
    function tycho.draw() tycho.gfx.clear %q end]]):format(color), "--frames", 1, "--screenshot", path))
  return support.read(path)
end

return mods
