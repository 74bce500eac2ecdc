local support = require "tests.host.support"

local GAME = "tests/host/formats/game.lua"
local INPUT = [[
  3 down d
  20 mouse 412.5 96
  21 down mouse1
  22 up mouse1
  30 text "é "
  40 stick left 0.1 -0.7
  41 trigger right 0.25
  50 wheel 1 -2
  55 motion 3 4
  70 up d
  80 resize 640 400
]]

local function record(game, ...)
  local path = support.path ".replay"
  return path, support.run { game, "--headless", "--record", path, ... }
end

local function replay(game, path) return support.run { game, "--headless", "--replay", path } end

describe("a recording", function()
  it("plays back to the same end, with its seed, and stops there", function()
    local path, recorded = record(GAME, "--replay", support.file(INPUT), "--frames", 130)
    assert.matches("^tycho%-replay 1\nseed %d+\n.*\n120 checksum %x+\n130 end\n$", support.read(path))
    assert.matches("^130\té \t.*640\t400\n$", support.output(recorded))
    assert.equal(recorded.stdout, support.output(replay(GAME, path)))
  end)

  it("of a real window plays back headless", function()
    local screen <close> = require("tests.host.support.screen").start()
    local game = support.file("tycho.config { title = 'Recorded' }\n" .. support.read(GAME) .. [[
      tycho.on("key", function(key) print(key, tycho.time.tick) io.flush() end)
      function tycho.draw() math.random() end
      tycho.on("update", function() if #typed > 1 and tycho.time.tick > 60 then tycho.quit() end end)
    ]], ".lua")
    local path = support.path ".replay"
    local played <close> = support.start { game, "--record", path, env = screen.env }
    local window = screen:focus "Recorded"
    screen:xdotool("mousemove", "--window", window, 100, 50, "click", 1, "keydown", "w")
    played:expect "w\t"
    screen:xdotool("keyup", "w", "key", "x")
    assert.equal(support.output(played:finish()), support.output(replay(game, path)))
    support.contains(support.read(path), "60 checksum")
  end)

  it("says at which tick it drifts", function()
    local path = record(GAME, "--replay", support.file(INPUT), "--frames", 130)
    local result = replay(GAME, support.file((support.read(path):gsub("70 up d", "71 up d"))))
    assert.equal(1, result.status)
    support.contains(result.stderr, "drifted: at tick 120")
  end)

  it("reproduces the error that ended it", function()
    local game = support.file([[
      tycho.on("key", function() error("at " .. tycho.time.tick .. " with " .. math.random(1 << 40)) end)
    ]], ".lua")
    local path, recorded = record(game, "--replay", support.file "77 down space")
    assert.matches("at 77 with %d+", recorded.stderr)
    assert.equal(recorded.stderr, replay(game, path).stderr)
  end)

  it("that a crash cut short plays one second past its last line", function()
    local game = support.file "function tycho.update() end tycho.on('quit', function() print(tycho.time.tick) end)"
    assert.equal("65\n", support.output(replay(game, support.file "tycho-replay 1\nseed 3\n5 down a\n")))
  end)

  it("replaces only another recording, and reports a full disk", function()
    local precious = support.file "print 'mine'"
    local refused = support.run { GAME, "--headless", "--frames", 1, "--record", precious }
    assert.same({ 2, "print 'mine'" }, { refused.status, support.read(precious) })
    local full = support.run { "-e", "", "--record", "/dev/full" }
    assert.equal(1, full.status)
    support.contains(full.stderr, "cannot record")
  end)

  it("of a newer format is refused", function()
    support.contains(replay(GAME, support.file "tycho-replay 2\n").stderr, ":1: this replay is from a newer version")
  end)

  it("of format 1 still plays", function()
    assert.equal(support.read "tests/host/formats/format-1.txt",
      support.output(replay(GAME, "tests/host/formats/format-1.replay")))
  end)
end)
