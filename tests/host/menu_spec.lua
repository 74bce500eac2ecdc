local support = require "tests.host.support"

-- On a screen of 960 by 540, the two lines are at y = 228 and 268, and the value ends at x = 612.
local GAME = [[
  local menu = tycho.menu.open { { "Play", function() print "go" end }, { "Volume", value = 5 } }
  if arg[1] then menu.draw = function() end end]]

-- Plays one event a tick, and gives what was said after the menu's greeting.
local function heard(events, ...)
  local lines = {}
  for i, event in ipairs(events) do
    lines[i] = (event:find "^mouse%d$" and "%d down %s\n%d up %s" or "%d %s"):format(i + 1, event, i + 1, event)
  end
  local output = support.output(support.script(GAME, "--frames", #events + 2,
    "--replay", support.file(table.concat(lines, "\n")), ...))
  return (output:gsub("^[^\n]*\n", ""):gsub("speech: ", ""):gsub("\n", "; "))
end

describe("a menu under the mouse", function()
  it("selects what is pointed at, but not what the window opened under", function()
    assert.equal("", heard { "mouse 480 268" })
    assert.equal("Volume: 5, 2 of 2; ", heard { "mouse 480 268", "mouse 481 268" })
  end)

  it("leaves the selection to the keys and the wheel while the mouse lies still", function()
    assert.equal("Volume: 5, 2 of 2; Play, 1 of 2; Volume: 5, 2 of 2; ",
      heard { "mouse 9 9", "mouse 480 268", "down up", "up up", "wheel -1" })
  end)

  it("chooses a line and steps a value either way, and ignores a click beside it", function()
    assert.equal("go; Volume: 5, 2 of 2; 6; 5; ", heard {
      "mouse 100 228", "mouse1", "mouse 480 228", "mouse1", "mouse 608 268", "mouse1", "mouse 570 268", "mouse1",
    })
  end)

  it("has no places to click when the game draws it", function()
    assert.equal("", heard({ "mouse 480 228", "mouse1" }, "own-look"))
  end)
end)
