local mods = require "tests.host.mods.support"
local contains, prints, LIST = mods.contains, mods.prints, mods.LIST

local SHORT = "tycho.mods.limits { time = 0.02, load_time = 0.04 } "
local PATIENT = "tycho.mods.limits { time = 60, load_time = 60 } "
local BYSTANDER = "tycho.on('update', function() if tycho.time.tick == 3 then print 'bystander' end end)"

-- Runs each case, {code, part of the error}, as a mod of one game, which must go on with its other mod.
local function all_stopped(main, cases, frames)
  local each = { z = BYSTANDER }
  for name, case in pairs(cases) do each[name] = case[1] end
  local output = "\n" .. mods.play(mods.game(main .. LIST, each), frames or 3)
  contains(output, "bystander\n")
  contains(output, "z running")
  for name, case in pairs(cases) do
    local line = output:match("\n" .. name .. " %a+ [^\n]*")
    contains(line, ("%s stopped %s/init.lua:%d: "):format(name, name, case.line or 1))
    contains(line, case[2])
  end
  return output
end

local function each_tick(code) return "tycho.on('update', function() " .. code .. " end)" end

describe("a mod that loops", function()
  local LOOP, LATE = "while true do end", "ms of CPU time"

  it("is stopped and named, wherever it does so", function()
    local cases = {
      handler = LOOP,
      coroutine = "coroutine.wrap(function() " .. LOOP .. " end)()",
      task = "tycho.task.after(0, function() " .. LOOP .. " end)",
      pcall = "while true do pcall(function() " .. LOOP .. " end) end",
      xpcall = "xpcall(error, function() " .. LOOP .. " end)",
      gc = "setmetatable({}, { __gc = function() " .. LOOP .. " end }) collectgarbage()",
      close = "local co = coroutine.create(function() local _ <close> = setmetatable({}, { __close = function() "
        .. LOOP .. " end }) coroutine.yield() end) coroutine.resume(co) coroutine.close(co)",
      tostring = "error(setmetatable({}, { __tostring = function() " .. LOOP .. " end }))",
      find = "string.find(('a'):rep(1e4), '.-.-.-.-b')",
      plain = "string.find(('a'):rep(1000):rep(4000), ('a'):rep(1000):rep(2000) .. 'b', 1, true)",
      rep = "string.rep('', 1e15)",
      move = "table.move({}, 1, 1e15, 2)",
      sort = "table.sort({ 3, 2, 1 }, function() " .. LOOP .. " end)",
      service = "while true do tycho.world:raycast(vec3(), vec3.X, 1) end",
      kernel = "local a = tycho.array('number', 4e6) "
        .. "tycho.kernel(function(x) for _ = 1, 500 do x = math.sin(x + 1) end return x end):apply(a)",
      canvas = "canvas:draw(function() " .. LOOP .. " end)",
    }
    for name, code in pairs(cases) do
      cases[name] = { (name == "canvas" and "local canvas = tycho.gfx.canvas(1, 1) " or "") .. each_tick(code), LATE }
    end
    all_stopped("tycho.mods.limits { time = 0.02 } ", cases)
  end)

  it("is stopped while loading, in init.lua and in mod.lua", function()
    all_stopped(SHORT, { a = { "\n\n" .. LOOP, "40 ms of CPU time while loading", line = 3 } })
    local data = mods.folder { ["tycho/x/mods/a/mod.lua"] = LOOP }
    local game = mods.game(SHORT .. "tycho.config { id = 'x' }" .. LIST, {})
    contains(mods.output(mods.run { game, "--headless", env = { XDG_DATA_HOME = data } }), "a stopped a/mod.lua:1:")
  end)

  it("has 100 ms a tick by default", function()
    all_stopped("", { a = { each_tick(LOOP), "the limit of 100 ms of CPU time in one tick" } })
  end)

  it("is stopped when it is entered twice over, and the game's function goes on", function()
    local main = SHORT .. "tycho.mods.expose { call = function(fn) fn() print 'after' end }"
    contains(all_stopped(main, { a = { "game.call(function() " .. LOOP .. " end) print 'never'", LATE } }), "after\nby")
  end)

  it("is stopped for calling others without end, and they are not", function()
    local main = SHORT .. "tycho.mods.expose { slow = function() for _ = 1, 1e6 do end end }"
    local output = mods.play(mods.game(main .. LIST, {
      a = each_tick "while true do game.slow() end",
      b = each_tick "while true do tycho.emit 'work' end",
      c = "tycho.on('work', function() for _ = 1, 1e5 do end end)",
    }))
    contains(output, "a stopped a/init.lua:1: what it called passed the limit of 200 ms")
    contains(output, "b stopped b/init.lua:1: what it called")
    contains(output, "c running")
  end)

  it("is not blamed for the game's time, or for that of earlier ticks", function()
    local spin = "local function spin(s) local stop = os.clock() + s while os.clock() < stop do end end "
    prints(spin .. "tycho.mods.limits { time = 0.04 } tycho.mods.expose { slow = function() spin(0.1) end }",
      { a = spin .. each_tick "spin(0.005) if tycho.time.tick == 1 then game.slow() end" }, 16)
  end)

  it("is not blamed for time that the process was suspended", function()
    local game = mods.game("tycho.mods.limits { time = 0.15 }" .. LIST, { a = each_tick [[
      print "busy" local stop = os.clock() + 0.05 while os.clock() < stop do end]] })
    local running <close> = mods.start { game, "--headless" }
    running:expect "busy"
    running:signal "STOP"
    mods.sleep(0.3)
    running:signal "CONT"
    running:expect("busy", 3)
    contains(running:stop().stdout, "a running")
  end)
end)

describe("a mod that recurses", function()
  it("is stopped before the stack runs out", function()
    local main = "tycho.mods.limits { memory = 32 << 20 } tycho.mods.expose { call = function(fn) return fn() end }"
    all_stopped(PATIENT .. main, {
      lua = { "local function f() return 1 + f() end f()", "MiB of memory" },
      across = { "local function f() game.call(f) end f()", "C stack overflow" },
      wrapped = { "local function f(n) if n > 0 then coroutine.wrap(f)(n - 1) "
        .. "else game.call(function() f(150) end) end end f(150)", "too deeply" },
      closing = { "local last for _ = 1, 20000 do local before = last last = coroutine.create(function() "
        .. "local _ <close> = setmetatable({}, { __close = function() "
        .. "if before then coroutine.close(before) end end }) "
        .. "coroutine.yield() end) coroutine.resume(last) end coroutine.close(last)", "too deeply" },
    })
  end)
end)

describe("a mod that hoards", function()
  local MIB = "local mib = ('x'):rep(1024):rep(1024) "
  local SMALL, FULL = PATIENT .. "tycho.mods.limits { memory = 4 << 20 }", "MiB of memory"

  it("is stopped past 64 MiB and gives its memory back, and one that makes garbage never is", function()
    local main = PATIENT .. [[
      local function resident() return io.open("/proc/self/statm"):read "a":match " (%d+)" * 4096 >> 20 end
      local most = 0
      function tycho.update() most = math.max(most, resident()) end
      tycho.on("mod_stopped", function(name) print(name, tycho.time.tick, most - resident() > 40) end)]]
    local output = mods.play(mods.game(main .. LIST, {
      keeps = MIB .. "local t = {} " .. each_tick "t[#t + 1] = mib .. #t",
      drops = MIB .. each_tick "local _ = mib .. tycho.time.tick",
    }), 100)
    local tick, returned = output:match "keeps\t(%d+)\t(%a+)"
    assert.near(65, tonumber(tick), 2)
    local sanitizer_keeps_it = (os.getenv "TYCHO_SANITIZE" or "") ~= ""
    assert.is_true(returned == "true" or sanitizer_keeps_it)
    contains(output, "keeps stopped keeps/init.lua:1: it passed the limit of 64 MiB of memory")
    contains(output, "drops running")
  end)

  it("is stopped whatever it keeps, and wherever", function()
    local function keeping(value)
      return { MIB .. "local t = {} while true do t[#t + 1] = " .. value .. " end", FULL }
    end
    all_stopped(SMALL .. "tycho.mods.expose { shared = tycho.mods.shared {} }", {
      tables = keeping "{}",
      vectors = keeping "mat4.translation(vec3(#t))",
      coroutines = keeping "coroutine.create(print)",
      caught = keeping "select(2, pcall(string.rep, mib, 2))",
      arrays = keeping "tycho.array('vec3', 10000)",
      sounds = keeping "tycho.audio.synth { length = 5 }",
      images = keeping "tycho.gfx.canvas(512, 512)",
      handlers = keeping "not tycho.on('never', print)",
      huge = { "local _ = ('x'):rep(1 << 30)", FULL },
      hugearray = { "tycho.array('vec4', 1 << 26)", FULL },
      finalizer = { "setmetatable({}, { __gc = function() local t = {} while true do t = { t } end end }) "
        .. "collectgarbage()", FULL },
      shared = { MIB .. "for i = 1, 1e9 do game.shared[i] = mib end", FULL },
      data = { MIB .. "while true do tycho.world:add { sphere = 1, data = { mib } } end", FULL },
    })
  end)

  it("is not stopped for garbage, even with the collector off or in the game's heap", function()
    prints(SMALL .. "tycho.mods.expose { shared = tycho.mods.shared {}, take = function() end }", {
      off = MIB .. "collectgarbage 'stop' for i = 1, 30 do local _ = mib .. i end",
      lent = MIB .. "for _ = 1, 30 do game.shared.x = mib end",
      pinned = MIB .. "for i = 1, 30 do local s = mib .. i game.take(function() return s end) end",
      outside = "for _ = 1, 100 do tycho.array('vec3', 10000) tycho.gfx.canvas(1, 1) end",
    })
  end)

  it("is held to limits on the host's services", function()
    local function many(code, limit) return { "local t = {} for i = 1, 1e6 do t[i] = " .. code .. " end", limit } end
    all_stopped(PATIENT .. "tycho.mods.limits { shaders = 2 }", {
      bodies = many("tycho.world:add { sphere = 1, position = vec3(i * 3, 0, 0) }", "limit of 10000 bodies"),
      voices = many("tycho.audio.play(tycho.audio.synth { length = 0.01 }, { loop = true })", "256 voices"),
      canvases = many("tycho.gfx.canvas(1, 1)", "limit of 64 canvases"),
      shaders = many("tycho.gfx.shader 'vec4 effect(vec4 color, vec2 uv, vec2 pixel) { return color; }'", "2 shaders"),
      speech = many("tycho.speech.say 'on and on'", "limit of 32 texts"),
    })
  end)

  it("cannot bring the world to a standstill with a heap of bodies", function()
    local main = "tycho.mods.limits { time = 0.002, load_time = 60 } tycho.update = type"
    local output = mods.play(mods.game(main .. LIST, {
      heap = "for _ = 1, 10000 do tycho.world:add { sphere = 1 } end",
      few = "tycho.world:add { sphere = 1, position = vec3(100) }",
    }), 4)
    contains(output, "few running -\nheap stopped stepping its 10000 bodies passed the limit of 2 ms")
  end)

  it("cannot make one step last for minutes, and the game's bodies go on", function()
    local main = [[
      tycho.mods.limits { time = 0.01, load_time = 60 }
      local own = tycho.world:add { sphere = 1, position = vec3(100), velocity = vec3(60, 0, 0) }
      tycho.update = type
      tycho.on("quit", function() print("moved", own.position.x > 102.5) end)
    ]]
    local output = mods.play(mods.game(main .. LIST, { gas = [[
      local world, rng = tycho.world, tycho.rng(1)
      for _, axis in ipairs { vec3.X, vec3.Y, vec3.Z, -vec3.X, -vec3.Y, -vec3.Z } do
        world:add { kind = "fixed", box = vec3(14) - axis:abs() * 13, position = axis * 6 }
      end
      for _ = 1, 3000 do
        local at = rng:range(vec3(-5), vec3(5))
        world:add { sphere = 0.2, bounciness = 1, position = at, velocity = rng:direction_3d() * 1e8 }
      end
    ]] }), 4)
    contains(output, "gas stopped stepping its 3006 bodies")
    contains(output, "moved\ttrue")
  end)

  it("cannot have every one of its sensors report every one of its bodies", function()
    local main = "tycho.on('quit', function() print(#tycho.world:events()) end) tycho.update = type"
    local output = prints(PATIENT .. main, { a = [[
      for _ = 1, 800 do
        tycho.world:add { kind = "sensor", sphere = 100 }
        tycho.world:add { kind = "kinematic", sphere = 1 }
      end]] })
    assert.is_true(tonumber(output) > 250000 and tonumber(output) < 400000)
  end)

  it("cannot fill the frame's draw list", function()
    local output = mods.play(mods.game(SMALL .. "function tycho.draw() tycho.emit 'hud' tycho.gfx.rect(0, 0, 1, 1) end"
      .. LIST, { a = "tycho.on('hud', function() for _ = 1, 1e5 do tycho.gfx.circle(0, 0, 1) end end)" }))
    contains(output, "a stopped what it drew in one frame passed the limit of 4 MiB")
  end)
end)

describe("a stopped mod", function()
  it("loses what it owned, but not what the game made for it", function()
    local wav = mods.path ".wav"
    local output = mods.play(mods.game([[
      tycho.mods.expose { spawn = function() tycho.world:add { sphere = 1 } end }
      tycho.on("mod_stopped", print)
      function tycho.update() print(tycho.world.count, tycho.filter("n", 0)) end]], { a = [[
      local body = tycho.world:add { sphere = 1, position = vec3(9) }
      tycho.audio.play(tycho.audio.synth {}, { loop = true })
      tycho.on("n", function() return 1 end)
      tycho.gfx.canvas(1, 1)
      game.spawn()
      tycho.task.after(2 / 60, function() game.spawn() error "done" end)]] }), 30, "--wav", wav)
    contains(output, "2\t1\n2\t0\na\ta/init.lua:6: done\n2\t0\n")
    local samples = mods.read(wav)
    assert.truthy(samples:sub(1000, 5000):find "[^\0]")
    assert.is_nil(samples:sub(-40000):find "[^\0]")
  end)

  it("may be stopped by the game in the middle of its own call", function()
    assert.equal("a stopped -\n", prints("tycho.mods.expose { stop = function() tycho.mods.stop 'a' end }" .. LIST,
      { a = "pcall(game.stop) print 'never'" }))
  end)
end)

describe("a mod's state", function()
  it("shares no library, global or random numbers with anyone", function()
    local show = "print(('a'):upper(), leak, vec3(1):length_squared(), math.random(1e9))"
    local main = "function tycho.load() " .. show .. " end"
    local meddler = "string.upper, leak, vec3.length_squared = type, 1, type math.randomseed(1) math.random()"
    local alone = prints(main, { b = show }, 1, "--seed", 7)
    assert.equal(alone, prints(main, { a = meddler, b = show }, 1, "--seed", 7))
    contains(alone, "A\tnil\t3.0\t")
  end)

  it("has no way to files, programs, bytecode or the game's controls", function()
    prints("tycho.mods.expose { bytecode = string.dump(function() end) }", { a = [[
      assert(not (io or debug or package or dofile or loadfile or string.dump or arg))
      assert(not (os.execute or os.remove or os.rename or os.getenv or os.exit or os.tmpname or os.setlocale))
      assert(not load(game.bytecode) and not load(game.bytecode, "x", "b") and load "return game"() == game)
      assert(type(getmetatable(tycho.gfx.canvas(1, 1))) == "string" and type(getmetatable(game)) == "string")
      for _, name in ipairs { "io", "debug", "main", "lfs", "tycho.host.native", "tycho.host.mods.controls" } do
        assert(not pcall(require, name), name)
      end
      for i, attempt in ipairs {
        tycho.quit, tycho.step, tycho.mods.stop, tycho.mods.limits, tycho.mods.expose,
        function() tycho.config { width = 1 } end, function() tycho.time.scale = 0 end,
        function() tycho.gfx.fullscreen(true) end, function() tycho.gfx.color(1, 0, 0) end,
        function() tycho.input.simulate "down a" end, function() tycho.input.capture_mouse(true) end,
        function() tycho.audio.set_volume("master", 0) end,
        function() tycho.on("x", print).owner = 1 end,
      } do assert(not pcall(attempt), i) end]] })
  end)

  it("cannot drive the terminal", function()
    local output, errors = mods.play(mods.game("", { a = "print('\\27[2J', 1) error '\\27[2J'" }))
    assert.equal("\\x1B[2J\t1\n", output)
    assert.is_nil(errors:find "\27")
  end)
end)
