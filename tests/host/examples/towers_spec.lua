local support = require "tests.host.support"

local TOWERS = "examples/towers"
local WIN = TOWERS .. "/win.replay"

-- At the end, prints the least part of its speed that a creep was left with.
local WATCH = [[
  local least = 1
  tycho.on("mod_stopped", print)
  tycho.on("update", function()
    for _, creep in ipairs(world:with_tag "creep") do
      local speed = creep.velocity:length()
      if speed > 0 then least = math.min(least, speed / creep.data.kind.speed) end
    end
  end)
  tycho.on("quit", function() print(("slowest %.1f"):format(least)) end)]]

local function play(replay, frames, saves, ...)
  return support.output(support.run { TOWERS, "--headless", "--frames", frames, "--save-dir", saves,
    "--replay", replay, ... })
end

describe("examples/towers", function()
  it("is won by its replay, and keeps the record", function()
    local saves = support.path()
    local output = play(WIN, 5700, saves, "--no-draw")
    for _, line in ipairs { "Bow built", "Cannon built", "Frost built", "free grass", "more gold", "Paused" } do
      support.contains(output, line)
    end
    local score = assert(output:match "You win! New record: (%d+)", output)
    support.contains(play(WIN, 2, saves), "Towers. Record: " .. score)
  end)

  it("is lost without towers, and starts again", function()
    local replay = support.file("2 down return\n5 down space\n6 up space\n2400 down space\n2401 up space\n"
      .. "3600 down space")
    local output = play(replay, 3602, support.path(), "--no-draw")
    assert.matches("The keep has fallen. Play again.*100 gold. Space calls wave 1", output)
  end)

  it("has a tower that slows creeps only with the mod", function()
    support.contains(play(WIN, 400, support.path(), "--no-draw", "-e", WATCH), "slowest 0.")
    local plain = play(WIN, 400, support.path(), "--no-draw", "-e", WATCH, "-e", "tycho.mods.stop 'frost'")
    support.contains(plain, "slowest 1.0")
    assert.is_nil(plain:find "Frost")
  end)

  it("stops a mod whose tower would break the battle", function()
    local mod = support.folder { ["mod.lua"] = "return { name = 'wild' }", ["init.lua"] = [[
      game.add_tower { name = "Frost", color = vec3(), cost = 1, range = 9, reload = 1, shot_speed = 1e300, damage = 1 }
    ]] }
    support.contains(play(WIN, 200, support.path(), "--no-draw", "--mods", mod, "-e", WATCH), "1000 at most")
  end)

  it("draws the mod's tower where it was clicked", function()
    local shot = support.path ".png"
    play(WIN, 200, support.path(), "--screenshot", shot)
    local red, green, blue = support.image(shot):pixel(256, 204)
    assert.is_true(blue > green and green > red)
  end)
end)
