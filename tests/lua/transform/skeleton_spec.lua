local tycho = require "tycho"
local helpers = require "tests.lua.helpers"
local near, raises = helpers.near, helpers.raises
local vec2, vec3, vec4, quat = tycho.vec2, tycho.vec3, tycho.vec4, tycho.quat

local function about_z(degrees) return quat.axis_angle(vec3.Z, degrees) end

local function make_arm()
  return tycho.skeleton {
    { name = "hand", parent = "lower", position = vec3.X },
    { name = "upper" },
    { name = "lower", parent = 2, position = vec3.X },
  }
end

local arm = make_arm()
local function swing(bone, degrees)
  local keys = { { 0, quat.IDENTITY }, { 2, about_z(degrees) } }
  return arm:clip { name = "swing", tracks = { [bone] = { rotation = keys } } }
end

describe("a skeleton", function()
  it("has inverse bind matrices", function()
    local skeleton = tycho.skeleton { { name = "root", position = vec3(0, 0, 2), rotation = about_z(90) } }
    near(vec3(2, -1, 1), skeleton:offset_matrix(1) * vec3(1, 2, 3))
    assert.equal(skeleton:offset_matrix(1), skeleton:offset_matrix "root")
    near(vec3(-1, 2, 3), arm:offset_matrix "hand" * vec3(1, 2, 3))
    local given = tycho.mat3x4.translation(vec3.Y)
    assert.equal(given, tycho.skeleton { { offset_matrix = given } }:offset_matrix(1))
  end)

  it("describes its bones", function()
    local expected = { name = "hand", parent = 3, position = vec3.X, rotation = quat.IDENTITY, scale = vec3.ONE }
    assert.same(expected, arm:bone(1))
    assert.same({ 3, 2 }, { #arm, arm:find "upper", arm:find "tail" })
  end)

  it("names what is wrong", function()
    raises(function() tycho.skeleton { { name = "a", parent = "b" }, { name = "b", parent = "a" } } end, "cycle", '"a"')
    raises(function() tycho.skeleton { { name = "a" }, { name = "a" } } end, "two bones are named 'a'")
    raises(function() tycho.skeleton { { parent = 7 } } end, "bone 7 is out of range")
    raises(function() tycho.skeleton { name = "a" } end, "list")
    raises(function() arm:offset_matrix(0) end, "bone 0 is out of range", "1 to 3")
    raises(function() arm:offset_matrix "hnad" end, "did you mean 'hand'")
    raises(function() arm:pose():world_matrix() end, "name or index expected")
    raises(function() tycho.skeleton { { scale = 0 } }:offset_matrix(1) end, "scaled to nothing")
  end)
end)

describe("a clip", function()
  it("slerps, loops, and may hold its end", function()
    local clip = swing("upper", 120)
    assert.same({ "swing", 2 }, { clip.name, clip.duration })
    near(vec3(math.sqrt(3), 1, 0), clip:sample(0.5):world_position "hand")
    near(vec3(0, 2, 0), clip:sample(-0.5):world_position "hand")
    near(about_z(120), (select(2, clip:sample(2):get "upper")))
    near(about_z(120), (select(2, clip:sample(2.5, { loop = false }):get "upper")))
  end)

  it("steps, and may last beyond its keys", function()
    local keys = { { 0, vec3.X }, { 1, vec3.Y } }
    local clip = arm:clip { duration = 2, interpolation = "step", tracks = { upper = { position = keys } } }
    for time, expected in pairs { [0.9] = vec3.X, [1.9] = vec3.Y, [2.1] = vec3.X } do
      assert.equal(expected, (clip:sample(time):get "upper"))
    end
  end)

  it("puts the bones that it does not move at rest", function()
    local pose = swing("upper", 90):sample(2)
    near(vec3(1, 1, 0), pose:sample(swing("lower", 90), 2):world_position "hand")
  end)

  it("goes to another skeleton by the names of its bones", function()
    local long = tycho.skeleton { { name = "lower" }, { name = "hand", parent = 1, position = vec3(5, 0, 0) } }
    raises(function() long:pose():sample(swing("lower", 90), 2) end, "another skeleton", "adopt")
    near(vec3(0, 5, 0), long:adopt(swing("lower", 90)):sample(2):world_position "hand")
    raises(function() long:adopt(swing("upper", 90)) end, "no bone")
  end)

  it("keeps its skeleton alive", function()
    local clip = make_arm():adopt(swing("lower", 90))
    collectgarbage()
    near(vec3(1, 1, 0), clip:sample(2):world_position "hand")
  end)

  it("names what is wrong", function()
    local function track(channels) return function() arm:clip { tracks = { hand = channels } } end end
    raises(track { scale = { { 1, 1 }, { 0, 2 } } }, 'scale of bone "hand"', "back in time")
    raises(track { scale = {} }, "no keys")
    raises(track { scale = { { 0 / 0, 1 } } }, "not finite")
    raises(track { rotation = { quat.IDENTITY } }, "key 1 of hand.rotation")
    raises(track { rotation = { { 0, vec3.X } } }, "hand.rotation[1]", "quat expected")
    raises(track { rotaton = {} }, "did you mean 'rotation'")
    local keys = { scale = { { 0, 1 } } }
    raises(function() arm:clip { tracks = { keys, hand = keys } } end, "given twice")
    raises(function() arm:clip { tracks = { [4] = keys } } end, "out of range")
  end)
end)

describe("a pose", function()
  local function turned(degrees)
    return arm:pose():set(2, { rotation = about_z(degrees) }):set(3, { scale = degrees })
  end

  it("blends by slerp, and leaves the other alone", function()
    local other = turned(170)
    local pose = turned(10):blend(other, 0.25)
    near(about_z(50), (select(2, pose:get "upper")))
    near(vec3(50), select(3, pose:get "lower"))
    assert.equal(turned(170):world_matrix "hand", other:world_matrix "hand")
    assert.equal(other:world_matrix "hand", pose:copy():blend(other, 7):world_matrix "hand")
    near(about_z(50), (select(2, pose:get "upper")))
  end)

  it("blends one branch", function()
    local pose = turned(10):blend(turned(170):set("hand", { position = vec3(3, 0, 0) }), 0.5, "lower")
    near(about_z(10), (select(2, pose:get "upper")))
    near(vec3(90), select(3, pose:get "lower"))
    near(vec3(2, 0, 0), (pose:get "hand"))
  end)

  it("refuses a pose of another skeleton", function()
    raises(function() arm:pose():blend(make_arm():pose(), 0.5) end, "different skeletons")
  end)
end)

describe("a skin", function()
  -- The upper bone keeps (2, 0, 0) where it is, and the lower one swings it about (1, 0, 0) to (1, 1, 0).
  it("moves a vertex as worked out by hand", function()
    local skin = arm:skin {
      positions = tycho.array("vec3", { vec3(2, 0, 0), vec3(2, 0, 0) }),
      normals = { vec3(2, 0, 0), vec3.ZERO },
      bones = { vec4(2, 3, 0, 0), vec4(0, 0, 0, 3) },
      weights = { vec4(1, 3, 0, 0), vec4.W },
    }
    local positions, normals = skin:apply(swing("lower", 90):sample(2))
    near(vec3(1.25, 0.75, 0), positions[1], 1e-6)
    near(vec3(1, 3, 0) / math.sqrt(10), normals[1], 1e-6)
    near(vec3(1, 1, 0), positions[2], 1e-6)
    assert.equal(vec3.ZERO, normals[2])

    assert.equal(positions, (skin:apply(arm:pose(), positions, normals)))
    near(vec3(2, 0, 0), positions[1], 1e-6)
    raises(function() skin:apply(arm:pose(), positions, positions) end, "an array each")
    raises(function() skin:apply(make_arm():pose()) end, "different skeletons")
  end)

  it("names what is wrong", function()
    local function skin(bones, weights)
      return function() arm:skin { positions = { vec3.X }, bones = bones, weights = weights } end
    end
    for _, bone in ipairs { 0, 4, 1.5, 0 / 0, 1e300 } do raises(skin { bone }, "vertex 1", "out of range", "1 to 3") end
    raises(skin { 1, 1 }, "2 bones for 1 positions")
    raises(skin { vec2(1, 2) }, "need weights")
    raises(skin({ vec2(1, 2) }, { vec2.ZERO }), "no weight")
    raises(skin({ vec2(1, 2) }, { vec2(2, -1) }), "negative")
    raises(skin(), "needs positions and bones")
  end)
end)

describe("one node of a large tree", function()
  it("has the same bits, read alone after a change, as when all are brought up to date", function()
    local rng, parents = tycho.rng(5), {}
    for i = 1, 2001 do parents[i] = i > 1900 and i - 1 or i // 2 end
    local tree = tycho.tree(parents)
    for _ = 1, 300 do
      local node = rng:random(#parents)
      tree:set(node >> rng:random(0, 3) | 1, { position = rng:direction_3d(), rotation = rng:rotation(), scale = 1.1 })
      local whole = tree:copy()
      whole:world_positions()
      assert.equal(whole:world_matrix(node), tree:world_matrix(node))
    end
  end)
end)
