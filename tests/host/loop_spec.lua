local support = require "tests.host.support"
local script, output, contains = support.script, support.output, support.contains

local function start(text, ...) return support.start { support.folder { ["main.lua"] = text }, ... } end

describe("the loop", function()
  local TRACE = [[
    tycho.config { rate = 50 }
    function tycho.load() io.write "load " end
    function tycho.update(dt) io.write(tycho.time.tick, ":", dt, " ") end
    function tycho.draw() io.write "draw " end]]

  it("ends when the last scene is popped, even if its leave raised", function()
    assert.equal("0\n", output(script([[
      tycho.scene.push { leave = error }
      pcall(tycho.scene.pop)
      tycho.on("quit", function() print(tycho.time.tick) end)]], "--frames", 5)))
  end)

  it("draws once a tick when headless, and stops after --frames", function()
    assert.equal("load 1:0.02 draw 2:0.02 draw ", output(script(TRACE, "--frames", 2)))
    assert.equal("load 1:0.02 2:0.02 ", output(script(TRACE, "--frames", 2, "--no-draw")))
    assert.equal("load ", output(script(TRACE, "--frames", 0, "--no-draw")))
  end)

  it("ends with its last handler", function()
    local text = "local h; h = tycho.on('update', function() print(tycho.time.tick) h:cancel() end)"
    assert.equal("1\n", output(script(text)))
  end)

  it("plays a replay at its ticks", function()
    local replay = support.file "\u{FEFF}2 down right\r\n4 up right\r\n4 mouse 412 96\r\n"
    local text = "function tycho.update() print(tycho.input.movement().x, tycho.input.mouse().x) end"
    assert.equal("0.0\t0.0\n1.0\t0.0\n1.0\t0.0\n0.0\t412.0\n", output(script(text, "--frames", 4, "--replay", replay)))
  end)

  it("catches up at most a quarter of a second after a stall", function()
    local result = start([[
      local ticks = 0
      function tycho.update()
        ticks = ticks + 1
        if tycho.time.tick == 1 then os.execute "sleep 0.6" end
      end
      function tycho.draw()
        if tycho.time.tick > 1 then print(ticks) tycho.quit() end
        ticks = 0
      end]]):finish()
    assert.near(15, tonumber(output(result)), 1)
    contains(result.stderr, "there is no display")
  end)

  it("changes how often ticks come with time.scale, and never dt", function()
    local text = [[
      tycho.time.scale = tonumber(...)
      local frames = 0
      function tycho.update(dt) assert(dt == 1 / 60) end
      function tycho.draw(alpha)
        assert(alpha >= 0 and alpha <= 1)
        frames = frames + 1
        if frames == 5 then print(tycho.time.tick) tycho.quit() end
      end]]
    assert.is_true(tonumber(output(start(text, 0):finish())) <= 1)
    assert.is_true(tonumber(output(start(text, 100):finish())) >= 50)
  end)

  it("ends in good order on Ctrl-C and SIGTERM", function()
    for name, status in pairs { INT = 130, TERM = 143 } do
      local game <close> = start "tycho.on('quit', function() print 'bye' end) function tycho.update() end print 'up'"
      game:expect "up"
      game:signal(name)
      assert.same({ status, "up\nbye\n" }, { game:finish().status, game.stdout })
    end
  end)

  it("stops an endless loop on Ctrl-C, in a coroutine and around pcall", function()
    local game <close> = start [[
      coroutine.wrap(function()
        print "up"
        while true do pcall(function() while true do end end) end
      end)()]]
    game:expect "up"
    game:signal "INT"
    assert.equal(130, game:finish().status)
    contains(game.stderr, "main.lua:3: interrupted")
  end)
end)

describe("two runs", function()
  it("walk a table's string keys in one order", function()
    local text = "local t = {} for i = 1, 200 do t['key' .. i] = i end for _, i in pairs(t) do io.write(i, ' ') end"
    assert.equal(output(script(text)), output(script(text)))
  end)

  it("share random numbers only with a seed, however much was drawn", function()
    local text = "function tycho.update() print(math.random(1 << 40)) end function tycho.draw() math.random() end"
    local seeded = output(script(text, "--frames", 3, "--seed", 7))
    math.randomseed(7)
    assert.equal(math.random(1 << 40), tonumber(seeded:match "%d+"))
    assert.equal(seeded, output(script(text, "--frames", 3, "--seed", 7, "--no-draw")))
    assert.not_equal(output(script(text, "--frames", 1)), output(script(text, "--frames", 1)))
  end)

  it("sort alike, since ties keep their order", function()
    output(script [[
      math.randomseed(1)
      for _, count in ipairs { 0, 1, 2, 3, 9, 255, 256, 257, 5000 } do
        local items, numbers, seen = {}, {}, {}
        for i = 1, count do items[i], numbers[i] = { key = math.random(20), place = i }, math.random(1000) end
        table.sort(items, function(a, b) return a.key < b.key end)
        table.sort(numbers)
        for i = 2, count do
          local a, b = items[i - 1], items[i]
          assert(a.key < b.key or a.key == b.key and a.place < b.place)
          assert(numbers[i - 1] <= numbers[i])
        end
        for _, item in ipairs(items) do seen[item.place] = true end
        assert(#seen == count)
      end
      local mixed = { 3, 1, "two" }
      assert(select(2, pcall(table.sort, mixed)):find "attempt to compare" and table.concat(mixed) == "31two")]])
  end)
end)
