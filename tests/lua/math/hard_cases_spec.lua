-- The input on which math libraries tend to go wrong.
local helpers = require "tests.lua.helpers"
local samples = require "tests.lua.math.samples"
local near, raises, times, same_turn = helpers.near, helpers.raises, samples.times, samples.assert_same_turn
local angle = tycho.angle

local function each_scale(fn)
  for exponent = -300, 300 do fn(10.0 ^ exponent) end
end

local AXES = { vec3.X, vec3.Y, vec3.Z, -vec3.X, -vec3.Y, -vec3.Z }

local function each_direction(fn)
  for _, axis in ipairs(AXES) do fn(axis) end
  times(200, function() fn(samples.direction()) end)
end

describe("vectors", function()
  it("have exact angles when parallel, and accurate ones when nearly so", function()
    assert.same({ 0, 180 }, { vec3(-1, -1, 1):angle_to(vec3(-1, -1, 1)), vec3(-1, -1, 1):angle_to(vec3(1, 1, -1)) })
    each_direction(function(v) assert.same({ 0, 180 }, { v:angle_to(v), v:angle_to(-v) }) end)
    near(5.7296e-8, vec3.X:angle_to(vec3(1, 1e-9, 0)), 1e-12)
    near(5.7296e-8, vec2.X:angle_to(vec2(1, -1e-9)), 1e-12)
    assert.same({ 180, 180 }, { vec2.X:signed_angle_to(-vec2.X), vec3.X:signed_angle_to(-vec3.X, vec3.Z) })
  end)

  it("keep their direction at any size", function()
    each_scale(function(s)
      near(vec3(0.6, 0.8, 0), vec3(3 * s, 4 * s, 0):normalize(), 1e-15)
      near(vec2(0.6, 0.8), vec2(3 * s, 4 * s):normalize(), 1e-15)
      near(vec4(0.5), vec4(s):normalize(), 1e-15)
      near(5, vec3(3 * s, 0, 4 * s):length() / s, 1e-14)
      near(45, vec3(s, 0, 0):angle_to(vec3(s, s, 0)))
      near(-45, vec3(s, s, 0):signed_angle_to(vec3(s, 0, s), vec3(0, 0, s)))
      near(vec2(0, 1), vec2.X:reflect(vec2(-s, s)))
      near(vec2(3, 0), vec2(3 * s, 4 * s):project(vec2.X) / s)
      near(vec2(3, 0), vec2(3, 4):project(vec2(s, 0)))
    end)
  end)

  it("give zero, not NaN, for a zero direction", function()
    local v, zero = vec3(1, 2, 3), vec3()
    assert.same({ 0, 0, 0 }, { v:angle_to(zero), v:signed_angle_to(v, zero), v:scalar_project(zero) })
    assert.same({ zero, v, v, v }, { v:project(zero), v:reject(zero), v:reflect(zero), v:move_towards(v, 1) })
    assert.equal(zero, zero:clamp_length(0))
  end)
end)

describe("quaternions", function()
  it("blend equal, nearly equal and negated rotations", function()
    times(100, function()
      local q, t = samples.quat(), samples.number(-1, 2)
      near(q, q:slerp(q, t), 1e-14)
      near(q, q:slerp(-q, t), 1e-14)
      near(q, q:nlerp(-q, t), 1e-14)
      local gap = 10 ^ samples.number(-16, 0)
      near(gap * math.abs(t), q:angle_to(q:slerp(q * quat.axis_angle(vec3.X, gap), t)), 1e-12)
    end)
  end)

  it("blend the short way", function()
    local from, to = quat.axis_angle(vec3.Z, 10), quat.axis_angle(vec3.Z, 350)
    near(quat.IDENTITY, from:slerp(to, 0.5))
    near(quat.IDENTITY, from:nlerp(to, 0.5))
    near(quat.IDENTITY, from:rotate_towards(to, 10))
    near(quat.IDENTITY, tycho.lerp(from, to, 0.5))
  end)

  it("turn to opposite and nearly opposite directions", function()
    each_direction(function(v)
      near(180, select(2, quat.from_to(v, -3 * v):to_axis_angle()))
      near(-v, quat.from_to(v, -3 * v) * v, 1e-14)
      for exponent = 2, 17, 3 do
        local to = vec3(0.3, -0.5, 0.8) * 10 ^ -exponent - v
        near(to:normalize(), quat.from_to(v, to) * v, 1e-14)
      end
    end)
  end)

  it("look along the up axis, as views do", function()
    each_direction(function(up)
      for _, forward in ipairs { up, -up, up + vec3(1e-15, -1e-15, 0), up + vec3(0, 1e-9, 1e-9) } do
        near(forward:normalize(), quat.look(forward * 7, up) * vec3.Y, 1e-14)
        local turn = mat4.view(vec3(), forward * 7, up):to_mat3()
        near(mat3.IDENTITY, turn * turn:transpose(), 1e-14)
        near(1, turn:determinant(), 1e-14)
        near(-vec3.Z, turn * forward:normalize(), 1e-14)
      end
    end)
  end)

  it("give Euler angles at and near the poles, in each order", function()
    for _, order in ipairs(samples.ORDERS) do
      times(20, function()
        for _, tilt in ipairs { 90, -90, 90 - 1e-13, 90 - 1e-10, -90 + 1e-6, 89.99 } do
          local given = { x = samples.angle(), y = samples.angle(), z = samples.angle() }
          given[order:sub(2, 2)] = tilt
          for _, kind in ipairs { quat, mat3 } do
            local turn = kind.euler(given.x, given.y, given.z, order)
            local found = vec3(turn:to_euler(order))
            same_turn(turn, quat.euler(found.x, found.y, found.z, order))
            if math.abs(tilt) == 90 then assert.same({ 0, tilt }, { found[order:sub(1, 2)]:unpack() }) end
          end
        end
      end)
    end
  end)

  it("come from matrices of half turns", function()
    local q = quat.from_matrix(mat3.from_rows { -1, 0, 0, 0, 0, -1, 0, -1, 0 })
    assert.is_true(q:same_rotation(quat(0, 0, 0.7071, -0.7071)))
    each_direction(function(axis) same_turn(quat(0, axis:unpack()), quat.from_matrix(mat4.axis_angle(axis, 180))) end)
  end)

  it("have a unit axis when there is no turn", function()
    for _, w in ipairs { 1, -1, 1.0000001, 0 } do
      local axis, degrees = quat(w, 0, 0, 0):to_axis_angle()
      assert.same({ 1, 0 }, { axis:length(), degrees })
    end
  end)

  it("rotate without scaling at any length", function()
    local q, v = quat.euler(10, 20, 30), vec3(1, 2, 3)
    each_scale(function(s)
      near(q * v, (q * s) * v, 1e-14)
      near(q * v, q * (v * s) / s, 1e-14)
      near(q:to_mat3(), (q * s):to_mat3(), 1e-14)
      near(quat.IDENTITY, (q * s) * (q * s):inverse(), 1e-14)
      near(vec3(10, 20, 30), vec3((q * s):to_euler()))
    end)
  end)
end)

describe("matrices", function()
  it("decompose mirrors and flattenings into parts that give them again", function()
    for _, matrix in ipairs { mat3x4, mat4 } do
      for signs = 0, 26 do
        local scale = vec3(signs % 3 - 1, signs // 3 % 3 - 1, signs // 9 - 1)
        for _, m in ipairs { matrix.scaling(scale), matrix.trs(vec3(1, 2, 3), quat.euler(10, 20, 30), scale * 2) } do
          near(m, matrix.trs(m:decompose()), 1e-14)
          local found = select(3, m:decompose())
          assert.is_true(found.y >= 0 and found.z >= 0)
        end
      end
    end
  end)

  it("invert at any scale", function()
    local turn, lens = quat.euler(10, 20, 30), mat4.perspective(60, 1.5, 0.1, 100)
    for _, matrix in ipairs(samples.MATRICES) do
      near(matrix.scaling(100), matrix.scaling(0.01):inverse())
      each_scale(function(s)
        local m = matrix.scaling(s) * matrix.rotation(turn)
        near(matrix.IDENTITY, m * m:inverse(), 1e-14)
      end)
    end
    each_scale(function(s) near(mat4.IDENTITY, (mat4.scaling(s) * lens):inverse() * (mat4.scaling(s) * lens)) end)
  end)

  it("are singular at any scale when only rounding says otherwise", function()
    local flat = mat3.from_rows { 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9 }
    raises(function() return flat:inverse() end, "singular")
    each_scale(function(s)
      local m = mat3.scaling(s) * flat
      assert.same({}, { m:try_inverse(), m:to_mat3x4():try_inverse(), (m:to_mat4():try_inverse()) })
    end)
    times(200, function()
      local m = mat4.rotation(samples.quat()) * mat4.scaling(vec3(2, 0, 3)) * mat4.rotation(samples.quat())
      assert.is_nil(m:try_inverse())
      assert.is_nil((mat4.perspective(60, 1, 1, 10) * m):try_inverse())
    end)
  end)

  it("have no inverse that is not finite", function()
    for _, matrix in ipairs(samples.MATRICES) do
      for _, s in ipairs { 0, 0 / 0, math.huge, 1e-310 } do assert.is_nil(matrix.scaling(s):try_inverse()) end
    end
    assert.is_nil((mat4.scaling(1e-310) * mat4.perspective(60, 1, 1, 10)):try_inverse())
  end)
end)

describe("numbers", function()
  it("wrap exactly when huge or tiny", function()
    assert.same({ -80, 280, 20 }, { angle.wrap(1e20), angle.wrap360(1e20), angle.delta(350, 10) })
    each_scale(function(s)
      assert.is_true(angle.wrap360(-s) >= 0 and angle.wrap360(-s) < 360 and math.abs(angle.wrap(s)) <= 180)
      assert.is_true(tycho.compass.heading(vec2(-s, 1)) < 360)
    end)
  end)

  it("have exact sines at every quarter turn", function()
    for _, first in ipairs { 0, -3600, 360 * 2 ^ 40 } do
      for quarter, sine in ipairs { 1, 0, -1, 0 } do
        assert.same({ sine, sine }, { angle.sin(first + 90 * quarter), angle.cos(first + 90 * quarter - 90) })
      end
    end
    assert.same({ 90, 0, 180 }, { angle.asin(1 + 1e-15), angle.acos(1 + 1e-15), angle.acos(-1 - 1e-15) })
  end)

  it("blend to exactly their ends", function()
    assert.same({ 0.1, 0.1 }, { tycho.lerp(0.7, 0.1, 1), tycho.lerp(0.1, 0.1, 0.18) })
    assert.equal(0, tycho.lerp(-1e308, 1e308, 0.5))
    times(500, function()
      local a, b = samples.vec3(), samples.vec3()
      assert.same({ a, b, a }, { a:lerp(b, 0), a:lerp(b, 1), a:lerp(a, samples.number(-2, 2)) })
    end)
  end)
end)
