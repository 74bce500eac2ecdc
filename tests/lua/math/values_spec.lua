local helpers = require "tests.lua.helpers"
local near, raises = helpers.near, helpers.raises

describe("a math value", function()
  it("holds doubles, with fields and swizzles", function()
    local v = vec4(0.1, 2, 3, 4)
    assert.same({ 0.1, 2, 3, 4 }, { v.x, v.y, v.z, v.w })
    assert.same({ vec2(0.1, 3), vec3(4, 3, 2), vec4(2), ivec2(3, 1) }, { v.xz, v.wzy, v.xy.yyyy, ivec3(1, 2, 3).zx })
    local q = quat(1, 2, 3, 4)
    assert.same({ 1, 2, 3, 4 }, { q.w, q.x, q.y, q.z })
    assert.same({ "float", "integer" }, { math.type(vec2(1).x), math.type(ivec2(1.0).x) })
  end)

  it("has constants and short constructors", function()
    assert.same({ vec3(0, 0, 0), vec3(2, 2, 2), vec4(0, 0, 0, 1) }, { vec3(), vec3(2), vec4.W })
    assert.same({ vec2(1, 1), ivec3(0, 0, 1), quat(1, 0, 0, 0) }, { vec2.ONE, ivec3.Z, quat.IDENTITY })
    for _, matrix in ipairs { mat3, mat3x4, mat4 } do assert.equal(matrix.scaling(1), matrix.IDENTITY) end
  end)

  it("equals exactly, and only its own type", function()
    assert.is_true(vec2(0, 1) == vec2(-0.0, 1))
    for _, other in ipairs { vec2(0.1 + 0.2, 0), vec3(0.3, 0, 0), 0.3, {}, io.stdout } do
      assert.is_false(vec2(0.3, 0) == other)
    end
    assert.is_false(vec2(1, 2) == ivec2(1, 2) or vec2(0 / 0) == vec2(0 / 0) or vec4.X == quat.IDENTITY)
  end)

  it("reads as the code that makes it", function()
    assert.equal("at vec3(1, 2.5, 0)!", "at " .. vec3(1, 2.5, -0.0) .. "!")
    for _, value in ipairs { vec4(1, -2, 1e-9, 4), ivec2(1, -2), quat(1, 2, 3, 4), mat3(), mat4.translation(vec3.Y) } do
      assert.equal(value, load("return " .. tostring(value))())
    end
  end)

  it("rounds down to cells, or says that it cannot", function()
    assert.same({ ivec2(-1, 1), ivec3(-1, 1, 0) }, { vec3(-0.5, 1.9, 7):to_ivec2(), vec2(-0.5, 1.9):to_ivec3() })
    for _, x in ipairs { 0 / 0, math.huge, 2.0 ^ 63 } do raises(function() vec2(x):to_ivec2() end, "does not fit") end
    raises(function() return ivec2(1) // ivec2(1, 0) end, "division by zero")
    raises(function() return ivec2(1) % 0 end, "division by zero")
  end)
end)

describe("a grid", function()
  it("is keyed by value, and counts its cells", function()
    local grid = tycho.grid()
    grid[ivec2(3, 4)], grid[ivec3(3, 4, 0)], grid[ivec2(4, 3)] = "flat", "deep", false
    assert.same({ "flat", "deep", false, 3 }, { grid[ivec2(3, 4)], grid[ivec3(3, 4, 0)], grid[ivec2(4, 3)], #grid })
    grid[ivec2(3, 4)], grid[ivec2(9, 9)] = nil, nil
    assert.same({ nil, 2 }, { grid[ivec2(3, 4)], #grid })
    raises(function() grid[vec2(3, 4)] = 1 end, "ivec2", "vec2(3, 4)")
    raises(function() return grid.x end, "grid")
  end)

  it("is walked row by row, and may change on the way", function()
    local grid, seen = tycho.grid(), {}
    for _, cell in ipairs { ivec2(1, 1), ivec2(5, -1), ivec2(-2, 1), ivec2(0, 0) } do grid[cell] = true end
    for cell in pairs(grid) do
      seen[#seen + 1] = cell
      grid[ivec2(0, 0)], grid[cell + 100] = nil, true
    end
    assert.same({ ivec2(5, -1), ivec2(-2, 1), ivec2(1, 1) }, seen)
  end)
end)

describe("a generator", function()
  it("gives SplitMix64's published numbers", function()
    local rng = tycho.rng()
    rng.state = 1234567
    assert.equal(6457827717110365317, rng:random(math.mininteger, math.maxinteger) ~ math.mininteger)
    assert.equal(3203168211198807973, rng:random(math.mininteger, math.maxinteger) ~ math.mininteger)
  end)

  it("repeats for a seed, apart from all others", function()
    local a, b = tycho.rng "cave", tycho.rng "cave"
    local first = a()
    math.random()
    assert.equal(first, b:random())
    assert.equal(a:copy():random(), a:random())
    assert.not_equal(tycho.rng(1)(), tycho.rng(2)())
  end)

  it("is even over whole numbers, orders and directions", function()
    local rng, counts, sum, kinds = tycho.rng(7), {}, vec3(), 0
    for _ = 1, 6000 do
      for _, key in ipairs { rng:random(6), table.concat(rng:shuffle { 1, 2, 3 }) } do
        counts[key] = (counts[key] or 0) + 1
      end
      sum = sum + rng:direction_3d():abs() + (rng:rotation() * vec3.X):abs()
    end
    for _, count in pairs(counts) do
      near(1000, count, 120)
      kinds = kinds + 1
    end
    assert.equal(12, kinds)
    near(vec3(0.5), sum / 12000, 0.015)
    raises(function() rng:random(5, 4) end, "random")
  end)
end)
