local support = require "tests.host.support"
local run, output, contains = support.run, support.output, support.contains

describe("the command line", function()
  it("runs a line, where modules have bare names", function()
    assert.equal("vec3(1, 0, 0)\n", output(run { "-e", "print(compass.forward(90))" }))
    assert.equal("3\n", output(run { "-e", "x = 1", "-e", "x + 2" }))
  end)

  it("takes options before or after the game, up to --", function()
    local game = support.file("print(arg[0] == arg[1], #arg, select(2, ...))", ".lua")
    local result = run { "--seed", 1, game, game, "--headless", "-5", "--frames=3", "--", "--headless" }
    assert.equal("true\t3\t-5\t--headless\n", output(result))
  end)

  it("ends a script that leaves nothing behind, and starts no video for it", function()
    local result = run { support.file "function tycho.load() print 'done' end", env = { SDL_VIDEODRIVER = "x11" } }
    assert.same({ 0, "done\n", "" }, { result.status, result.stdout, result.stderr })
  end)

  it("exits with 2 for wrong usage, and says what was wrong", function()
    for message, command in pairs {
      ["unknown option '--frame'"] = { "--frame", 3 },
      ["--frames needs its N"] = { "--frames" },
      ["--frames takes a whole number from 0, got '-1'"] = { "--frames", -1 },
      ["--seed takes a whole number, got '1x'"] = { "--seed", "1x" },
      ["--headless takes no value"] = { "--headless=no" },
      ["cannot open 'nothing.lua': No such file"] = { "nothing.lua" },
      ["it holds no main.lua"] = { support.folder() },
      ["its main.lua is spelled 'Main.lua'"] = { support.folder { ["Main.lua"] = "" } },
      ["it is not a folder or a whole zip"] = { support.file("text", ".zip") },
      ["cannot read the replay 'nothing'"] = { "-e", "", "--replay", "nothing" },
      [":2: expected a key's name, got 'spcae'"] = { "-e", "", "--replay", support.file "\n3 down spcae" },
    } do
      local result = run(command)
      contains(result.stderr, message)
      assert.equal(2, result.status)
    end
  end)

  it("explains itself", function()
    contains(output(run { "--help" }), "--screenshot FILE")
    assert.matches("^Tycho %d+%.%d+", output(run { "--version" }))
  end)

  it("exits with the game's own status, after the quit event", function()
    local result = support.script [[
      tycho.on("quit", function() print "bye" end)
      function tycho.update() tycho.quit(7) end]]
    assert.same({ 7, "bye\n" }, { result.status, result.stdout })
  end)

  it("writes no picture or sound over a file of another kind", function()
    for _, option in ipairs { "--screenshot", "--wav" } do
      local script, path = support.file("print 'mine'", ".lua"), support.file ""
      local result = run { "--headless", option, script }
      assert.same({ 2, "print 'mine'" }, { result.status, support.read(script) })
      contains(result.stderr, "would be lost")
      for _ = 1, 2 do output(run { "--headless", option, path }) end
    end
  end)

  it("writes the screenshot even when the game calls os.exit", function()
    local path = support.path ".png"
    local result = support.script([[
      function tycho.draw() tycho.gfx.clear(0, 1, 0) end
      function tycho.update() if tycho.time.tick == 2 then os.exit(3) end end]], "--screenshot", path)
    assert.equal(3, result.status)
    assert.same({ 0, 255, 0, 255 }, { support.image(path):pixel(5, 5) })
  end)
end)

describe("an error", function()
  it("gives file, line and the game's part of the traceback, and status 1", function()
    local game = support.folder {
      ["main.lua"] = "local enemy = require 'enemy'\ntycho.on('update', function()\n  enemy.think()\nend)",
      ["enemy.lua"] = "return { think = function()\n  return nil + 1\nend }",
    }
    local result = run { game, "--headless" }
    assert.equal(1, result.status)
    assert.matches("^tycho: enemy.lua:2: attempt to perform arithmetic.*stack traceback:.*main.lua:3:", result.stderr)
    assert.not_matches("[tycho]", result.stderr, 1, true)
  end)

  it("counts even in the last frame, or after quit", function()
    assert.equal(1, support.script("function tycho.draw() error 'x' end", "--frames", 1).status)
    assert.equal(1, support.script("function tycho.update() tycho.quit() error 'x' end").status)
    assert.equal(1, support.script("tycho.on('quit', error)").status)
  end)

  it("may be any value, and cannot drive the terminal", function()
    contains(support.script("error {}").stderr, "the error is a table value")
    contains(support.script("error(setmetatable({}, { __tostring = function() return 'mine' end }))").stderr, "mine")
    contains(support.script("error '\\27[2J'").stderr, "\\x1B[2J")
    contains(support.script("error '\\u{9B}2J é°'").stderr, "\\xC2\\x9B2J é°")
    contains(support.script("local function f() return 1 + f() end f()").stderr, "stack overflow")
  end)
end)
