local support = require "tests.host.support"

-- Each game has a global `report`, whose result is printed whenever it changes, and counts its loads.
local HARNESS = [[
  print "loading"
  tycho.config { width = 32, height = 32 }
  local last
  tycho.on("update", function()
    local text = table.concat({ report() }, " ")
    if text ~= last then print("<" .. text .. ">") end
    last = text
  end)]]

-- Without a window a game starts sooner, but an error ends it.
local WINDOW = { env = { SDL_VIDEODRIVER = "offscreen", GALLIUM_NOOP = "1" } }

local function start(files, how)
  local folder = support.folder(files)
  local game = support.start { "-e", HARNESS, folder, how and how[1], env = how and how.env }
  game.folder = folder
  function game.edit(_, name, ...)
    local changes = { ... }
    for i = 1, #changes, 2 do
      local first, last = assert(files[name]:find(changes[i], 1, true))
      files[name] = files[name]:sub(1, first - 1) .. changes[i + 1] .. files[name]:sub(last + 1)
    end
    support.write(folder .. "/" .. name, files[name])
  end
  function game.loads() return select(2, game:output():gsub("loading\n", "")) end
  return game
end

describe("reload", function()
  it("swaps functions wherever they are kept, and leaves the state", function()
    local game <close> = start {
      ["enemy.lua"] = [[
        local Enemy = {}
        Enemy.__index = Enemy
        function Enemy.new() return setmetatable({ hits = 0 }, Enemy) end
        function Enemy:name() return "orc" .. self.hits end
        return Enemy]],
      ["main.lua"] = [[
        local Enemy = require "enemy"
        local enemy, name, heard, made = Enemy.new(), Enemy.name, nil, 0
        local never_used = "spare"
        local ops = { add = function(a, b) return a + b end, sub = function(a, b) return a - b end }
        local set = { [ops.add] = "kept" }
        local function counter(n) return function() return "c" .. n end end
        local seven = counter(7)
        tycho.on("update", function() heard = "old" end)
        function tycho.load() enemy.hits, made = 3, made + 1 end
        function report()
          return enemy:name(), name(enemy), heard or "", ops.add(5, 2), ops.sub(5, 2), seven(), set[ops.add], made
        end]],
    }
    game:expect "<orc3 orc3 old 7 3 c7 kept 1>"
    game:edit("enemy.lua", '"orc"', "self:kind()",
      "return Enemy", "function Enemy:kind() return 'elf' end\nreturn Enemy")
    game:expect "<elf3 elf3 old 7 3 c7 kept 1>"
    game:edit("main.lua", '"old"', "never_used", "a + b", "a * b", '"c" .. n', "n + 1",
      "local Enemy", "-- moved\n\nlocal Enemy")
    game:expect "<elf3 elf3 spare 10 3 8 kept 1>"
    game:edit("main.lua", "a - b", "a // b")
    game:expect "<elf3 elf3 spare 10 2 8 kept 1>"
    assert.equal(1, game:loads())
  end)

  it("changes constants, and those worked out from them, in any file", function()
    local game <close> = start {
      ["config.lua"] = "return { speed = 5, names = { 'a', 'b', 'c' } }",
      ["main.lua"] = [[
        local config = require "config"
        local SIZE <const>, UP = 10, vec3(0, 0, 2):normalize()
        local HALF, FAST = SIZE // 2, config.speed * 2
        local player = { x = SIZE, lives = 3 }
        TITLE = "one"
        function tycho.load() player.x = 99 end
        function report()
          return HALF, FAST, table.concat(config.names), tostring(UP), player.x, player.lives, TITLE
        end]],
    }
    game:expect "<5 10 abc vec3(0, 0, 1) 99 3 one>"
    game:edit("main.lua", "= 10", "= 30", "0, 0, 2", "0, 2, 0", "lives = 3", "lives = 4", "one", "two")
    game:expect "<15 10 abc vec3(0, 1, 0) 99 4 two>"
    game:edit("config.lua", "5", "6", "'a', ", "")
    game:expect "<15 12 bc vec3(0, 1, 0) 99 4 two>"
    game:edit("main.lua", "TITLE = ", "local EXTRA = { n = SIZE + 1 }\nTITLE = ", "return HALF", "return EXTRA.n")
    game:expect "<31 12 bc"
    assert.equal(1, game:loads())
  end)

  it("changes a constant that a helper calculates, and runs no helper that does more", function()
    local game <close> = start { ["main.lua"] = [[
      local made = 0
      local function byte(x) x = math.floor(x * 255) return x end
      local function rgb(r, g, b) return { byte(r), byte(g), byte(b) } end
      local function spawn(n) made = made + 1 print "spawned" return n end
      local function via(n) return spawn(n) end
      local RED, GREY = rgb(1, 0, 0), byte(0.5)
      local ID = via(1)
      local hero = { color = RED }
      function report() return table.concat(hero.color, ","), GREY, ID, made end]] }
    game:expect "<255,0,0 127 1 1>"
    game:edit("main.lua", "1, 0, 0", "1, 0, 1", "0.5", "0.25")
    game:expect "<255,0,255 63 1 1>"
    assert.equal(1, game:loads())
    game:edit("main.lua", "via(1)", "via(2)")
    game:expect "<255,0,255 63 2 1>"
    assert.same({ 2, 2 }, { game:loads(), select(2, game:output():gsub("spawned", "")) })
    game:edit("main.lua", "x * 255", "x * 100", "0.25", "0.75")
    game:expect "<100,0,100 75 2 1>"
  end)

  it("reaches running tasks, even inside their own loops", function()
    local game <close> = start { ["main.lua"] = [[
      local task, timer, loop, helped = tycho.task, "", "", ""
      local function helper() return "h1" end
      function tycho.load()
        task.every(0.02, function() timer = "t1" end)
        task.run(function(own)
          local turns = 0
          while true do
            turns = math.min(turns + 1, 3)
            loop, helped = "l1" .. own .. turns, helper()
            task.wait()
          end
        end, "mine")
      end
      function report() return timer, loop, helped end]] }
    game:expect "<t1 l1mine3 h1>"
    game:edit("main.lua", "h1", "h2", "t1", "t2")
    game:expect "<t2 l1mine3 h2>"
    game:edit("main.lua", "l1", "l2", "turns + 1, 3", "turns + 10, 13")
    game:expect "<t2 l2mine13 h2>"
    game:edit("main.lua", "l2", "l3")
    game:expect "<t2 l3mine13 h2>"
    assert.equal(1, game:loads())
  end)

  it("restarts for any other edit, says so, and carries kept tables over", function()
    local game <close> = start({
      ["level.txt"] = "A",
      ["main.lua"] = [[
        local Hero = {}
        Hero.__index = Hero
        function Hero:title() return "sir" end
        local kept = tycho.keep("game", { runs = 0, hero = setmetatable({}, Hero), at = vec2(0.1, 0) })
        kept.list = kept.list or tycho.array("vec2", { vec2(7, 8) })
        assert(kept.list[1].y == 8)
        kept.runs, kept.self, kept.at = kept.runs + 1, kept, kept.at * 2
        local score, level = 0, tycho.files.read "level.txt"
        function tycho.load() score = score + 1 end
        function report() return kept.self.runs, kept.hero:title(), kept.at.x, kept.new or "-", score, level end]],
    }, WINDOW)
    game:expect "<1 sir 0.2 - 1 A>"
    game:edit("main.lua", "runs = 0", "runs = 0, new = 'n'", "sir", "dame")
    game:expect "<2 dame 0.4 n 1 A>"
    game:expect "main.lua:4: this is neither a function nor a constant, so the game restarts"
    game:edit("level.txt", "A", "B")
    game:expect "<3 dame 0.8 n 1 B>"
    game:edit("main.lua", "level = 0", "level = 50")
    game:expect "<4 dame 1.6 n 51 B>"
    game:edit("main.lua", "function tycho.load", "crash()\nfunction tycho.load")
    game:expect "attempt to call a nil value (global 'crash')"
    game:edit("main.lua", "crash()", "")
    game:expect "<5 dame 3.2 n 51 B>"
  end)

  it("lets the last good text win, however it is saved", function()
    local game <close> = start { ["main.lua"] = "local m = require 'm' function report() return m.f() end",
      ["m.lua"] = "local N = 1\nlocal M = 0\nreturn { f = function() return N + M end }" }
    local path = game.folder .. "/m.lua"
    game:expect "<1>"
    game:edit("m.lua", "N = 1", "N = = 1")
    game:expect "m.lua:1: unexpected symbol near '='\nThe old code goes on running."
    game:edit("m.lua", "N = = 1", "N = 100", "M = 0", "M = nil + 1")
    game:expect "m.lua:2: attempt to perform arithmetic"
    game:edit("m.lua", "N = 100", "N = 2", "nil + 1", "0")
    game:expect "<2>"
    local text = support.read(path)
    for n = 3, 4 do assert(os.rename(support.write(path .. "~", (text:gsub("2", n))), path)) end
    game:expect "<4>"
    support.write(path, "")
    support.sleep(0.03)
    support.write(path, "\u{FEFF}" .. text:gsub("2", "5"):gsub("\n", "\r\n"))
    game:expect "<5>"
    assert.equal(1, game:loads())
    assert.not_matches("<100>", (game:output()))
  end)

  it("revives a game that stopped on an error", function()
    local game <close> = start({ ["main.lua"] = [[
      local ticks = 0
      tycho.on("reload", function(path) print("heard " .. path) end)
      function tycho.update() if ticks == 5 then tpyo() end ticks = math.min(ticks + 1, 9) end
      local timer, beats = nil, 0
      function report()
        timer = timer or ticks == 9 and tycho.task.every(0.02, function() oops() beats = 1 end)
        return ticks, beats == 1 and tostring(timer.done) or nil
      end]] }, WINDOW)
    game:expect "main.lua:3: attempt to call a nil value"
    game:edit("main.lua", "tpyo()", "")
    game:expect "<5>\nheard main.lua\n<6>"
    game:expect "(global 'oops')"
    game:edit("main.lua", "oops()", "")
    game:expect "<9 false>"
    assert.equal(1, game:loads())
  end)

  it("makes no body twice, and tells what keeps an old constant", function()
    local game <close> = start { ["main.lua"] = [[
      local RADIUS = 1
      local ball = tycho.world:add { sphere = RADIUS }
      function tycho.load() tycho.world:add { box = vec3.ONE, position = vec3(9, 0, 0) } ball.tag = "mine" end
      function report() return RADIUS, #tycho.world:bodies(), ball.tag end]] }
    game:expect "<1 2 mine>"
    game:edit("main.lua", "= 1", "= 2", "9, 0", "8, 0")
    game:expect "<2 2 mine>"
    game:expect "line 2 used the old RADIUS"
    game:edit("main.lua", "sphere = RADIUS", "sphere = 3, tag = 'new'", 'ball.tag = "mine"', "")
    game:expect "<2 2 new>"
  end)

  it("reaches kernels, their helpers and their constants", function()
    local game <close> = start { ["main.lua"] = [[
      local STEPS <const> = 2
      local function grow(x) return x + 1 end
      local kernel = tycho.kernel(function(x) for _ = 1, STEPS do x = grow(x) end return x end)
      local numbers = tycho.array("number", { 1 })
      function report() return kernel:map(numbers)[1] end]] }
    game:expect "<3.0>"
    game:edit("main.lua", "x + 1", "x * 3")
    game:expect "<9.0>"
    game:edit("main.lua", "= 2", "= 3", "return x end)", "return -x end)")
    game:expect "<-27.0>"
    assert.equal(1, game:loads())
  end)

  it("swaps a picture in place", function()
    local function picture(width)
      local path = support.path ".png"
      support.output(support.script(("tycho.config { width = %d, height = 1 }"):format(width), "--screenshot", path))
      return support.read(path)
    end
    local game <close> = start { ["hero.png"] = picture(2), ["main.lua"] = [[
      local hero = tycho.gfx.image "hero.png"
      function report() return hero.width end]] }
    game:expect "<2>"
    support.write(game.folder .. "/hero.png", picture(5))
    game:expect "<5>"
    assert.equal(1, game:loads())
  end)

  it("takes a file that the game writes for no edit", function()
    local game <close> = start { ["best.txt"] = "1", ["main.lua"] = [[
      local best = tycho.files.read "best.txt"
      function tycho.load() io.open(arg[0] .. "/best.txt", "w"):write("22"):close() end
      function report() return best, "a" end]] }
    game:expect "<1 a>"
    game:edit("main.lua", '"a"', '"b"')
    game:expect "<1 b>"
    assert.equal(1, game:loads())
  end)

  it("is off with --no-reload and when headless", function()
    for _, option in ipairs { "--no-reload", "--headless" } do
      local game <close> = start({ ["main.lua"] = [[
        function report() return "old" end
        function tycho.update()
          if os.remove(arg[0] .. "/go") then tycho.task.after(0.2, tycho.quit) end
        end]] }, { option })
      game:expect "<old>"
      game:edit("main.lua", "old", "new")
      if option == "--headless" then support.sleep(0.15) end
      support.write(game.folder .. "/go", "")
      assert.not_matches("new", support.output(game:finish()))
    end
  end)
end)
