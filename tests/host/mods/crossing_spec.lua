local mods = require "tests.host.mods.support"
local contains, prints = mods.contains, mods.prints

-- Runs assertions in a mod. `raises(text, fn, ...)` checks an error.
local function in_mod(main, code, frames)
  local prelude = "local function raises(text, ...) local ok, e = pcall(...) "
    .. "assert(not ok and e:find(text, 1, true), ok and 'no error' or e) end "
  return prints(main, { a = prelude .. code }, frames)
end

describe("values", function()
  it("come back from either side exactly as they went", function()
    local check = [[
      local function same(echo, ...)
        local sent, got = table.pack(...), table.pack(echo(...))
        assert(sent.n == got.n)
        for i = 1, sent.n do assert(sent[i] == got[i] and math.type(sent[i]) == math.type(got[i]), i) end
      end
      local function check(echo)
        local all = table.pack(nil, true, 3, 3.0, 0.1 + 0.2, (1 << 53) + 1, math.huge, "a\0b", ("x"):rep(99),
          vec2(1, 2), vec3(0.1), vec4(4), ivec2(1, 2), ivec3(1, 2, 3), quat.IDENTITY, mat3.IDENTITY, mat3x4.IDENTITY,
          mat4.IDENTITY, print, same, coroutine.create(print), tycho.rng(1))
        same(echo)
        same(echo, table.unpack(all, 1, all.n))
        for i = 1, all.n do same(echo, all[i]) same(echo, 1, all[i], nil) end
        print "same"
      end ]]
    assert.equal("same\nsame\n", prints(check .. [[
      tycho.mods.expose { echo = function(...) return ... end }
      function tycho.load() check(tycho.mods.get "a") end]],
      { a = check .. "check(game.echo) return function(...) return ... end" }))
  end)

  it("are right when a vector repeats, or a new one has the address of an old", function()
    in_mod("tycho.mods.expose { add = function(a, b) return a + b end }", [[
      local one = vec2(1)
      for i = 1, 50 do
        local fresh = i % 3 == 0 and ivec2(i, i) or vec2(i)
        for _ = 1, 3 do assert(game.add(fresh, fresh) == fresh + fresh and game.add(one, one) == vec2(2)) end
        for _ = 1, 3 do assert(game.add(fresh, fresh) == fresh + fresh) end
        fresh = nil
        collectgarbage()
        for j = 1, 3000 do assert(j % 100 > 0 and vec2(j) or game.add(vec2(j), one) == vec2(j + 1)) end
      end]])
  end)

  it("reach a mod as read-only tables that read like any other", function()
    in_mod([[
      local t = { 10, 20, 30, inner = { x = 1 } }
      t.again, t.self = t.inner, t
      tycho.mods.expose { t = t, live = tycho.mods.shared { 1, 2 }, color = { 1, 0, 0 } }
      tycho.mods.expose { tone = { frequency = 440, length = 0.5 }, typo = { lenght = 1 } }]], [[
      local t, count = game.t, 0
      assert(type(t) == "table" and #t == 3 and table.concat(t, " ") == "10 20 30" and next(t) == 1)
      assert(t.self == t and t.again == t.inner and select("#", table.unpack(t)) == 3)
      for _ in pairs(t) do count = count + 1 end
      for _ in ipairs(t) do count = count + 1 end
      assert(count == 9)
      raises("init.lua:7: cannot set \"x\": the table is a read-only copy", function() t.inner.x = 2 end)
      raises("read-only", table.insert, t, 1)
      raises("read-only", function() game.new = 1 end)
      local copy = tycho.mods.copy(t)
      copy.inner.x = 2
      assert(copy.again.x == 2 and t.inner.x == 1)
      assert(tycho.array("number", t)[3] == 30 and tycho.array("number", game.live)[2] == 2)
      assert(tycho.audio.synth(game.tone).length == 0.5)
      raises("lenght", tycho.audio.synth, game.typo)
      tycho.gfx.canvas(2, 2):draw(function()
        tycho.gfx.color(game.color)
        raises("lenght", tycho.gfx.rect, 0, 0, 1, 1, game.typo)
      end)]])
  end)

  it("are read at any depth by a mod's worlds, clips and skins, and cannot be shuffled", function()
    in_mod([[tycho.mods.expose { ball = { sphere = 2 }, list = { 1, 2, 3 },
      wave = { tracks = { { position = { { 0, vec3() }, { 2, vec3.X } } } } },
      mesh = { positions = { vec3.Y }, bones = { 1 } } }]], [[
      assert(tycho.physics.world():add(game.ball).sphere == 2)
      local skeleton = tycho.skeleton { {} }
      assert(skeleton:clip(game.wave).duration == 2)
      assert(skeleton:skin(game.mesh):apply(skeleton:pose())[1] == vec3.Y)
      local rng = tycho.rng(1)
      raises("read-only", rng.shuffle, rng, game.list)]])
  end)

  it("reach the game as plain copies, with no metatables", function()
    assert.equal("2\tnil\ttrue\t1\n1\n", prints([[
      tycho.mods.expose { mine = { 1 }, take = function(t, back)
        t.n = t.n + 1
        print(t.n, getmetatable(t), t.self == t, rawget(back, 1))
      end }]], { a = [[
      local t = setmetatable({ n = 1 }, { __index = error, __pairs = error })
      t.self = t
      game.take(t, game.mine)
      print(t.n)]] }))
  end)

  it("write through shared tables, in both directions and in depth", function()
    assert.equal("5\t7\t3\ttrue\n9\n", prints([[
      local rules = tycho.mods.shared(setmetatable({ lives = 3, list = { 1, 2 } }, { __index = { kind = "k" } }))
      tycho.mods.expose { rules = rules, is_rules = function(t) return t == rules end }
      function tycho.load()
        local a = tycho.mods.get "a"
        print(rules.lives, rules.list[1], #rules.list, a.ok)
        a.state.n = 9
        a.show()
      end]], { a = [[
      local rules, count = game.rules, 0
      rules.lives, rules.list[1] = 5, 7
      table.insert(rules.list, 3)
      for _ in pairs(rules) do count = count + 1 end
      local state = tycho.mods.shared {}
      return { state = state, show = function() print(state.n) end, ok = count == 2 and rules.kind == "k"
        and game.is_rules(rules) and not pcall(function() return rules.__index end) }]] }))
  end)

  it("nest up to 200 levels", function()
    in_mod("tycho.mods.expose { echo = function(t) return t end }", [[
      local t = {}
      for _ = 2, 200 do t = { t } end
      assert(game.echo(t)[1])
      raises("limit of 200 levels", game.echo, { t })]])
  end)

  it("take no more room than they had", function()
    assert.equal("true\n", prints([[
      tycho.mods.expose { take = function() print(collectgarbage "count" < 16384) end }]], { a = [[
      local text, list, tree = ("x"):rep(1 << 16), {}, {}
      for i = 1, 10000 do list[i] = text end
      for _ = 1, 100 do tree = { tree, tree } end
      game.take(list, tree)]] }))
  end)

  it("include sounds and images, which stay the same objects", function()
    in_mod([[
      local sound, image = tycho.audio.synth { length = 0.25 }, tycho.gfx.canvas(3, 2)
      tycho.mods.expose { sound = sound, image = image,
        are = function(s, i) return s == sound and i == image end }]], [[
      assert(game.are(game.sound, game.image) and game.image.width == 3)
      assert(tycho.audio.play(game.sound).playing)
      tycho.gfx.canvas(3, 2):draw(function() tycho.gfx.sprite(game.image, 0, 0) end)]])
  end)

  it("include arrays, as copies that the mod's kernels take", function()
    in_mod([[
      local numbers = tycho.array("number", { 1, 2 })
      tycho.mods.expose { numbers = numbers, sums = function(other) return numbers:sum(), other:sum() end }]], [[
      tycho.kernel(function(x) return 10 * x end):apply(game.numbers)
      local games, mine = game.sums(game.numbers)
      assert(games == 3 and mine == 30, games .. " " .. mine)]])
  end)

  it("do not open the game's files or owners to a mod", function()
    in_mod("tycho.mods.expose { file = io.stdout, owner = tycho.owner() }", [[
      raises("can only be handed back", function() game.file:close() end)
      raises("can only be handed back", function() game.owner:drop() end)]])
  end)

  it("can be exposed later", function()
    assert.equal("1\t2\n", prints(
      "tycho.mods.expose { a = 1 } function tycho.load() tycho.mods.expose { b = 2 } end",
      { a = "function tycho.update() print(game.a, game.b) end" }))
  end)
end)

describe("calls", function()
  it("raise the game's errors in the mod", function()
    in_mod("tycho.mods.expose { fail = function(e) error(e) end }", [[
      raises("main.lua:1: boom", game.fail, "boom")
      raises("the game raised table", game.fail, {})]])
  end)

  it("give nothing once the mod has raised", function()
    local output, errors = mods.play(mods.game([[
      function tycho.load()
        local a = tycho.mods.get "a"
        print(a.get(), select("#", a.fail()), select("#", a.get()), a.state.x, a.rng:random())
      end]], { a = [[return {
        get = function() return 1 end, fail = function() error {} end,
        state = tycho.mods.shared { x = 1 }, rng = tycho.rng(1) }]] }))
    assert.equal("1\t0\t0\tnil\n", output)
    contains(errors, "mod 'a' stopped: a/init.lua:2: the error is a table")
  end)

  it("cannot wait, on either side", function()
    in_mod("tycho.mods.expose { wait = function() tycho.task.wait(1) end, call = function(fn) return fn() end }", [[
      tycho.task.run(function()
        raises("only inside a task", game.wait)
        game.call(function() raises("only inside a task", tycho.task.wait, 1) end)
      end)]])
  end)

  it("let a mod build on another, and on no other", function()
    local b = {
      ["mod.lua"] = "return { name = 'b', depends = { 'a' }, optional = { 'absent' } }",
      ["init.lua"] = [[
        local a = tycho.mods.get "a"
        print(a.twice(function(x) return x + 1 end, 1), tycho.mods.get "absent", pcall(tycho.mods.get, "c"))]],
    }
    assert.equal("3\tnil\tfalse\tb/init.lua:2: mods.get: 'c' is in neither depends nor optional of mod.lua\n",
      prints("", { a = "return { twice = function(f, x) return f(f(x)) end }", b = b, c = "" }))
  end)
end)

describe("events", function()
  it("pass through the game's and the mods' handlers in the order they came", function()
    assert.equal("-gabl\n", prints([[
      tycho.on("word", function(w) return w .. "g" end)
      function tycho.load()
        tycho.on("word", function(w) return w .. "l" end)
        print(tycho.filter("word", "-"))
      end]], {
      a = "tycho.on('word', function(w) return w .. 'a' end) tycho.on('word', function() end)",
      b = "tycho.on('word', error):cancel() tycho.on('word', function(w) return w .. 'b' end)",
    }))
  end)

  it("go from a mod to everyone, but for the built-in ones", function()
    assert.equal("game\t1\na\t1\nfalse\tb/init.lua:1: tycho.emit: only the game may send the event 'quit', not a mod\n",
      prints("tycho.on('hit', function(t) print('game', t.n) end)", {
        a = "tycho.on('hit', function(t) print('a', t.n) end)",
        b = "tycho.emit('hit', { n = 1 }) print(pcall(tycho.emit, 'quit'))",
      }))
  end)

  it("stop a mod that cannot be sent one, and not the game", function()
    local output, errors = mods.play(mods.game([[
      function tycho.load()
        local t = {}
        for _ = 1, 300 do t = { t } end
        tycho.emit("deep", t)
        print "on"
      end]], { a = "tycho.on('deep', print)" }))
    assert.equal("on\n", output)
    contains(errors, "limit of 200 levels")
  end)

  it("bring ticks, tasks, scenes and input", function()
    local replay = mods.file "2 down space\n"
    assert.equal("scene\t1\nspace\ttrue\ntask\t3\n", prints("", { a = [[
      tycho.on("key", function(key) print(key, tycho.input.pressed(key)) end)
      tycho.task.after(3 / 60, function() print("task", tycho.time.tick) end)
      tycho.scene.push { update = function() print("scene", tycho.time.tick) tycho.scene.pop() end }]] },
      5, "--replay", replay))
  end)
end)

describe("the world", function()
  local main = [[
    local player = tycho.world:add { sphere = 1, tag = "player", data = { hp = 3 } }
    tycho.mods.expose { player = player, hp = function() return player.data.hp end }]]

  it("is the game's own", function()
    in_mod(main, [[
      local world = tycho.world
      local hit = world:raycast(vec3(-5, 0, 0), vec3.X, 10)
      assert(hit.body == game.player and hit.distance == 4 and tycho.type(hit.body) == "body")
      hit.body.data.hp = 2
      assert(game.hp() == 2)
      local mine = world:add { box = vec3(1), position = vec3(0, 9, 0), data = { n = 1 } }
      mine.data.n, mine.facing = 2, 90
      assert(mine.data.n == 2 and mine:move_forward(1).moved:near(vec3.X) and #world:bodies() == 2 and hit.body < mine)
      tycho.turn.face(mine, vec3(), 0)
      tycho.audio.play(tycho.audio.synth {}, { at = mine })
      assert(#tycho.bounce.path(world, vec3(-5, 0, 0), vec3.X, 10) == 3)
      raises("a/init.lua:12: bad argument #1 to 'body:move_by'", function() mine:move_by(1) end)
      raises("bad value for body.mass", function() mine.mass = "x" end)
      raises("only the game", function() world:clear() end)
      raises("only the game", function() world:step(1) end)]], 2)
  end)

  it("tells a mod of its events", function()
    assert.equal("own\ttrue\nall\tcollision\n", in_mod(main, [[
      local ball = tycho.world:add { sphere = 1, position = vec3(3, 0, 0), velocity = vec3(-30, 0, 0) }
      ball:on("collision", function(event) print("own", event.a == ball and event.b == game.player) end)
      tycho.on("collision", function(event) print("all", event.type) end)]], 10))
  end)

  it("lets a mod have one to itself", function()
    in_mod(main, [[
      local world = tycho.physics.world { gravity = vec3(0, 0, -1) }
      local body = world:add { sphere = 1 }
      world:step(1)
      assert(body.position.z < 0 and tycho.world.count == 1)]])
  end)
end)

describe("drawing", function()
  it("reaches the screen, and leaves the game's colour and transform alone", function()
    local shot = mods.path ".png"
    local game = mods.game([[
      local gfx, camera = tycho.gfx, tycho.gfx.camera { zoom = 4 }
      tycho.config { width = 40, height = 40 }
      tycho.world:add { box = vec3(2) }
      tycho.mods.expose { camera = camera }
      function tycho.draw()
        gfx.clear(0, 0, 0)
        gfx.color(0, 1, 0)
        tycho.emit "hud"
        gfx.rect(0, 0, 5, 5)
      end]], {
      a = [[tycho.on("hud", function()
        tycho.gfx.push() tycho.gfx.translate(10, 0) tycho.gfx.color(1, 0, 0) tycho.gfx.rect(0, 0, 5, 5)
        error "left open" end)]],
      b = "function tycho.draw() game.camera:draw(function() tycho.gfx.world(tycho.world) end) end",
    })
    local _, errors = mods.play(game, 1, "--screenshot", shot)
    local image = mods.image(shot)
    assert.is_nil(errors:find "mod 'b'")
    assert.same({ 0, 255, 0, 255 }, { image:pixel(2, 2) })
    assert.same({ 255, 0, 0, 255 }, { image:pixel(12, 2) })
    assert.not_same({ 0, 0, 0, 255 }, { image:pixel(20, 20) })
  end)
end)

describe("a run with mods", function()
  it("replays to the same world, drawn or not", function()
    local game = mods.game("tycho.on('quit', function() print(tycho.world:checksum()) end)", { a = [[
      function tycho.draw() math.random() end
      function tycho.update()
        if tycho.input.held "a" then tycho.world:add { sphere = 1, position = vec3(math.random(), 0, 0) } end
      end]] })
    local record = mods.path()
    local first = mods.play(game, 70, "--replay", mods.file "2 down a\n9 up a\n", "--record", record)
    assert.same({ first, "" }, { mods.play(game, 70, "--replay", record, "--no-draw") })
    assert.not_equal(first, (mods.play(game, 70)))
  end)
end)
