local mods = require "tests.host.mods.support"
local contains, manifest, LIST = mods.contains, mods.manifest, mods.LIST

local function listed(each, ...) return (mods.play(mods.game(LIST, each), 1, ...)) end

local function named(name, init)
  return { ["mod.lua"] = ("return { name = %q, version = '1' }"):format(name), ["init.lua"] = init }
end

describe("finding mods", function()
  it("runs init.lua after the main file and before tycho.load", function()
    local main = "print 'main' function tycho.load() print 'load' end"
    assert.equal("main\ninit\nload\nits load\n",
      mods.prints(main, { a = "print 'init' function tycho.load() print 'its load' end" }))
  end)

  it("finds folders and zips, in a folder, a zipped game and a packed one", function()
    local wrapped = { ["c-main/mod.lua"] = "return { name = 'c' }", ["c-main/init.lua"] = "print(require 'lib.x')",
      ["c-main/lib/x.lua"] = "return 'c'", ["__MACOSX/junk"] = "" }
    local files = mods.files("", { a = "print 'a'" }, {
      ["mods/b.ZIP"] = mods.read(mods.zip(named("b", "print 'b'"))),
      ["mods/c é.zip"] = mods.read(mods.zip(wrapped)),
      ["mods/README.txt"] = "", ["mods/.git/config"] = "",
    })
    local folder, packed = mods.folder(files), mods.path()
    assert.same({ "a\nb\nc\n", "" }, { mods.play(folder) })
    assert.same({ "a\nb\nc\n", "" }, { mods.play(mods.zip(files)) })
    mods.output(mods.run { "pack", folder, "-o", packed })
    assert.equal("a\nb\nc\n", mods.output(mods.run { program = packed, "--headless" }))
  end)

  it("takes --mods for a folder of mods, one mod or a zip, and loads each once", function()
    local many = mods.folder { ["x/mod.lua"] = "return { name = 'x' }" }
    local one, zip = mods.folder(named "y"), mods.zip(named "z")
    assert.equal("x running -\ny running -\nz running -\n",
      listed({}, "--mods", many, "--mods", one, "--mods", zip, "--mods", many .. "/x/"))
  end)

  it("refuses a --mods that is not there", function()
    local result = mods.run { mods.game("", {}), "--headless", "--mods", "/nowhere/at/all" }
    assert.equal(2, result.status)
    contains(result.stderr, "/nowhere/at/all")
  end)

  it("looks in the player's folder as soon as the game has an id", function()
    local data = mods.folder {
      ["tycho/demo/mods/p/mod.lua"] = "return { name = 'p' }", ["tycho/demo/mods/p/assets/n.txt"] = "modded" }
    local game = mods.game("tycho.config { id = 'demo' } print(tycho.files.read 'n.txt')" .. LIST,
      { a = manifest "name = 'a', depends = { 'p' }" }, { ["n.txt"] = "plain" })
    assert.equal("modded\np running -\na running -\n",
      mods.output(mods.run { game, "--headless", env = { XDG_DATA_HOME = data } }))
  end)

  it("reads files with a byte-order mark and CRLF", function()
    local a = { ["mod.lua"] = "\u{FEFF}return {\r\n name = 'a',\r\n}\r\n", ["init.lua"] = "\u{FEFF}print(1)\r\n" }
    assert.equal("1\n", mods.prints("", { a = a }))
  end)

  it("refuses what is no mod, with the cause", function()
    local game = mods.game(LIST, { good = "" }, { ["mods/cut.zip"] = "PK\3\4", ["mods/empty/init.lua"] = "" })
    mods.shell(("ln -s good %s"):format(mods.quote(game .. "/mods/link")))
    local output = mods.play(game)
    contains(output, "good running")
    contains(output, "cut stopped cannot open 'mods/cut.zip'")
    contains(output, "it holds no mod.lua")
    contains(output, "link stopped cannot open 'mods/link': symbolic links are not followed")
  end)

  it("loads 200", function()
    local each = {}
    for i = 1, 200 do each["m" .. i] = "tycho.on('count', function(n) return n + 1 end)" end
    assert.equal("200\n", mods.prints("function tycho.load() print(tycho.filter('count', 0)) end", each))
  end)
end)

describe("a manifest", function()
  it("is refused with the cause", function()
    local cases = {
      { "return 5", "must return a table" },
      { "return {", "mod.lua:1:" },
      { "return { name = io.read() }", "global 'io'" },
      { "return {}", "name must be" },
      { "return { name = '../up' }", 'not "../up"' },
      { "return { name = 'a', version = 'one' }", 'version must be a text such as "1.2.0", not "one"' },
      { "return { name = 'a', depend = {} }", "unknown key 'depend'; did you mean 'depends'?" },
      { "return { name = 'a', depends = 'b' }", "depends must be a table" },
      { "return { name = 'a', depends = { {} } }", "each entry of depends" },
      { "return { name = 'a', optional = { b = '=> 1' } }", "\"=> 1\" is no range of versions for 'b'" },
      { string.dump(function() end), "is compiled" },
    }
    local each = {}
    for i, case in ipairs(cases) do each["m" .. i] = { ["mod.lua"] = case[1], ["init.lua"] = "print 'ran'" } end
    local output = "\n" .. listed(each)
    assert.is_nil(output:find "ran\n")
    for i, case in ipairs(cases) do contains(output:match("\nm" .. i .. " stopped [^\n]*"), case[2]) end
  end)

  it("has ranges of versions", function()
    local ranges = {
      [""] = true, ["*"] = true, ["1"] = true, ["1.10"] = true, ["1.x"] = true, ["1.1"] = false, ["= 1.10.2"] = true,
      ["==1.10.3"] = false, [">=1.9"] = true, ["> 1.10.2"] = false, ["<=1.10.2"] = true, [">=1, <1.10"] = false,
      [">=1 <2"] = true, ["^1.2"] = true, ["^0.1"] = false, ["^1.11"] = false, ["~1.10.1"] = true, ["~1.9"] = false,
      ["0.9 || ^1"] = true, [">1.10.2-beta.1"] = true,
    }
    local each, wanted, i = { base = manifest "name = 'base', version = '1.10.2'" }, {}, 0
    for range, holds in pairs(ranges) do
      i = i + 1
      each["l" .. i] = manifest(("name = 'l%d', depends = { 'base %s' }"):format(i, range))
      each["k" .. i] = manifest(("name = 'k%d', depends = { base = %q }"):format(i, range))
      wanted[i] = holds and " running" or " stopped it depends on 'base' " .. range .. ", but that has version 1.10.2"
    end
    local output = listed(each)
    for n, text in ipairs(wanted) do
      contains(output, "l" .. n .. text)
      contains(output, "k" .. n .. text)
    end
  end)
end)

describe("the load order", function()
  local function order(each) return (listed(each):gsub(" running %-\n", " ")) end

  it("is by name, but after what a mod needs", function()
    assert.equal("b d c a ", order {
      a = manifest "name = 'a', depends = { 'c' }", b = "",
      c = manifest "name = 'c', optional = { 'd', 'x' }", d = "" })
  end)

  it("is fixed for two that are optional to each other", function()
    assert.equal("x y a ", order {
      a = manifest "name = 'a', optional = { 'y' }",
      x = manifest "name = 'x', optional = { 'y' }", y = manifest "name = 'y', optional = { 'x' }" })
  end)

  it("refuses a cycle, a missing mod, and what builds on those", function()
    assert.equal(table.concat({
      "e running -",
      "a stopped its dependencies form a cycle: a -> b -> a",
      "b stopped its dependencies form a cycle: b -> a -> b",
      "c stopped it depends on 'ghost', which is missing",
      "d stopped it depends on 'c', which cannot load\n",
    }, "\n"), listed {
      a = manifest "name = 'a', depends = { 'b' }", b = manifest "name = 'b', depends = { 'a' }",
      c = manifest "name = 'c', depends = { 'ghost' }", d = manifest "name = 'd', depends = { 'c' }",
      e = manifest "name = 'e', optional = { 'a' }" })
  end)

  it("does not start a mod whose base has raised", function()
    contains(listed { a = "error 'no'", b = manifest "name = 'b', depends = { 'a' }" },
      "b stopped it depends on 'a', which was stopped")
  end)

  it("takes the higher of two versions", function()
    assert.equal("x running -\nx stopped version 1.10 in 'mods/a' is used instead of 'mods/b'\n",
      listed { a = manifest "name = 'x', version = '1.10'", b = manifest "name = 'x', version = '1.9'" })
  end)

  it("leaves out a mod that the main file stops", function()
    assert.equal("a stopped -\n", mods.prints("tycho.mods.stop 'a'" .. LIST, { a = "print 'ran'" }))
  end)
end)

describe("reloading a mod", function()
  it("restarts it and those built on it, and nothing is there twice", function()
    local main = [[
      function tycho.update()
        if tycho.time.tick == 1 then tycho.mods.reload "a" else print(tycho.filter("n", 0), tycho.world.count) end
      end]]
    local a = "print 'a' tycho.world:add { sphere = 1 } tycho.on('n', function(n) return n + 1 end)"
    local b = { ["mod.lua"] = "return { name = 'b', depends = { 'a' } }", ["init.lua"] = "print 'b'" }
    assert.equal("a\nb\nc\na\nb\n1\t1\n", mods.prints(main, { a = a, b = b, c = "print 'c'" }, 2))
  end)

  it("follows saved edits, keeps the old code for a broken one, and revives a stopped mod", function()
    local game = mods.game("print 'main' function tycho.update() end", { a = "print 'one'" })
    local running <close> = mods.start { game }
    local function save(text, expected)
      mods.write(game .. "/mods/a/init.lua", text)
      running:expect(expected)
    end
    running:expect "one"
    save("print 'second' error 'oops'", "oops")
    save("print 'the third'", "the third")
    save("print(", "The old code goes on running")
    assert.equal("main\none\nsecond\nthe third\n", running:stop().stdout)
  end)
end)
