local tycho = require "tycho"
local helpers = require "tests.lua.helpers"
local near, raises = helpers.near, helpers.raises
local node, vec2, vec3, quat, mat3x4 = tycho.node, tycho.vec2, tycho.vec3, tycho.quat, tycho.mat3x4

local QUARTER = quat.axis_angle(vec3.Z, 90)

describe("a node", function()
  it("transforms to another's space", function()
    local a, b = node { position = vec3(10, 0, 0) }, node { position = vec3(0, 5, 0), rotation = QUARTER }
    near(vec3(-3, -11, 3), a:transform_to(b) * vec3(1, 2, 3))
    assert.equal("mat3x4", tycho.type(a:transform_to(b)))
  end)

  it("starts at the origin, and takes a vec2 and one scale", function()
    assert.equal(mat3x4.IDENTITY, node().world_matrix)
    local made = node { position = vec2(0.1, 2), scale = 3 }
    assert.same({ vec3(0.1, 2, 0), vec3(3, 3, 3) }, { made.position, made.scale })
  end)

  it("follows each change to its ancestors", function()
    local root = node {}
    local leaf = node { parent = node { parent = root, position = vec3.X }, position = vec3.X }
    near(vec3(2, 0, 0), leaf.world_position)
    root.rotation = QUARTER
    near(vec3(0, 2, 0), leaf.world_position)
    root.scale, root.position = 2, vec3.Z
    near(vec3(0, 4, 1), leaf.world_position)
    near(QUARTER, leaf.world_rotation)
    near(mat3x4.translation(vec3.X), leaf.local_matrix)
    leaf.world_position = vec3(0, 2, 3)
    near(vec3(0, 0, 1), leaf.position)
  end)

  it("changes parent, keeping its local values or its place", function()
    local a, b = node { position = vec3(1, 0, 0) }, node { position = vec3(0, 5, 0), rotation = QUARTER, scale = 2 }
    local first, second = node { parent = a, position = vec3.X }, node { parent = a, position = vec3.X }
    assert.same({ first, second }, a.children)
    second.parent = b
    first:attach(b)
    near(vec3(0, 7, 0), second.world_position)
    near(mat3x4.translation(vec3(2, 0, 0)), first.world_matrix)
    assert.is_true(#a.children == 0 and b.children[1] == second and b.children[2] == first and first.parent == b)
    second.parent = nil
    assert.is_true(second.parent == nil and #b.children == 1)
  end)

  it("looks at a point, a node, or level", function()
    local eye = node { parent = node { rotation = QUARTER }, position = vec3(0, 0, 5) }
    eye:look_at(vec3(3, 0, 9))
    near(vec3(0.6, 0, 0.8), eye.world_rotation * vec3.Y)
    eye:look_at(vec2(0, -2))
    near(-vec3.Y, eye.world_rotation * vec3.Y)
    near(vec3.Z, eye.world_rotation * vec3.Z)
    eye:look_at(eye)
    near(-vec3.Y, eye.world_rotation * vec3.Y)
  end)

  it("refuses a cycle, and stays as it was", function()
    local a = node {}
    local c = node { parent = node { parent = a } }
    raises(function() a.parent = c end, "node.parent", "cycle")
    raises(function() a:attach(a) end, "cycle")
    assert.is_true(a.parent == nil and #c.children == 0)
  end)

  it("names what is wrong", function()
    raises(function() node { positon = vec3() } end, "did you mean 'position'")
    raises(function() node { parent = 1 } end, "parent", "node expected, got 1")
    raises(function() node().position = vec3(0 / 0, 0, 0) end, "node.position", "finite")
    raises(function() node().rotation = vec3.Z end, "quat expected")
    raises(function() node().world_matrix = mat3x4.IDENTITY end, "read-only")
    raises(function() node():transform_to(node { scale = 0 }) end, "scaled to nothing")
  end)

  it("lives as long as its family, and no longer", function()
    local seen = setmetatable({}, { __mode = "v" })
    local function grow()
      local root = node { position = vec3.X }
      seen.root, seen.gone = root, node { parent = root }
      seen.sibling, seen.gone.parent = node { parent = root }, nil
      return node { parent = root }
    end
    local kept = { grow() }
    collectgarbage()
    assert.is_true(seen.gone == nil and seen.root.children[1] == seen.sibling)
    near(vec3.X, kept[1].world_position)
    kept[1] = nil
    collectgarbage()
    assert.is_nil(next(seen))
  end)
end)

describe("a tree", function()
  it("agrees with nodes", function()
    local rng, parents, nodes = tycho.rng(3), { 3, 0, 2, 1, 2, 4, 0 }, {}
    local positions, rotations = tycho.array("vec3", #parents), tycho.array("quat", #parents)
    for i = 1, #parents do
      positions[i], rotations[i] = rng:direction():to_vec3(i), quat.axis_angle(rng:direction():to_vec3(1), 50 * i)
      nodes[i] = node { position = positions[i], rotation = rotations[i] }
    end
    for i, parent in ipairs(parents) do nodes[i].parent = nodes[parent] end
    local tree = tycho.tree(parents):set_all { position = positions, rotation = rotations }
    local into = tycho.array("vec3", 1)
    assert.equal(into, tree:world_positions(into))
    for i, each in ipairs(nodes) do
      near(each.world_matrix, tree:world_matrix(i))
      near(each.world_position, into[i])
    end
  end)

  it("names what is wrong", function()
    raises(function() tycho.tree { 2, 1 } end, "cycle", "node 1")
    raises(function() tycho.tree { 0, 3 } end, "parent of node 2 is 3")
    local tree = tycho.tree { 0 }
    raises(function() tree:get(2) end, "from 1 to 1")
    raises(function() tree:set_all { position = tycho.array("vec3", 2) } end, "2 elements")
    raises(function() tree:set_all { scale = tycho.array("vec3", { vec3(1 / 0) }) } end, "infinity")
  end)

  it("sets no channel when one is refused", function()
    local tree, good, bad = tycho.tree { 0 }, tycho.array("vec3", { vec3(2) }), tycho.array("vec3", { vec3(0 / 0) })
    for _, channels in ipairs {
      { position = good, scale = bad }, { position = bad, scale = good }, { position = good, rotation = good },
    } do
      raises(function() tree:set_all(channels) end, "array")
      assert.equal(mat3x4(), tree:world_matrix(1))
    end
  end)
end)
