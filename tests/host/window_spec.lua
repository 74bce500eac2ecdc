local support = require "tests.host.support"

describe("a real window", function()
  local screen
  setup(function() screen = require("tests.host.support.screen").start() end)
  teardown(function() screen:__close() end)

  local function start(text, ...)
    return support.start { support.folder { ["main.lua"] = text }, env = screen.env, ... }
  end

  it("hears real keys, text, the mouse and a new size, even with time stopped", function()
    local game <close> = start [[
      tycho.config { title = "Keys", width = 200, height = 100 }
      local input = tycho.input
      for _, name in ipairs { "key", "text", "resize" } do tycho.on(name, function(...) print(name, ...) end) end
      function tycho.update()
        if input.pressed "mouse1" then print("click", input.mouse()) end
        if input.held "right" then print("moving", input.movement()) end
        if input.pressed "p" then tycho.time.scale = 0 print "stopped" end
        if input.pressed "escape" then tycho.quit(5) end
      end]]
    local window = screen:focus "Keys"
    screen:xdotool("key", "shift+a", "keydown", "Right")
    game:expect "moving\tvec2(1, 0)"
    screen:xdotool("keyup", "Right", "mousemove", "--window", window, 30, 40, "click", 1)
    game:expect "click\tvec2(30, 40)"
    screen:xdotool("windowsize", window, 300, 150)
    game:expect "resize\t300\t150"
    screen:xdotool("key", "p")
    game:expect "stopped"
    screen:xdotool("key", "Escape")
    assert.equal(5, game:finish().status)
    support.contains(game.stdout, "key\tlshift\ttrue\nkey\ta\ttrue\ntext\tA\n")
    assert.equal(1, select(2, game.stdout:gsub("key\ta\tfalse", "")))
  end)

  it("hears a gamepad, and lets go of it when it is unplugged", function()
    local game <close> = start([[
      tycho.config { width = 32, height = 32 }
      package.cpath = ... .. "/?.so"
      local pad, input, task = require "test_pad", tycho.input, tycho.task
      task.run(function()
        task.wait()
        pad.plug()
        task.wait(0.05)
        for name, value in pairs { x = 1, dpleft = 1, righty = -1, righttrigger = 1 } do pad.set(name, value) end
        task.wait_until(function() return input.held "pad_x" and input.trigger "right" > 0.9 end)
        print(input.movement(), input.stick "right", input.held "pad_right_trigger")
        pad.unplug()
        task.wait_until(function() return not input.held "pad_x" end)
        print(input.movement(), input.stick "right", input.held "pad_right_trigger")
      end)]], support.program:match "(.*)/")
    assert.equal("vec2(-1, 0)\tvec2(0, 1)\ttrue\nvec2(0, 0)\tvec2(0, 0)\tfalse\n", support.output(game:finish()))
  end)

  it("comes and goes at the prompt with whatever draws", function()
    local session <close> = require("tests.host.support.terminal").start { env = screen.env }
    local function is_visible()
      local search = { program = "xdotool", env = screen.env, "search", "--onlyvisible", "--name", "Doodle" }
      return support.run(search).status == 0
    end
    session:enter "config { title = 'Doodle', width = 32, height = 32 } function tycho.draw() end"
    support.wait_for(is_visible)
    session:enter "tycho.draw = nil"
    support.wait_for(function() return not is_visible() end)
    session:enter "function tycho.draw() end"
    support.wait_for(is_visible)
  end)

  it("shows an error until Escape is pressed", function()
    local path = support.path ".png"
    local game <close> = start([[
      tycho.config { title = "Broken", width = 400, height = 200 }
      function tycho.draw() tycho.gfx.clear(0, 0, 0) error "out of cheese" end]], "--screenshot", path)
    game:expect "main.lua:2: out of cheese"
    screen:focus "Broken"
    screen:xdotool("key", "Escape")
    assert.equal(1, game:finish().status)
    assert.matches("[\200-\255][\200-\255][\200-\255]\255", support.image(path).bytes) -- light text
  end)
end)
