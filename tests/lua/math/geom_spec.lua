-- Geometry against brute force.
local near = require("tests.lua.helpers").near
local samples = require "tests.lua.math.samples"
local geom, times, point = tycho.geom, samples.times, samples.vec3

-- Walks along a ray to the first place inside a solid.
local STEP = 0.05
local function march(origin, direction, is_inside)
  local unit = direction:normalize()
  for distance = 0, 50, STEP do
    if is_inside(origin + unit * distance) then return distance end
  end
end

-- `depth` is positive inside the solid, and falls at 1 a metre along the normal.
local function assert_ray(origin, direction, depth, distance, hit, normal)
  local walked = march(origin, direction, function(p) return depth(p) > 0 end)
  if walked then assert.is_true(distance <= walked) end
  if not distance then return 0 end
  near(origin + direction:normalize() * distance, hit)
  if depth(origin) > 0 then return assert.same({ 0, vec3() }, { distance, normal }) and 1 end
  near(0, depth(hit))
  near(-1e-3, depth(hit + normal * 1e-3))
  assert.is_true(normal:dot(direction) <= 0)
  return 1
end

local function in_triangle(p, a, b, c)
  local parts = geom.triangle_area(p, a, b) + geom.triangle_area(p, b, c) + geom.triangle_area(p, c, a)
  return parts <= geom.triangle_area(a, b, c) + 1e-9
end

describe("the nearest point", function()
  it("of a segment is on it, and beats every other", function()
    times(100, function()
      local p, a, b = point(), point(), point()
      local found = geom.nearest_on_segment(p, a, b)
      near(a:distance(b), a:distance(found) + found:distance(b))
      for t = 0, 1, 1 / 32 do assert(p:distance(found) <= p:distance(a:lerp(b, t)) + 1e-12) end
      assert.equal(a, geom.nearest_on_segment(p, a, a))
    end)
  end)

  it("of a triangle is on it, and beats every other, however thin the triangle", function()
    times(50, function()
      local p, a, b = point(), point(), point()
      for _, c in ipairs { point(), a, a:lerp(b, 1.7), a:lerp(b, 0.3) + point() * 1e-13 } do
        local found = geom.nearest_on_triangle(p, a, b, c)
        assert.is_true(in_triangle(found, a, b, c))
        near(found, found:clamp(a:min(b):min(c), a:max(b):max(c)))
        for s = 0, 1, 1 / 8 do
          for t = 0, 1, 1 / 8 do assert(p:distance(found) <= p:distance(a:lerp(b, s):lerp(c, t)) + 1e-9) end
        end
      end
    end)
  end)
end)

describe("a ray", function()
  it("enters a sphere where a walk along it does", function()
    local hits = 0
    times(100, function()
      local origin, centre, radius = point(), point(), samples.number(1, 8)
      local direction = centre + point() - origin
      local function depth(p) return radius - p:distance(centre) end
      hits = hits + assert_ray(origin, direction, depth, geom.ray_sphere(origin, direction, centre, radius))
    end)
    near(50, hits, 35)
  end)

  it("enters a box where a walk along it does", function()
    local hits = 0
    times(100, function()
      local origin, a, b = point(), point(), point()
      local direction = a:lerp(b, 0.5) + point() / 2 - origin
      local function depth(p) return math.min(((a - b):abs() / 2 - (p - (a + b) / 2):abs()):unpack()) end
      hits = hits + assert_ray(origin, direction, depth, geom.ray_box(origin, direction, a, b))
    end)
    near(50, hits, 35)
  end)

  it("hits a triangle and its plane from either side, and only ahead", function()
    times(300, function()
      local origin, a, b, c = point(), point(), point(), point()
      local s, t = samples.number(-0.5, 1), samples.number(-0.5, 1)
      local target, normal = a + (b - a) * s + (c - a) * t, (b - a):cross(c - a)
      local distance, hit, facing = geom.ray_plane(origin, target - origin, a, normal)
      near(origin:distance(target), distance)
      near(target, hit)
      near((origin - a):project(normal):normalize(), facing)
      assert.equal(s > 0 and t > 0 and s + t < 1, geom.ray_triangle(origin, target - origin, a, b, c) ~= nil)
      assert.is_nil(geom.ray_triangle(origin, origin - target, a, b, c))
      assert.is_nil(geom.ray_plane(origin, origin - target, a, normal))
    end)
  end)

  it("never slips between triangles that share an edge", function()
    times(500, function()
      local a, b, origin = point():with_z(0), point():with_z(0), point():with_z(5)
      local side, toward = (b - a):cross(vec3.Z), a:lerp(b, samples.number(0.1, 0.9)) - origin
      assert(geom.ray_triangle(origin, toward, a, b, a + side) or geom.ray_triangle(origin, toward, b, a, a - side))
    end)
  end)

  it("has an answer along a face, with no direction, and from far away", function()
    assert.same({ 1, vec3(0, 1, 0), -vec3.X }, { geom.ray_box(vec3(-1, 1, 0), vec3.X, vec3(0), vec3(1)) })
    assert.is_nil(geom.ray_plane(vec3(), vec3.X, vec3(), vec3.Z))
    for _, direction in ipairs { vec3(), vec3(0 / 0) } do
      assert.is_nil(geom.ray_box(vec3(), direction, vec3(-1), vec3(1)) or geom.ray_sphere(vec3(), direction, vec3(), 1))
    end
    near(1e9 - 0.008, geom.ray_sphere(vec3(-1e9, 0.006, 0), vec3.X, vec3(), 0.01), 1e-6)
  end)

  it("gives vec2s for vec2s", function()
    assert.same({ 2, vec2(0, 2), -vec2.Y }, { geom.ray_box(vec2(), vec2.Y, vec2(-1, 2), vec2(1, 3)) })
    assert.same({ 2, vec2(0, 2), -vec2.Y }, { geom.ray_sphere(vec2(), vec2.Y, vec2(0, 3), 1) })
    assert.same({ 2, vec2(0, 2), -vec2.Y }, { geom.ray_plane(vec2(), vec2.Y, vec2(9, 2), vec2.Y) })
  end)
end)

describe("two segments", function()
  it("meet at the first point that they share, for all ends on a small grid", function()
    local function on(p, a, b) return (b - a):cross(p - a) == 0 and (a - p):dot(b - p) <= 0 end
    local function corner(n) return vec2(n % 3, n // 3 % 3) * 120 end
    for n = 0, 9 ^ 4 - 1, 5 do
      local a, b, c, d = corner(n), corner(n // 9), corner(n // 81), corner(n // 729)
      local expected
      for step = 120, 0, -1 do -- every crossing on this grid is at a whole 120th
        local p = a + (b - a) / 120 * step
        if on(p, c, d) then expected = p end
      end
      local found = geom.segment_crossing(a, b, c, d)
      assert.equal(expected, found and found:round())
    end
  end)
end)

describe("curves", function()
  it("are the Bernstein and Catmull-Rom polynomials", function()
    times(100, function()
      local a, b, c, d, t = point(), point(), point(), point(), samples.number(0, 1)
      local u = 1 - t
      near(u ^ 2 * a + 2 * u * t * b + t ^ 2 * c, geom.bezier(a, b, c, t))
      near(u ^ 3 * a + 3 * u ^ 2 * t * b + 3 * u * t ^ 2 * c + t ^ 3 * d, geom.bezier(a, b, c, d, t))
      local spline = b + ((c - a) * t + (2 * a - 5 * b + 4 * c - d) * t ^ 2 + (3 * (b - c) + d - a) * t ^ 3) / 2
      near(spline, geom.catmull_rom(a, b, c, d, t))
      near(spline.xy, geom.catmull_rom(a.xy, b.xy, c.xy, d.xy, t))
    end)
  end)
end)
