-- What must hold for any input.
local near = require("tests.lua.helpers").near
local samples = require "tests.lua.math.samples"
local angle, compass, y_up = tycho.angle, tycho.compass, tycho.y_up
local same_turn = samples.assert_same_turn

local function always(name, fn)
  it(name, function() samples.times(200, fn) end)
end

describe("any vector", function()
  for _, kind in ipairs { "vec2", "vec3" } do
    always(kind .. " splits along a normal and across it", function()
      local v, normal = samples[kind](), samples[kind]()
      near(v, v:project(normal) + v:reject(normal))
      near(0, v:reject(normal):dot(normal))
      near(v:length() * angle.cos(v:angle_to(normal)), v:scalar_project(normal))
      near(v:reject(normal) - v:project(normal), v:reflect(normal))
    end)
  end

  for _, kind in ipairs { "vec2", "vec3", "vec4" } do
    always(kind .. " never passes a limit or a target", function()
      local a, b, step = samples[kind](), samples[kind](), samples.number(0, 25)
      near(math.max(a:distance(b) - step, 0), a:move_towards(b, step):distance(b))
      near(a:normalize() * math.min(a:length(), step), a:clamp_length(step))
      near(a:distance(b) ^ 2, a:distance_squared(b))
      assert.equal(a + b * step, a:add_scaled(b, step))
    end)

    always(kind .. " rounds and limits each component", function()
      local a, b = samples[kind](), samples[kind]()
      for i, x in ipairs { a:unpack() } do
        local name, y = ("xyzw"):sub(i, i), select(i, b:unpack())
        assert.same({ math.floor(x), math.ceil(x), math.floor(x + 0.5), math.abs(x), math.min(x, y), math.max(x, y) },
          { a:floor()[name], a:ceil()[name], a:round()[name], a:abs()[name], a:min(b)[name], a:max(b)[name] })
        near(a + tycho[kind][name:upper()] * (7 - x), a["with_" .. name](a, 7))
        assert.equal(math.min(math.max(x, -3), 4), a:clamp(-3, 4)[name])
      end
    end)
  end

  always("turns by the signed angle", function()
    local v, degrees, centre = samples.vec2(), samples.angle(), samples.vec2()
    near(angle.wrap(degrees), v:signed_angle_to(v:rotate(degrees)))
    near(centre + (quat.axis_angle(vec3.Z, degrees) * (v - centre):to_vec3()).xy, v:rotate(degrees, centre))
    near(v:normalize(), vec2.from_angle(v:angle()))
    local u, axis = samples.vec3(), samples.vec3()
    near(angle.wrap(degrees), u:signed_angle_to(quat.axis_angle(axis, degrees) * u, axis))
  end)
end)

describe("any cell", function()
  always("does Lua's integer arithmetic", function()
    local edges = { math.mininteger, math.maxinteger, -1, 1, samples.whole(2, 99), samples.whole(-99, -2) }
    local a, b = edges[samples.whole(1, 6)], edges[samples.whole(1, 6)]
    for _, kind in ipairs { ivec2, ivec3 } do
      local A, B = kind(a), kind(b)
      assert.same({ kind(a + b), kind(a - b), kind(a * b), kind(a // b), kind(a % b), kind(-a) },
        { A + B, A - b, a * B, A // B, A % b, -A })
    end
  end)
end)

describe("any rotation", function()
  always("is the same as a quaternion, a matrix, an axis and Euler angles", function()
    local q = samples.quat()
    same_turn(q, quat.axis_angle(q:to_axis_angle()))
    for _, matrix in ipairs(samples.MATRICES) do
      local m = matrix.rotation(q)
      same_turn(q, m)
      same_turn(q, quat.from_matrix(m * matrix.scaling(samples.scale())))
      same_turn(q, matrix.axis_angle(m:to_axis_angle()))
    end
    for _, order in ipairs(samples.ORDERS) do
      local angles, steps = vec3(q:to_euler(order)), quat.IDENTITY
      for axis in order:gmatch "." do steps = quat.axis_angle(vec3[axis:upper()], angles[axis]) * steps end
      same_turn(q, steps)
      same_turn(q, quat.euler(angles.x, angles.y, angles.z, order))
    end
    assert.equal(vec3(q:to_euler "yxz"), vec3(q:to_euler()))
  end)

  always("blends at an even speed", function()
    local a, b, t = samples.quat(), samples.quat(), samples.number(0, 1)
    local gap = a:angle_to(b)
    near(select(2, (a:inverse() * b):to_axis_angle()), gap)
    near(gap * t, a:angle_to(a:slerp(b, t)))
    near(gap * (1 - t), b:angle_to(a:slerp(b, t)))
    near(gap, a:angle_to(a:nlerp(b, t)) + b:angle_to(a:nlerp(b, t)))
    near(math.max(gap - 120, 0), a:rotate_towards(b, 120):angle_to(b))
  end)

  always("is a twist and then a swing", function()
    local q, axis = samples.quat(), samples.vec3()
    local swing, twist = q:swing_twist(axis)
    same_turn(q, swing * twist)
    near(axis, twist * axis)
    same_turn(quat.from_to(axis, q * axis), swing)
  end)

  always("looks with its head up", function()
    local direction, up = samples.vec3(), samples.vec3()
    near(direction:normalize(), quat.look(direction, up) * vec3.Y)
    near(up:reject(direction):normalize(), quat.look(direction, up) * vec3.Z)
  end)

  always("is a facing, a pitch and a roll", function()
    local yaw, pitch, roll = samples.number(0, 360), samples.number(-89, 89), samples.number(1, 179)
    local level, forward = compass.orientation(yaw, pitch), compass.forward(yaw, pitch)
    near(forward, level * vec3.Y)
    near(compass.right(yaw), level * vec3.X)
    near(compass.up(yaw, pitch), level * vec3.Z)
    same_turn(level, quat.look(forward))
    near(vec2(yaw, pitch), vec2(compass.heading(forward), compass.elevation(vec3(), forward)))
    near(vec3(yaw, pitch, roll), vec3(compass.angles(compass.orientation(yaw, pitch, roll))))
    assert.is_true((compass.orientation(yaw, pitch, roll) * vec3.X).z < 0)
  end)

  always("carries over from a y-up engine", function()
    local q, v, yaw = samples.quat(), samples.vec3(), samples.angle()
    near(y_up.to_world(q * v), y_up.to_world(q) * y_up.to_world(v))
    assert.same({ q, v }, { y_up.from_world(y_up.to_world(q)), y_up.from_world(y_up.to_world(v)) })
    same_turn(compass.orientation(yaw, -20), y_up.to_world(y_up.euler(20, yaw, 0)))
  end)
end)

describe("any matrix", function()
  always("inverts, decomposes and converts", function()
    local position, rotation, scale, v = samples.vec3(), samples.quat(), samples.scale(), samples.vec3()
    for _, matrix in ipairs { mat3x4, mat4 } do
      local m = matrix.trs(position, rotation, scale)
      near(position + rotation * (scale * v), m * v)
      near(rotation * (scale * v), m:transform_direction(v))
      near(v, m:inverse() * (m * v))
      near(scale.x * scale.y * scale.z, m:determinant())
      near(scale, select(3, m:decompose()))
      assert.same({ m, m }, { matrix.from_rows(m:to_rows()), matrix.from_columns(m:to_columns()) })
      near(m * (m * v), m:to_mat3x4() * m:to_mat4() * v)
    end
  end)

  always("multiplies rows as its transpose does columns", function()
    local cells = {}
    for i = 1, 16 do cells[i] = samples.number(-5, 5) end
    local m, v, u = mat4.from_rows(cells), samples.vec3(), samples.vec4()
    assert.same({ m * v, m * u }, { v * m:transpose(), u * m:transpose() })
    assert.equal(m:to_mat3() * v, v * m:to_mat3():transpose())
    assert.same(cells, m:transpose():to_columns())
    assert.equal(cells[7], m:get(2, 3))
  end)
end)

describe("any number", function()
  always("has the trigonometry of Lua's math", function()
    local degrees, x = samples.angle(), samples.number(-1, 1)
    near(math.sin(math.rad(degrees)), angle.sin(degrees), 4e-15)
    near(math.cos(math.rad(degrees)), angle.cos(degrees), 4e-15)
    near(1, angle.tan(degrees) / math.tan(math.rad(degrees)))
    near(vec2(x), vec2(angle.sin(angle.asin(x)), angle.cos(angle.acos(x))))
  end)

  always("turns the short way", function()
    local from, to, t = samples.angle(), samples.angle(), samples.number(0, 1)
    local gap = vec2.from_angle(from):signed_angle_to(vec2.from_angle(to))
    near(gap, angle.delta(from, to))
    near(gap * t, angle.delta(from, angle.lerp(from, to, t)))
    near(math.max(math.abs(gap) - 90, 0), math.abs(angle.delta(angle.move_towards(from, to, 90), to)))
  end)

  always("damps alike at any frame rate", function()
    local from, to, rate = samples.vec3(), samples.vec3(), samples.number(0, 10)
    local stepped = from
    for _ = 1, 7 do stepped = tycho.damp(stepped, to, rate, 1 / 7) end
    near(to + (from - to) * math.exp(-rate), stepped)
  end)

  always("maps between ranges and back", function()
    local a, b, t = samples.number(-9, -1), samples.number(1, 9), samples.number(-1, 2)
    near(t, tycho.inverse_lerp(b, a, tycho.lerp(b, a, t)))
    near(10 - 5 * t, tycho.remap(tycho.lerp(a, b, t), a, b, 10, 5))
    near(1, tycho.smoothstep(a, b, t) + tycho.smoothstep(b, a, t))
  end)
end)

describe("noise", function()
  it("is smooth, centred and varied, on whole numbers too", function()
    local sum, squares = 0, 0
    samples.times(2000, function()
      local at = (samples.vec3() * 100):floor()
      local value = tycho.noise(at:unpack())
      assert.is_true(math.abs(value) <= 1)
      for _, point in ipairs { at, at + samples.vec3() } do
        near(tycho.noise(point), tycho.noise(point - samples.direction() * 1e-4), 4e-4)
      end
      sum, squares = sum + value, squares + value * value
    end)
    near(0, sum / 2000, 0.03)
    near(0.3, math.sqrt(squares / 2000), 0.1)
  end)
end)
