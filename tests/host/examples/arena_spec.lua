local support = require "tests.host.support"

local ARENA = "examples/arena"
local START = "2 down return\n3 up return\n"

-- Prints the mods that have stopped, and at the end the most shots there were at once.
local WATCH = [[
  local most = 0
  tycho.on("mod_stopped", print)
  tycho.on("update", function() most = math.max(most, #tycho.world:with_tag "shot") end)
  tycho.on("quit", function() print("shots", most) end)]]

local function play(replay, frames, saves, ...)
  return support.output(support.run { ARENA, "--headless", "--seed", 1, "--frames", frames, "--save-dir", saves,
    "--replay", support.file(replay), "-e", WATCH, ... })
end

describe("examples/arena", function()
  it("keeps the best score, which one mod doubles", function()
    local function best(...)
      local saves = support.path()
      local score = play(START .. "5 down space\n100 up space\n", 900, saves, "--no-draw", ...):match "Score (%d+)"
      support.contains(play("", 2, saves), "Arena, best " .. score)
      return tonumber(score)
    end
    assert.is_true(best() >= 20)
    assert.equal(0, best() % 20)
    assert.is_true(best("-e", "tycho.mods.stop 'risky'") >= 10)
  end)

  it("has a shotgun from one mod, with more shots from another", function()
    local fire = START .. "4 down tab\n5 down space\n"
    support.contains(play(fire, 9, support.path()), "shots\t7\n")
    support.contains(play(fire, 9, support.path(), "-e", "tycho.mods.stop 'risky'"), "shots\t5")
  end)

  it("is a lawn with the garden mod, and steel without", function()
    local function is_green(...)
      local shot = support.path ".png"
      play(START, 5, support.path(), "--screenshot", shot, ...)
      local _, green, blue = support.image(shot):pixel(200, 400)
      return green > blue
    end
    assert.is_true(is_green())
    assert.is_false(is_green("-e", "tycho.mods.stop 'garden'"))
  end)
end)
