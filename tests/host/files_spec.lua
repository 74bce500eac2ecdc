local support = require "tests.host.support"
local run, output, contains = support.run, support.output, support.contains

local GAME = {
  ["main.lua"] = [[
    local files = tycho.files
    print(require "lib.année", (require "pack"), files.read_text "./data//my level.txt")
    print(table.concat(files.list "data", ","), files.exists "data", files.exists "Data", files.is_folder "main.lua")
  ]],
  ["lib/année.lua"] = "#!/usr/bin/env tycho\nreturn debug.getinfo(1).currentline",
  ["pack/init.lua"] = "return ...",
  ["data/my level.txt"] = "#.\n.#",
  ["data/a.txt"] = "",
}
local EXPECTED = "2\tpack\t#.\n.#\na.txt,my level.txt\ttrue\tfalse\tfalse\n"

local function game_with(change)
  local files = {}
  for name, text in pairs(GAME) do
    local new_name, new_text = change(name, text)
    files[new_name] = new_text
  end
  return files
end

describe("a game's files", function()
  it("are the same from a folder, its main file and a zip", function()
    local folder = support.folder(GAME, " my gäme")
    for _, game in ipairs { folder, folder .. "/", folder .. "/main.lua", support.zip(GAME) } do
      assert.equal(EXPECTED, output(run { game, cwd = "/" }))
    end
  end)

  it("may have byte-order marks and CRLF", function()
    local files = game_with(function(name, text) return name, "\u{FEFF}" .. text:gsub("\n", "\r\n") end)
    assert.equal(EXPECTED, output(run { support.folder(files) }))
  end)

  it("may be one folder down in a zip, beside __MACOSX", function()
    local files = game_with(function(name, text) return "game-main/" .. name, text end)
    files["__MACOSX/game-main/._main.lua"], files[".DS_Store"] = "\0\5", "\0"
    assert.equal(EXPECTED, output(run { support.zip(files) }))
  end)

  it("give their real spelling", function()
    local game = support.folder { ["main.lua"] = "require(...)", ["Input.lua"] = "", ["Lib/Ai.lua"] = "" }
    contains(run({ game, "input" }).stderr, "main.lua:1: module 'input' not found: the file is spelled 'Input.lua'")
    contains(run({ game, "lib.ai" }).stderr, "the file is spelled 'Lib/Ai.lua'")
    contains(run({ "-e", "files.read 'input.lua'", cwd = game }).stderr, "it is spelled 'Input.lua'")
  end)

  it("are refused as UTF-16 or compiled", function()
    contains(support.script("\xFF\xFEx\0=\0001\0").stderr, "main.lua: the file is UTF-16; save it as UTF-8")
    contains(support.script(string.dump(function() end)).stderr, "attempt to load a binary chunk")
  end)

  it("are all that it can reach", function()
    local outer = support.folder { ["secret.txt"] = "secret", ["game/main.lua"] = "print(tycho.files[...](arg[2]))" }
    support.shell(("cd %s/game && ln -s ../secret.txt link && ln -s .. up && mkfifo pipe"):format(outer))
    for _, case in ipairs {
      { "read", "../secret.txt", "'..' leads outside" },
      { "list", "..", "'..' leads outside" },
      { "read", outer .. "/secret.txt", "it is absolute" },
      { "read", "link", "symbolic links are not followed" },
      { "read", "up/secret.txt", "symbolic links are not followed" },
      { "list", "up", "symbolic links are not followed" },
      { "read", "pipe", "it is not an ordinary file" },
      { "read", ".", "it is a folder" },
      { "read", "gone.png", "cannot read 'gone.png': there is no such file" },
    } do
      contains(run({ outer .. "/game", case[1], case[2] }).stderr, case[3])
    end
  end)

  it("each own what they make, and a failed attempt leaves nothing", function()
    local game = support.folder {
      ["main.lua"] = "print(tycho.owner().name) pcall(require, 'flaky') ok = true require 'flaky' tycho.emit 'ping'",
      ["flaky.lua"] = "tycho.on('ping', function() print(tycho.owner().name) end) assert(ok)",
    }
    assert.equal("main.lua\nflaky.lua\n", output(run { game, "--headless", "--frames", 1 }))
  end)
end)
