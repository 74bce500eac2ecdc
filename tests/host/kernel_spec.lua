local support = require "tests.host.support"
local mods = require "tests.host.mods.support"

describe("a kernel in the program", function()
  it("follows the reload of its function and of its helpers", function()
    local source = [[
      print "loading"
      tycho.config { width = 32, height = 32 }
      local function helper(x) return x + 1 end
      local function step(x) return helper(x) * 10 end
      local kernel, numbers, last = tycho.kernel(step), tycho.array("number", 1), nil
      function tycho.update()
        local result = kernel:map(numbers)[1]
        if result ~= last then print(("<%d>"):format(result)) end
        last = result
      end]]
    local folder = support.folder { ["main.lua"] = source }
    local game <close> = support.start { folder, env = { SDL_VIDEODRIVER = "offscreen", GALLIUM_NOOP = "1" } }
    game:expect "<10>"
    source = source:gsub("x %+ 1", "x + 2")
    support.write(folder .. "/main.lua", source)
    game:expect "<20>"
    support.write(folder .. "/main.lua", (source:gsub("%* 10", "* 100")))
    game:expect "<200>"
    assert.equal(1, select(2, game:output():gsub("loading\n", "")))
  end)

  it("reads the game's tables from a mod", function()
    local main = "tycho.mods.expose { wind = { speed = 2, gusts = { 1, 3 } }, numbers = tycho.array('number', { 5 }) }"
    local mod = [[print(tycho.kernel(function(x)
      for _, gust in ipairs(game.wind.gusts) do x = x + gust end
      return x * game.wind.speed + #game.wind.gusts
    end):map(game.numbers)[1])]]
    support.contains(mods.play(mods.game(main, { windy = mod }), 1), "20.0\n")
  end)

  it("is stopped with a mod that runs too long or takes too much", function()
    local slow = [[
      local slow = tycho.kernel(function(x) for _ = 1, 300 do x = tycho.noise(x) end return x end)
      local numbers = tycho.array("number", 4000000)
      tycho.on("update", function() slow:apply(numbers) end)]]
    local main = "tycho.mods.limits { time = 0.05, load_time = 60 } " .. mods.LIST
    local output = mods.play(mods.game(main, { slow = slow, big = "tycho.array('vec4', 1 << 26)" }), 3)
    support.contains(output, "slow stopped")
    support.contains(output, "big stopped")
  end)
end)

describe("examples/swarm", function()
  it("gathers round the mouse, and stays in the window", function()
    local watch = [[
      local new, position = tycho.array, nil
      function tycho.array(...)
        local array = new(...)
        position = position or array
        return array
      end
      tycho.on("quit", function()
        local low, high = position:min(), position:max()
        print(#position, position:mean():distance(vec2(250, 200)) < 100,
          low:min(0) == vec2(), high.x <= 960, high.y <= 540)
      end)]]
    local result = support.run { "-e", watch, "examples/swarm", "--headless", "--frames", 150, "--no-draw",
      "--replay", support.file "2 mouse 250 200\n" }
    support.contains(support.output(result), "100000\ttrue\ttrue\ttrue\ttrue")
  end)
end)

describe("a kernel in a finalizer", function()
  it("runs as the program ends", function()
    local script = [[
      local double, numbers = tycho.kernel(function(x) return x * 2 end), tycho.array("number", { 1 })
      last = setmetatable({}, { __gc = function() print(double:apply(numbers)[1]) end })
      double:apply(numbers)]]
    support.contains(support.output(support.run { "--headless", support.file(script) }), "4.0")
  end)
end)
