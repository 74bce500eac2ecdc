local lfs = require "lfs"
local support = require "tests.host.support"

local function new(...) return support.run { "new", ... } end
local function listing(folder) return support.shell("cd " .. support.quote(folder) .. " && find . | sort") end

describe("tycho new", function()
  it("makes a game that plays, under any name", function()
    local folder = support.path '/Mein "Spiel" \\ für 100%/'
    support.output(new(folder))
    support.contains(support.read(folder .. "main.lua"), 'title = "Mein-Spiel-für-100"')
    local watch = 'tycho.on("quit", function() assert(storage.save("slot", 1)) print(tycho.config().id) end)'
    local replay, picture = support.file "1 down right\n20 down up\n", support.path ".png"
    local output = support.output(support.run {
      "-e", watch, folder, "--headless", "--frames", 45, "--replay", replay, "--screenshot", picture,
    })
    assert.matches("^Mein%-Spiel%-für%-100%-%x+\n$", output)
    assert.same({ 94, 200, 242, 255 }, { support.image(picture):pixel(480 + 150, 270 - 74) })
  end)

  it("gives games in folders of one name different ids", function()
    local ids = {}
    for i = 1, 2 do
      local folder = support.folder() .. "/game"
      assert(lfs.mkdir(folder))
      support.output(support.run { "new", ".", cwd = folder })
      ids[i] = assert(support.read(folder .. "/main.lua"):match 'id = "(game%-%x+)"')
    end
    assert.not_equal(ids[1], ids[2])
  end)

  it("makes a mod that a game loads", function()
    local game = support.folder { ["main.lua"] = "function tycho.load() print(tycho.mods.list()[1].state) end" }
    support.output(new("--mod", game .. "/mods/more coins"))
    local result = support.run { game, "--headless", "--frames", 2 }
    assert.matches("more%-coins is loaded\nrunning\n", support.output(result))
    assert.equal("", result.stderr)
  end)

  it("writes nothing when any of its files exists, even as a broken link", function()
    for _, name in ipairs { "main.lua", ".luarc.json", ".tycho/types/quat.lua" } do
      local folder = support.folder { [name] = "mine" }
      local before, result = listing(folder), new(folder)
      assert.same({ 1, before, "mine" }, { result.status, listing(folder), support.read(folder .. "/" .. name) })
      support.contains(result.stderr, name .. "' exists already")
    end
    local folder, target = support.folder(), support.path()
    assert(lfs.link(target, folder .. "/main.lua", true))
    assert.same({ 1 }, { new(folder).status, support.read(target) })
  end)

  it("takes back what it wrote when it cannot finish", function()
    local folder = support.folder { [".tycho"] = "a file" }
    local result = new(folder)
    assert.same({ 1, ".\n./.tycho\n" }, { result.status, listing(folder) })
    support.contains(result.stderr, "cannot write")
  end)

  it("adds the editor's files alone to a game", function()
    local folder = support.folder { ["main.lua"] = "mine" }
    support.output(new(folder, "--editor"))
    assert.equal("mine", support.read(folder .. "/main.lua"))
    assert.equal(support.read "scripts/types/quat.lua", support.read(folder .. "/.tycho/types/quat.lua"))
    assert.equal(support.read "scripts/tycho/task.lua", support.read(folder .. "/.tycho/tycho/task.lua"))
  end)

  it("explains its usage", function()
    for _, arguments in ipairs { {}, { "" }, { "a", "b" }, { "--game", "a" } } do
      local result = support.run { cwd = support.folder(), "new", table.unpack(arguments) }
      assert.equal(2, result.status)
      support.contains(result.stderr, "usage: tycho new")
    end
  end)
end)
