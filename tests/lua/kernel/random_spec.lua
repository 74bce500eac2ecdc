-- KERNEL_SEEDS=FIRST,LAST tries other seeds.
local generator = require "tests.lua.kernel.generator"
local support = require "tests.lua.kernel.support"

local FIRST, LAST = (os.getenv("KERNEL_SEEDS") or "1,120"):match("(%d+),(%d+)")
local KINDS = { "number", "number", "vec2", "vec3", "vec3", "quat" }

describe("a random function", function()
  it("gives the bits of plain calls, on every instruction set", function()
    for seed = tonumber(FIRST), tonumber(LAST) do
      local rng = tycho.rng(seed)
      local source = generator.source(rng)
      local count, awkward = rng:pick { 1, 7, 23, 101, 203 }, rng:pick { 0, 0.001, 0.05, 0.4 }
      local arguments = {}
      for i, kind in ipairs(KINDS) do arguments[i] = support.array(rng, kind, count, awkward) end
      arguments[7], arguments[8] = rng:chance(0.3) and 1.0 or support.value(rng, "number", awkward), rng:random(0, 2)
      local fn = assert(load(source, "=source"))()
      local ok, message = pcall(support.check, { "map", "apply" }, fn, table.unpack(arguments))
      assert(ok, ("seed %d: %s\n%s"):format(seed, message, source))
    end
  end)
end)
