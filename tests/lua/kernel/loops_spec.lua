-- The shapes of work that strain a kernel's loops: its registers, its strips, and its guess at the usual case.
local support = require "tests.lua.kernel.support"

local function check(fn, ...) assert(support.check({ "map", "apply" }, fn, ...), "the function raised") end
local function ordinary(seed, kind, count) return support.array(tycho.rng(seed), kind, count or 500, 0) end

-- Joins a line for each number from 1, which stands for every @ in it.
local function each(count, line, separator)
  local lines = {}
  for i = 1, count do lines[i] = line:gsub("@", i) end
  return table.concat(lines, separator or "\n")
end

describe("a kernel's loop", function()
  it("holds more values and settings than there are registers", function()
    local fn = load(("local settings = ... return function(x, y)\n%s\n%s\nreturn x, y end"):format(
      each(70, "local t@ = x * settings[@] + y"),
      each(70, "x, y = y - t@, t@ < x and settings[@] or math.min(t@, x) / (@ - y)")
    ))(ordinary(1, "number", 70):to_table())
    check(fn, ordinary(2, "number"), ordinary(3, "number"))
  end)

  it("reads and writes more lanes than there are registers, each before it is overwritten", function()
    local arrays = {}
    for i = 1, 12 do arrays[i] = ordinary(i, "vec4") end
    local names = each(12, "v@", ", ")
    check(load(("return function(%s) return v12, %s end"):format(names, each(11, "v@", ", ")))(), table.unpack(arrays))
    check(load(("return function(%s) return %s end"):format(names, each(12, "v@ - v7 * v1", ", ")))(),
      table.unpack(arrays))
  end)

  it("carries a long chain from one loop to the next", function()
    check(function(z, c)
      for _ = 1, 60 do z = vec2(z.x * z.x - z.y * z.y, 2 * z.x * z.y):clamp_length(2) + c end
      return z
    end, ordinary(1, "vec2"), ordinary(2, "vec2"))
  end)
end)

describe("the usual case", function()
  local function steer(p, v, q, gain)
    v = v + (q * p):normalize() * gain
    return p:move_towards(v, 2) + p:reflect(v), v / gain, q
  end

  it("gives way wherever a vector is zero, tiny or huge", function()
    for _, size in ipairs { 0, 1e-200, 1e200, math.huge } do
      for _, stride in ipairs { 1, 95, 96, 97, 700, 1000 } do
        local p = ordinary(1, "vec3", 1000)
        for i = stride, 1000, stride do p[i] = p[i] * size end
        check(steer, p, ordinary(2, "vec3", 1000), ordinary(3, "quat", 1000), 1.0)
      end
    end
  end)

  it("writes nothing before its last doubt", function()
    local v = ordinary(1, "vec3")
    v[200] = vec3(1e200)
    check(function(age, w) return age + 1, w * w:length() end, ordinary(2, "number"), v)
    local is_long = tycho.kernel(function(w) return w:length() < 1e300 and w:length() > 1e100 end)
    assert.same({ 200 }, is_long:find_all(v))
  end)

  it("follows an axis that had length 1 when it was compiled", function()
    local mirror, v = tycho.kernel(vec3.reflect), ordinary(1, "vec3")
    for _, axis in ipairs { vec3.Z, vec3(0, 3, 0), vec3.X, vec3.ZERO } do
      local result = mirror:map(v, axis)
      for i = 1, #v do assert(result[i] == v[i]:reflect(axis)) end
    end
  end)
end)

describe("a very long kernel", function()
  it("compiles on every instruction set, with formulas and a check", function()
    check(function(v)
      for _ = 1, 3000 do v = v * v + v * v:length() end
      if v.x == 7 then error "seven" end
      return v
    end, ordinary(1, "vec3", 2))
  end)

  it("keeps little for each constant", function()
    for _, level in ipairs(support.LEVELS) do
      collectgarbage()
      local before = collectgarbage("count")
      local long = tycho.kernel(function(x)
        for i = 1, 5000 do x = x * (i + 0.5) end
        return x
      end, { instructions = level })
      long:apply(ordinary(1, "number", 1))
      collectgarbage()
      assert.is_true(collectgarbage("count") - before < 1000)
    end
  end)
end)

describe("a kernel that a finalizer brings back", function()
  it("runs, however far the collector has got with its code", function()
    for collections = 0, 2 do
      local numbers, back = tycho.array("number", 100000):sequence(1), nil
      local function abandon()
        local double = tycho.kernel(function(x) return x * 2 end)
        double:map(numbers)
        for _ = 1, 5000 do setmetatable({}, { __gc = type }) end
        setmetatable({}, { __gc = function() back = double end })
      end
      abandon()
      repeat collectgarbage("step") until back
      for _ = 1, collections do collectgarbage() end
      assert.equal(14, back:map(numbers)[7])
    end
  end)
end)
