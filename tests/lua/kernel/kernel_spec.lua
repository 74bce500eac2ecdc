local helpers = require "tests.lua.helpers"
local support = require "tests.lua.kernel.support"
local array, kernel, raises, same_as_plain = tycho.array, tycho.kernel, helpers.raises, support.same_as_plain

local function numbers(...) return array("number", { ... }) end
local X = support.array(tycho.rng(1), "number", 101, 0.2)
local V = support.array(tycho.rng(2), "vec3", 101, 0.1)

-- A function from source that sees the real globals, which busted's differ from.
local function compile(source) return assert(load(source, "=game"))() end

describe("a kernel", function()
  it("applies, maps, writes into arrays and can be called", function()
    local step = kernel(function(p, v, dt) return p + v * dt, v * 2 end)
    local p, v = numbers(1, 2), numbers(10, 20)
    local p2, v2 = step:map(p, v, 0.5)
    assert.same({ { 6, 12 }, { 20, 40 }, { 1, 2 } }, { p2:to_table(), v2:to_table(), p:to_table() })
    step:into({ v2, p }, p, v, 1)
    assert.same({ { 11, 22 }, { 20, 40 } }, { v2:to_table(), p:to_table() })
    assert.same({ p, v }, { step:apply(p, v, 1) })
    assert.same({ { 30, 60 }, { 20, 40 } }, { p:to_table(), v:to_table() })
    assert.same({ 7, 6 }, { step(1, 3, 2) })
    assert.equal(0, #step:map(numbers(), numbers(), 1))
  end)

  it("removes from several arrays alike, counts and finds", function()
    local life, place = array("number", 2000):sequence(), array("vec2", 2000):sequence()
    local every = kernel(function(n, step) return n % step == 0 end)
    assert.same({ 4, 500 }, { every:count(life, 500), every:find(life, 500) })
    assert.same({ 500, 1000, 1500, 2000 }, every:find_all(life, 500))
    assert.is_nil(every:find(life, 3000))
    assert.equal(666, every:remove(life, 3, place, place))
    assert.same({ 1334, 1334, 4, vec2(2000) }, { #life, #place, life[3], place[1334] })
    raises(function() kernel(function(n) return n end):remove(life) end, "true or false")
  end)

  it("takes one array twice, but not for two results", function()
    assert(support.check({ "apply" }, function(a, b) return a * 2 + b end, X, X))
    local a = numbers(1, 2)
    raises(function() kernel(function(x, y) return y, x + 1 end):apply(a, a) end, "#1 and #2", "same array")
    raises(function() kernel(function(x) return x + a[1] end):apply(a) end, "also writes")
    assert.same({ 2, 3 }, kernel(function(x) return x + a[1] end):map(a):to_table())
  end)

  it("refuses arrays and results that do not match", function()
    local a = numbers(1, 2)
    local function apply(fn, ...)
      local arguments = { ... }
      return function() kernel(fn):apply(a, table.unpack(arguments)) end
    end
    raises(apply(math.max, numbers(1)), "one length, not 2 and 1")
    raises(apply(function(x) return vec2(x) end), "kernel_spec.lua", "is a vec2, but its array holds number")
    raises(apply(function(x) return x, x end, 5), "result #2", "no array to go to")
    raises(apply(function(x) return x > 1 end), "boolean", "and 1 or 0")
    raises(apply(function(x) if x > 1 then return x end end), "number for some elements and nil for others")
    raises(apply(function() end), "returns nothing")
    raises(function() kernel(math.abs):apply(1) end, "must be an array")
    raises(function() kernel(5) end, "function expected")
    assert.same({ 1, 2 }, a:to_table())
  end)

  it("has loops, helpers, closures, lists and iterators", function()
    same_as_plain(compile [[
      local walls = { { at = vec3.X, push = 2 }, { at = vec3.Y, push = 0.5 } }
      local function power(x, n) return n == 0 and 1 or x * power(x, n - 1) end
      return function(x, v, n)
        local nearest, least
        for _, wall in ipairs(walls) do
          local distance = v:distance(wall.at) * wall.push
          if not least or distance < least then nearest, least = wall, distance end
        end
        local function scaled(y) return y * x end
        local z, rounds, left = vec2(), 0, n
        for _ = 1, 20 do
          if z:length_squared() > 4 then break end
          z, rounds = vec2(z.x * z.x - z.y * z.y, 2 * z.x * z.y) + v.xy / 4, rounds + 1
        end
        repeat left = left - 1 until left < 0
        local m = mat3.from_columns { x, 1, 2, 3, v.y, 5, 6, 7, v.z }
        return nearest.at, scaled(power(x, n)), rounds + left, m * v, ({ 1, x, 3 })[x > 0 and 2 or 3]
      end]], X, V, 3)
  end)

  it("keeps integers apart from floats, and a value equal to itself", function()
    same_as_plain(compile [[return function(x, v)
      local other = x > 0 and v or v * 1
      return -math.max(x, 0), math.floor(x) * -1, math.floor(x) + 1 - math.floor(x), v == other and 1 or 0
    end]], X, V)
  end)

  it("uses the methods and operators that a script adds", function()
    local methods = require("tycho").vec3
    function methods.doubled(v) return v * 2 end
    finally(function() methods.doubled = nil end)
    local gain = setmetatable({ by = 3 }, {
      __call = function(self, x) return x * self.by end,
      __mul = function(_, x) return -x end,
    })
    local inner = kernel(function(x) return x * x end)
    same_as_plain(function(x, v) return gain(x), gain * x, v:doubled(), inner(x) end, X, V)
  end)
end)

describe("what a kernel reads", function()
  it("is read again at each call, whatever it has become", function()
    local scale, settings, helper = 2, setmetatable({}, { __index = { offset = 1, rounds = 1 } }), math.abs
    local k, a = kernel(function(x)
      for _ = 1, settings.rounds do x = helper(x) * scale + settings.offset end
      return x
    end), numbers(-3)
    local function result() return k:map(a)[1] end
    assert.equal(7, result())
    scale, settings.offset = 0.5, 10
    assert.equal(11.5, result())
    helper = function(x) return x * x end
    assert.equal(14.5, result())
    settings = { offset = vec2(1, 2), rounds = 1 }
    assert.equal(vec2(5.5, 6.5), result())
    scale, helper, settings.offset = 1, function(x) return x end, 1
    for rounds = 0, 20 do
      settings.rounds = rounds
      assert.equal(rounds - 3, result())
    end
  end)

  it("can be a body's field, and can switch off what would be refused", function()
    local body, noisy = tycho.physics.world():add { sphere = 1, position = vec3(1, 2, 3) }, false
    local k = kernel(function(x)
      if noisy then print(x) end
      return body.removed and x or x + body.velocity.x + body.position.z
    end)
    assert.equal(4, k:map(numbers(1))[1])
    body:remove()
    assert.equal(1, k:map(numbers(1))[1])
    noisy = true
    raises(function() k:map(numbers(1)) end, "cannot call print")
  end)

  it("costs no memory once it is compiled", function()
    local settings, p, v = { pull = vec3.Z, on = true }, V:copy(), V:copy()
    local k = kernel(function(a, b, t) return settings.on and t > 5 and a + b:normalize() or a, b + settings.pull end)
    local none = kernel(function(a) return a.x > math.huge end)
    local function tick(t)
      settings.on = not settings.on
      k:apply(p, v, t)
      none:remove(p, v)
    end
    collectgarbage("stop")
    finally(function() collectgarbage("restart") end)
    tick(0.5)
    tick(0.5)
    local before = collectgarbage("count")
    for t = 1.5, 10 do tick(t) end
    local after = collectgarbage("count")
    assert.equal(before, after)
  end)

  it("cannot resize the arrays under it", function()
    local a = numbers(1, 2)
    local sly = setmetatable({}, { __index = function() return a:push(0) and 1 end })
    raises(function() kernel(function(x) return x + sly.one end):apply(a) end, "resized")
  end)
end)

describe("a refusal", function()
  local CASES = {
    { "total = total + x", "store to an upvalue", "array:sum" },
    { "settings.last = x", "store to a table", "return the value" },
    { "last = x", "or a global" },
    { "x = x + math.random()", "math.random", "array:random" },
    { "x = rng:range(0, 1)", "cannot call range" },
    { "while x > 1 do x = x / 2 end", "depends on the data", "fixed bounds" },
    { "for _ = 1, x do x = x + 1 end", "bounds depend on the data" },
    { "while true do end", "too long" },
    { "for i = 1, 1e9 do x = x + i end", "use fewer rounds" },
    { "local function f(n) return n > 1 and f(n - 1) + f(n - 2) or n end x = f(x)", "recursion" },
    { "local function f() return x end x = x + 1 x = f()", "inner function" },
    { "x = #('a' .. x)", "text" },
    { "x = x + '1'", "text" },
    { "for _, y in pairs(settings) do x = y end", "ipairs" },
    { "x = long[math.floor(x)]", "array:gather" },
    { "x = x + counter.next", "changes each time" },
    { "x = x + settings.missing", "number + nil is not defined" },
    { "x = (vec3(x) + vec2(x)).x", "vec3 + vec2 is not defined" },
    { "x = vec3(x):lenght()", "unknown vec3 field 'lenght'" },
    { "x = vec3(x):dot(x)", "vec3.dot cannot take (vec3, number)" },
    { "x = ({ 1, 2 })[x] or 0", "within its list", "(element 3)" },
  }

  for _, case in ipairs(CASES) do
    it("names the line of: " .. case[1], function()
      local fn = compile([[local total, settings, rng, long = 0, {}, tycho.rng(1), tycho.array("number", 300)
        local counter = setmetatable({}, { __index = function() total = total + 1 return total end })
        return function(x)
          ]] .. case[1] .. "\nreturn x + 1 end")
      local a = numbers(1, 2, 3)
      raises(function() kernel(fn):apply(a) end, "game:4: ", table.unpack(case, 2))
      assert.same({ 1, 2, 3 }, a:to_table())
    end)
  end

  it("names the line in a helper and the line that called it, however far down", function()
    local gap = ("\n"):rep(300)
    local fn = compile("local function helper(x)\nprint(x) end return function(x)" .. gap .. "helper(x) end")
    raises(function() kernel(fn):map(X) end, "game:2: ", "(called from game:302)")
  end)
end)

describe("an error for some elements", function()
  for _, body in ipairs {
    "assert(x < 200, 'too big')", "if x == 200 then error('too big') end", "x = 7 // (math.floor(x) - 200)",
    "x = mat3.scaling(x - 200):inverse():determinant()", "x = (x == 200 and 0.5 or x) | 1",
    "local y = x ~= 200 and x or nil x = y + 1",
  } do
    it("is the function's own, and nothing is written: " .. body, function()
      local fn, a = compile("return function(x) " .. body .. " return x + 1 end"), array("number", 300):sequence()
      assert.is_false(support.check({ "map", "apply" }, fn, a))
      raises(function() kernel(fn):apply(a) end, "game:1: ", "(element 200)")
      assert.equal(45150, a:sum())
      same_as_plain(fn, a:resize(199))
    end)
  end
end)
