local lfs = require "lfs"
local support = require "tests.host.support"

local FILES = {
  ["main.lua"] = [[
    local function walk(folder)
      for _, name in ipairs(tycho.files.list(folder)) do
        local path = folder .. "/" .. name
        if not pcall(walk, path) then print(path, #tycho.files.read(path)) end
      end
    end
    print(require "lib.helper", ...)
    print(table.unpack(arg))
    walk("data")
  ]],
  ["lib/helper.lua"] = "return 'helped'",
  ["data/niveau é.txt"] = ("#"):rep(5000),
  ["data/empty"] = "",
  ["data/theme.ogg"] = "stored as it is",
}

local function pack(game, output)
  output = output or support.path " game é"
  return output, support.run { "pack", game, "-o", output }
end

describe("tycho pack", function()
  it("makes a program that runs as the folder and the zip do, with the folder gone", function()
    local folder = support.folder(FILES)
    local expected = support.output(support.run { folder, "--headless", "pack", "two" })
    support.contains(expected, "data/niveau é.txt\t5000")
    assert.equal(expected, support.output(support.run { support.zip(FILES), "--headless", "pack", "two" }))
    for _, game in ipairs { folder, support.zip(FILES) } do
      local program, result = pack(game)
      support.contains(result.stderr, "packed 5 files")
      support.shell("rm -r " .. support.quote(game))
      assert.equal(expected, support.output(support.run { program = program, cwd = "/", "pack", "--headless", "two" }))
    end
  end)

  it("leaves out hidden files, backups and earlier packs, and gives the same bytes each time", function()
    local folder = support.folder {
      ["main.lua"] = "print(table.concat(tycho.files.list(''), ' '))",
      [".git/config"] = "secret", [".env"] = "secret", ["main.lua~"] = "", ["__MACOSX/x"] = "",
    }
    local first, second = pack(folder, folder .. "/first"), pack(folder, folder .. "/second")
    assert.equal("main.lua\n", support.output(support.run { program = second, "--headless" }))
    assert.is_true(support.read(first) == support.read(second))
    assert.equal(0, select(2, pack(folder, first)).status)
  end)

  it("packs a single file without its neighbours", function()
    local folder = support.folder { ["solo.lua"] = "print(tycho.files.exists('diary.txt'))", ["diary.txt"] = "" }
    assert.equal("false\n", support.output(support.run { program = pack(folder .. "/solo.lua"), "--headless" }))
  end)

  it("overwrites nothing but a pack, and leaves nothing after a failure", function()
    local folder = support.folder { ["main.lua"] = "print(1)" }
    support.contains(select(2, pack(folder, folder .. "/main.lua")).stderr, "would be lost")
    assert(lfs.link(support.file "private", folder .. "/link", true))
    local _, result = pack(folder, folder .. "/game")
    assert.equal(1, result.status)
    support.contains(result.stderr, "'link': symbolic links are not followed")
    assert.equal("link\nmain.lua\n", support.shell("ls -A " .. support.quote(folder)))
  end)

  it("explains wrong usage", function()
    assert.equal(2, support.run { "pack", "examples/easing" }.status)
    support.contains(select(2, pack(support.folder())).stderr, "holds no main.lua")
  end)
end)

describe("a zip", function()
  it("with a changed byte is refused, not misread", function()
    local bytes = support.read(support.zip { ["main.lua"] = "print(123)" })
    local damaged, changes = bytes:gsub("print%(123%)", "print(124)")
    assert.equal(1, changes)
    support.contains(support.run { support.file(damaged, ".zip"), "--headless" }.stderr, "the zip is damaged")
  end)

  it("of a mod is checked within a zipped game too", function()
    local mod = support.read(support.zip { ["mod.lua"] = "return { name = 'm' }", ["init.lua"] = "print(123)" })
    local function play(bytes)
      return support.run { support.zip { ["main.lua"] = "", ["mods/m.zip"] = bytes }, "--headless" }
    end
    assert.equal("123\n", support.output(play(mod)))
    support.contains(play((mod:gsub("print%(123%)", "print(124)"))).stderr, "the zip is damaged")
  end)

  it("that unpacks past the limit is refused at once", function()
    local bytes = support.read(support.zip { ["main.lua"] = "tycho.files.read('big')", big = ("\0"):rep(70001) })
    local huge = bytes:gsub(string.pack("<I4", 70001), string.pack("<I4", 0x70000000))
    support.contains(support.run { support.file(huge, ".zip"), "--headless" }.stderr, "limit of 1 GiB")
  end)
end)
