local mods = require "tests.host.mods.support"
local contains, LIST = mods.contains, mods.LIST

describe("a mod's files", function()
  it("are its own and the game's, and no others", function()
    local game = mods.game(("tycho.mods.expose { whole = %q }"):format(mods.file "outside"), {
      a = { ["own.txt"] = "own", ["Lib.lua"] = "", ["init.lua"] = [[
        local files = tycho.files
        print(files.read "own.txt", files.read "data.txt")
        for _, path in ipairs { "../b/secret.txt", "mods/b/secret.txt", "./mods//b/secret.txt", "link", game.whole } do
          assert(not pcall(files.read, path), path)
        end
        assert(not pcall(files.list, "mods") and not pcall(files.list, ".."))
        assert(not pcall(require, "..b.init") and not pcall(require, "helper"))
        print(select(2, pcall(require, "lib")):match "spelled.*")]] },
      b = { ["secret.txt"] = "secret", ["init.lua"] = "" },
    }, { ["data.txt"] = "data", ["helper.lua"] = "" })
    mods.shell(("ln -s ../b/secret.txt %s"):format(mods.quote(game .. "/mods/a/link")))
    assert.same({ "own\tdata\nspelled 'Lib.lua')\n", "" }, { mods.play(game) })
  end)

  it("stop it, and not the game, when they unpack past its memory", function()
    local zip = mods.zip { ["mod.lua"] = "return { name = 'a' }", ["init.lua"] = (" "):rep(3 << 20) }
    local game = mods.game("tycho.mods.limits { memory = 1 << 20 }" .. LIST, {}, { ["mods/a.zip"] = mods.read(zip) })
    contains(mods.play(game), "a stopped it passed the limit of 1 MiB of memory")
  end)
end)

describe("a mod's assets", function()
  it("replace the game's data from its first line, the last mod's winning, but never its code", function()
    local game = mods.game([[
      local files = tycho.files
      print(files.read "a.txt", files.read "assets/b.txt", files.read "c.txt", require "rules", files.read "rules.lua")
      print(table.concat(files.list "levels", " "))]], {
      first = { ["assets/a.txt"] = "first", ["assets/b.txt"] = "first", ["assets/rules.lua"] = "return 'mod'",
        ["assets/main.lua"] = "error 'mod'", ["assets/levels/2.txt"] = "", ["assets/levels/3.lua"] = "" },
      last = { ["assets/a.txt"] = "last", ["assets/levels/1.txt"] = "" },
      refused = { ["mod.lua"] = "return { name = 'refused', depends = { 'x' } }", ["assets/c.txt"] = "refused" },
    }, { ["a.txt"] = "", ["assets/b.txt"] = "", ["c.txt"] = "game", ["rules.lua"] = "return 1", ["levels/1.txt"] = "" })
    assert.equal("last\tfirst\tgame\t1\treturn 1\n1.txt 2.txt\n", (mods.play(game)))
  end)

  it("replace pictures, and a broken one stops the mod and leaves the game's", function()
    local red, blue = mods.picture "#ff0000", mods.picture "#0000ff"
    local game = mods.game([[
      for _, name in ipairs { "one.png", "two.png" } do print((tycho.gfx.image(name):get_pixel(0, 0))) end]] .. LIST, {
      good = { ["assets/one.png"] = blue }, torn = { ["assets/two.png"] = blue:sub(1, 45) },
    }, { ["one.png"] = red, ["two.png"] = red })
    contains(mods.play(game), "0.0\n1.0\ngood running -\ntorn stopped cannot load its 'assets/two.png'")
  end)
end)

describe("a mod's storage", function()
  it("is its own, and lasts", function()
    local count = "local n = (tycho.storage.load 'n' or 0) + %d assert(tycho.storage.save('n', n)) print(n) "
    local game, saves = mods.game(count:format(1) .. "print(#tycho.storage.list())",
      { a = count:format(10), b = count:format(100) }), mods.path()
    assert.same({ "1\n1\n10\n100\n", "" }, { mods.play(game, 1, "--save-dir", saves) })
    assert.same({ "2\n1\n20\n200\n", "" }, { mods.play(game, 1, "--save-dir", saves) })
  end)

  it("takes what the game gave, and has a limit", function()
    local main = "tycho.mods.limits { storage = 10000 } tycho.mods.expose { t = { { 2 } } }"
    assert.equal("2\nnil\tnil\n", mods.prints(main,
      { a = [[
        assert(tycho.storage.save("t", { game.t }))
        print(tycho.storage.load "t"[1][1][1])
        print(tycho.storage.save("big", ("x"):rep(20000)), (tycho.storage.save("../../n", 1)))]] },
      1, "--save-dir", mods.path()))
  end)
end)
