-- Results worked out by hand.
local near = require("tests.lua.helpers").near
local angle, compass, geom, y_up = tycho.angle, tycho.compass, tycho.geom, tycho.y_up
local X, Y, Z, v = vec3.X, vec3.Y, vec3.Z, vec3(1, 2, 3)

describe("vectors", function()
  local a, b = vec3(1, 2, 0), vec3(4, 6, 0)

  it("add, subtract and scale", function()
    assert.same({ vec3(5, 8, 0), vec3(3, 4, 0), vec3(2, 4, 0), vec3(2, 3, 0) }, { a + b, b - a, a * 2, b / 2 })
    assert.same({ vec3(2, 4, 0), vec3(4, 12, 0), vec3(6, 3, 2), vec3(0, -1, -2) }, { 2 * a, a * b, 6 / v, 1 - v })
    assert.same({ vec4(2, 3, 4, 5), vec2(-1, 2) }, { vec4(1, 2, 3, 4) + 1, -vec2(1, -2) })
  end)

  it("have lengths and distances", function()
    assert.same({ 5, vec3(0.6, 0.8, 0), 5 }, { a:distance(b), (b - a):normalize(), vec3(3, 0, 4):length() })
    assert.equal(vec3(), vec3():normalize())
  end)

  it("tell the angle by the sign of the dot product", function()
    assert.equal(0, X:dot(Y))
    assert.is_true(X:dot(vec3(1, 5, 0)) > 0 and X:dot(vec3(-1, 5, 0)) < 0)
    assert.same({ 14, 3 }, { v:dot(v), vec2(3, 4):scalar_project(vec2.X) })
  end)

  it("cross to a normal, or to zero when collinear", function()
    assert.same({ vec3(-3, 6, -3), vec3(3, -6, 3) }, { v:cross(vec3(4, 5, 6)), vec3(4, 5, 6):cross(v) })
    assert.same({ vec3(), true, false }, { v:cross(v * 2), geom.collinear(v, v * 2), geom.collinear(v, X) })
    assert.equal(Z, geom.triangle_normal(vec3(), 2 * X, 3 * Y))
  end)

  it("reflect off a normal of any length", function()
    assert.equal(vec2(1, 1), vec2(1, -1):reflect(vec2(0, 1)))
    assert.equal(vec2(0, 1), vec2(1, 0):reflect(vec2(-1, 1)))
    assert.equal(vec2(100, -100), vec2(100, 100):reflect(vec2(0, -5)))
  end)

  it("have perpendiculars", function()
    assert.same({ vec2(0, 1), vec2(0, -1), 15 }, { vec2.X:perp(), vec2.X:perp(true), vec2(9, 12):perp():length() })
  end)

  it("blend, and go on past the ends", function()
    near(vec3(0.8, 0.2, 0), X:lerp(Y, 0.2), 1e-15)
    assert.equal(X:lerp(Y, 0.2), tycho.lerp(X, Y, 0.2))
    near(vec3(1.092555656, -0.092555656, 0), tycho.lerp(X, Y, tycho.ease.back_in_out(0.2)))
  end)

  it("come from cells", function()
    assert.same({ vec2(1, 2), vec3(1, 2, 1) }, { ivec2(1, 2):to_vec2(), ivec2(1, 2):to_vec3(1) })
  end)
end)

describe("angles", function()
  it("come from atan2 exactly", function()
    for _, case in ipairs {
      { 0, 0, 0 }, { 0, 1, 0 }, { 1, 1, 45 }, { 1, 0, 90 }, { 1, -1, 135 }, { -1, -1, -135 }, { -1, 1, -45 },
      { -0.0, -1, 180 }, { -0.0, -0.0, 0 }, { -1e-300, -1, 180 },
    } do
      assert.equal(case[3], angle.atan2(case[1], case[2]))
    end
  end)

  it("wrap, and keep their sign at the ends", function()
    for from, to in pairs { [190] = -170, [-190] = 170, [360] = 0, [540] = 180, [-540] = -180, [-360.5] = -0.5 } do
      assert.equal(to, angle.wrap(from))
    end
  end)

  it("are measured from +z where y is up", function()
    local d = y_up.euler(0, 70, 0) * y_up.FORWARD
    near(70, angle.atan2(d.x, d.z))
    near(70, y_up.yaw(d))
  end)
end)

describe("rotations", function()
  local qX, qY = quat.axis_angle(X, 90), quat.axis_angle(Y, 90)

  it("turn anticlockwise in every form", function()
    for axis, turned in pairs { [X] = vec3(1, -3, 2), [Y] = vec3(3, 2, -1), [Z] = vec3(-2, 1, 3) } do
      near(turned, quat.axis_angle(axis, 90) * v, 1e-15)
      for _, matrix in ipairs { mat3, mat3x4, mat4 } do assert.equal(turned, matrix.axis_angle(axis, 90) * v) end
    end
  end)

  it("move points and not directions", function()
    local affine = mat3x4.axis_angle(Y, 90):with_translation(vec3(10, 20, 30))
    assert.same({ vec3(13, 22, 29), vec3(3, 2, -1) }, { affine * v, affine * v:to_vec4(0) })
    local full = mat4.axis_angle(Y, 90):with_translation(vec3(10, 20, 30))
    assert.same({ vec3(13, 22, 29), vec4(3, 2, -1, 0) }, { full * v, full * v:to_vec4(0) })
  end)

  it("apply the right-hand factor first", function()
    for _, matrix in ipairs { mat3x4, mat4 } do
      local R, T = matrix.axis_angle(Y, 90), matrix.translation(vec3(10, 20, 30))
      assert.same({ vec3(33, 22, -11), vec3(33, 22, -11), vec3(13, 22, 29) }, { (R * T) * v, R * (T * v), (T * R) * v })
      assert.equal(vec3(13, 22, 28), matrix.trs(vec3(10, 20, 30), qY, vec3(2, 1, 1)) * v)
    end
    near(vec3(2, -3, -1), (qY * qX) * v)
    near(vec3(3, 1, 2), (qX * qY) * v)
    near(vec3(-3, 2, 1), qY:inverse() * v)
  end)

  it("are half turns for i, j and k", function()
    assert.same({ vec3(1, -2, -3), vec3(-1, 2, -3), vec3(-1, -2, 3) },
      { quat(0, 1, 0, 0) * v, quat(0, 0, 1, 0) * v, quat(0, 0, 0, 1) * v })
  end)

  it("follow the order of Euler angles, with column or row vectors", function()
    local xyz = vec3(1.067425379, 2.289059483, 2.760581414)
    near(xyz, quat.euler(10, 20, 30, "xyz") * v)
    near(vec3(1.017141446, 1.677196407, 3.18628867), quat.euler(10, 20, 30, "zxy") * v)
    for _, matrix in ipairs { mat3, mat4 } do
      local function row_form(axis, degrees) return matrix.axis_angle(axis, degrees):transpose() end
      near(xyz, v * (row_form(X, 10) * row_form(Y, 20) * row_form(Z, 30)))
    end
  end)

  it("are the sandwich product", function()
    local q = quat.euler(10, 20, 30)
    near(quat(0, (q * v):unpack()), q * quat(0, v.x, v.y, v.z) * q:conjugate(), 1e-14)
  end)
end)

describe("the compass", function()
  it("has north at +y and east at +x", function()
    assert.same({ X, X, -Y }, { compass.forward(90), compass.right(0), compass.up(0, 90) })
    near(vec3(0, 0.7071, 0.7071), compass.forward(0, 45), 1e-4)
    assert.same({ 180, -45 }, { compass.bearing(vec3(), vec3(0, -4, -4)), compass.elevation(vec3(), vec3(0, -4, -4)) })
    assert.equal(45, compass.elevation(vec3(), vec3(3, 0, 3)))
  end)

  it("names the nearest point and hour", function()
    local names = { "north east", "east", "south east", "south", "south west", "west", "north west", "north" }
    for _, off in ipairs { -360 - 14, 0, 14 } do
      for i, name in ipairs(names) do assert.equal(name, compass.name(45 * i + off)) end
      for hour = 1, 12 do assert.equal(hour, compass.clock(30 * hour + off)) end
    end
  end)

  it("describes a place alike from anywhere and at any facing", function()
    for target, text in pairs {
      [vec3(7.8, 4.5, 0)] = "2 o'clock, 9 meters",
      [vec3(7.8, 4.5, 0.9)] = "2 o'clock, 9 meters",
      [vec3(0, 10, 4)] = "12 o'clock, 11 meters, 4 meters above",
      [vec3(-3, 0, -1.2)] = "9 o'clock, 3 meters, 1 meter below",
      [vec3(0, 0, -5)] = "directly below, 5 meters",
      [vec3(0.4, 0, 2)] = "directly above, 2 meters",
      [vec3(0, 1, 0)] = "12 o'clock, 1 meter",
      [vec3(0.1, 0, 0)] = "here",
    } do
      assert.equal(text, compass.describe(vec3(), 0, target))
      for yaw = -400, 400, 130 do
        assert.equal(text, compass.describe(v, yaw, v + compass.orientation(yaw) * target))
      end
    end
  end)

  it("takes a vec2 target as level", function()
    assert.equal("3 o'clock, 4 meters", compass.describe(vec3(0, 0, 50), 0, vec2(4, 0)))
    assert.equal(0, compass.elevation(vec3(0, 0, 50), vec2(4, 0)))
  end)
end)
