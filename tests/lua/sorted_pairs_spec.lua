local raises = require("tests.lua.helpers").raises

local function keys_of(map, less)
  local keys = {}
  for key in tycho.sorted_pairs(map, less) do keys[#keys + 1] = key end
  return keys
end

describe("sorted_pairs", function()
  it("orders by kind, then by value, and bodies as they were made", function()
    local world = tycho.physics.world()
    local first, second = world:add { sphere = 1 }, world:add { sphere = 1 }
    local map = { b = 1, a = 1, [2] = 1, [-1.5] = 1, [true] = 1, [false] = false, [second] = 1, [first] = 1 }
    first:remove()
    assert.same({ false, true, -1.5, 2, "a", "b", first, second }, keys_of(map))
  end)

  it("leaves out what is removed on the way", function()
    local map, seen = { a = 1, b = 2, c = 3 }, {}
    for key, value in tycho.sorted_pairs(map) do
      seen[#seen + 1], map.b = key .. value, nil
    end
    assert.same({ "a1", "c3" }, seen)
  end)

  it("needs an order for keys that have none", function()
    local map = { [{ 2 }] = true, [{ 1 }] = true }
    raises(function() keys_of(map) end, "sorted_pairs_spec.lua", "got table")
    assert.same({ { 1 }, { 2 } }, keys_of(map, function(a, b) return a[1] < b[1] end))
  end)
end)
