local support = require "tests.host.support"
local quote, shell = support.quote, support.shell

-- A sanitized library cannot be linked by a plain compiler.
if (os.getenv "TYCHO_SANITIZE" or "") ~= "" then return end

describe("an installation", function()
  local prefix, manual = support.path(), support.read "docs/install.md"
  setup(function()
    local staged = support.path()
    shell(("cmake --install %s --prefix %s"):format(quote(os.getenv "TYCHO_BUILD" or "build"), quote(staged)))
    assert(os.rename(staged, prefix)) -- nothing in it may know where it was
  end)

  it("makes a new game and runs it, and the examples", function()
    local tycho, folder = prefix .. "/bin/tycho", support.folder()
    support.output(support.run { program = tycho, cwd = folder, "new", "game" })
    for _, game in ipairs { "game", prefix .. "/share/tycho/examples/bounce" } do
      assert.equal("", support.run { program = tycho, cwd = folder, game, "--headless", "--frames", 3 }.stderr)
    end
  end)

  it("has the module for stock Lua, which sets no global", function()
    local result = support.run {
      program = "lua5.4", cwd = "/", env = { LUA_CPATH = prefix .. "/lib/lua/5.4/?.so" },
      "-e", "local t = require 'tycho' print(t.turn.toward(t.vec2.Y, t.vec2(), t.vec2.X))",
      "-e", "print(tycho, vec2)",
    }
    assert.equal("90.0\tclockwise\t90.0\nnil\tnil\n", support.output(result))
  end)

  it("has a man page with every option, and the stubs", function()
    local page = support.read(prefix .. "/share/man/man1/tycho.1"):gsub("\\%-", "-")
    for option in support.output(support.run { "--help" }):gmatch("\n  (%-%S+)") do
      support.contains(page, ".B " .. option)
    end
    support.contains(support.read(prefix .. "/share/tycho/stubs/types/tycho.lua"), "---@meta")
  end)

  it("builds the manual's C program with pkg-config and with CMake", function()
    local folder = support.folder {
      ["main.c"] = manual:match "```c\n(.-)```", ["CMakeLists.txt"] = manual:match "```cmake\n(.-)```",
    }
    local enter = ("cd %s && "):format(quote(folder))
    assert.equal("3 metres north\n", shell(enter .. ([[
      export PKG_CONFIG_PATH=$(dirname $(find %s -name tycho.pc)) &&
      cc -std=c11 -Wall -Wextra -Werror main.c $(pkg-config --cflags --libs tycho) && ./a.out]]):format(quote(prefix))))
    assert.equal("3 metres north\n", shell(enter .. ([[
      cmake -B out -DCMAKE_PREFIX_PATH=%s >/dev/null &&
      cmake --build out >/dev/null && out/main]]):format(quote(prefix))))
  end)
end)
