local calls = require "tests.lua.misuse.calls"
local lfs = require "lfs"
local misuse = require "tests.lua.misuse"

describe("every public function", function()
  local home, folder = lfs.currentdir(), os.tmpname()
  setup(function() assert(os.remove(folder) and lfs.mkdir(folder) and lfs.chdir(folder)) end)
  teardown(function() assert(lfs.chdir(home) and os.execute(("rm -r %q"):format(folder))) end)

  it("takes wrong, extreme and stale arguments without a crash or an accident", function()
    tycho.config { id = "misuse-" .. (pcall(tycho.gfx.canvas, 1, 1) and "program" or "module") }
    calls.find_modules()
    for _, example in ipairs(calls.examples()) do misuse.example(example) end
    for _, fn in ipairs(calls.functions) do misuse.blindly(fn) end
    misuse.finish()
    assert.is_true(#calls.functions > 600, #calls.functions)
  end)
end)
