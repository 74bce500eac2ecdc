local helpers = require "tests.lua.helpers"
local array, raises = tycho.array, helpers.raises

local function numbers(...) return array("number", { ... }) end

describe("an array", function()
  it("starts as zeros or identities, or from a list", function()
    assert.same({ vec3(), vec3() }, array("vec3", 2):to_table())
    assert.equal(quat.IDENTITY, array("quat", 1):resize(200)[200])
    assert.equal(vec4(1, 2, 3, 4), array("vec4", { vec4(1, 2, 3, 4) })[1])
    assert.equal('array("vec2", 0)', tostring(array("vec2")))
    assert.equal("quat", array("quat").kind)
  end)

  it("refuses a wrong kind, index, value or size", function()
    local a = array("vec2", 3)
    raises(function() array("mat4", 1) end, "mat4")
    raises(function() array("vec2", { vec2(), vec3() }) end, "item 2 is vec3(0, 0, 0), not a vec2")
    raises(function() array("number", -1) end, "-1")
    raises(function() array("vec4", (1 << 26) + 1) end, "at most 67108864 elements")
    raises(function() a:resize(math.maxinteger) end, "at most 67108864 elements")
    for _, index in ipairs { 0, 4, -1, 1.5, math.mininteger } do
      raises(function() return a[index] end, "array_spec.lua", "out of range for an array of 3")
      raises(function() a[index] = vec2() end, "out of range")
      raises(function() a:swap_remove(index) end, "out of range")
    end
    raises(function() a[1] = vec3() end, "an array of vec2 cannot hold vec3(0, 0, 0)")
    raises(function() a:push(vec2(), 5) end, "vec2 expected, got 5")
    raises(function() a:fill(vec2(), 2, 4) end, "got 4")
    raises(function() a:copy_from(a, 2) end, "3 elements do not fit")
    raises(function() a:summ() end, "did you mean 'sum'")
    assert.equal(3, #a)
  end)

  it("iterates with ipairs and pairs", function()
    for _, iterate in ipairs { ipairs, pairs } do
      local seen = {}
      for i, value in iterate(numbers(5, 6, 7)) do seen[i] = value end
      assert.same({ 5, 6, 7 }, seen)
    end
  end)

  it("keeps its elements as it grows, and forgets those that it lost", function()
    local a = array("vec3")
    for i = 1, 1000 do a:push(vec3(i, -i, 0.5)) end
    assert.equal(vec3(500500, -500500, 500), a:sum())
    assert.equal(vec3(1000, -1000, 0.5), a:append(a)[2000])
    assert.equal(vec3(), a:resize(1):resize(2)[2])
  end)

  it("removes, copies and fills in part", function()
    local a = numbers(1, 2, 3, 4, 5)
    assert.equal(2, a:swap_remove(2))
    assert.equal(4, a:pop())
    local copy = a:copy()
    assert.same({ 1, 1, 5 }, a:copy_from(a, 2, 1, 2):to_table())
    assert.same({ 1, 9, 3 }, copy:fill(9, 2, 2):to_table())
    assert.is_nil(a:clear():pop())
  end)

  it("reduces by component", function()
    local a = array("vec2", 100):sequence(vec2(1, 50), vec2(1, -1))
    a[70] = vec2(-3, 80)
    assert.same({ vec2(-3, -49), vec2(100, 80), vec2(49.77, 1.49) }, { a:min(), a:max(), a:mean() })
    assert.equal(0.1 + 0.2 + 0.3, numbers(0.1, 0.2, 0.3):sum())
    assert.same({ 0 }, { numbers():sum(), numbers():min(), numbers():max(), numbers():mean() })
  end)

  it("fills with what the generator would give one by one", function()
    local rng, twin = tycho.rng(3), tycho.rng(3)
    local function check(filled, draw)
      for _, value in ipairs(filled) do assert.equal(draw(), value) end
    end
    check(array("number", 5):random(rng), function() return twin:range(0, 1) end)
    check(array("vec2", 5):random(rng, -1, 2), function() return twin:range(vec2(-1), vec2(2)) end)
    check(array("vec3", 5):random(rng, vec3(), vec3(1, 2, 3)), function() return twin:range(vec3(), vec3(1, 2, 3)) end)
    check(array("quat", 5):random(rng), function() return twin:rotation() end)
    check(array("vec3", 5):random_directions(rng, 2, 4), function() return twin:direction_3d() * twin:range(2, 4) end)
    raises(function() numbers(1):random(rng, 5) end, "upper bound")
    raises(function() numbers(1):random(0, 1) end, "rng expected")
  end)

  it("gathers and scatters, after checking every index", function()
    local source, target = numbers(10, 20, 30), numbers(1, 1)
    assert.same({ 30, 10, 30 }, numbers():gather(source, numbers(3, 1, 3)):to_table())
    assert.same({ 21, 41 }, target:scatter_add(source, numbers(2, 1, 2)):to_table())
    for _, bad in ipairs { 0, 4, 1.5, 0 / 0, math.huge } do
      raises(function() target:gather(source, numbers(1, 2, bad)) end, "index #3")
      raises(function() target:scatter_add(source, numbers(1, 2, bad)) end, "index #3")
    end
    raises(function() target:gather(target, numbers(1)) end, "pass a copy")
    assert.same({ 21, 41 }, target:to_table())
  end)

  it("reads and writes many bodies, all or none", function()
    local world, bodies = tycho.physics.world(), {}
    for i = 1, 3 do bodies[i] = world:add { sphere = 0.1, position = vec3(i, 0, 7), velocity = vec3(0, i, 0) } end
    local p, v = array("vec3"):read_positions(bodies), array("vec3"):read_velocities(bodies)
    tycho.kernel(function(place, speed) return place + speed, -speed end):apply(p, v)
    p:write_positions(bodies)
    v:write_velocities(bodies)
    assert.same({ vec3(3, 3, 7), vec3(0, -3, 0) }, { bodies[3].position, bodies[3].velocity })

    p:fill(vec3(9))[3] = vec3(0 / 0)
    raises(function() p:write_positions(bodies) end, "element 3", "finite")
    raises(function() v:write_velocities { bodies[1] } end, "3 elements for 1 bodies")
    local wall = world:add { box = vec3(1), kind = "fixed" }
    raises(function() v:fill(vec3.X):write_velocities { bodies[1], bodies[2], wall } end, "body #3 is fixed")
    bodies[2]:remove()
    raises(function() v:write_velocities(bodies) end, "body #2 has been removed")
    raises(function() v:read_positions(bodies) end, "body #2 has been removed")
    assert.same({ vec3(1, 1, 7), vec3(0, -1, 0), vec3.X }, { bodies[1].position, bodies[1].velocity, v[1] })
  end)
end)
