-- Values that pass a test of their Lua type, and are still not what is wanted.
local raises = require("tests.lua.helpers").raises

describe("a userdata", function()
  it("with no length is no list of a mesh", function()
    local world = tycho.physics.world()
    raises(function() world:add { kind = "fixed", mesh = { vec3(), { 1, 2, 3 } } } end, "list expected", "vec3")
  end)

  it("with no fields cannot be tweened", function()
    raises(function() tycho.task.tween(debug.upvalueid(raises, 1), { x = 1 }, 1) end, "task.tween", "#1")
  end)
end)
