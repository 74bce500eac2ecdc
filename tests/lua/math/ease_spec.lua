local helpers = require "tests.lua.helpers"
local samples = require "tests.lua.math.samples"
local near, raises, ease = helpers.near, helpers.raises, tycho.ease
local sin, cos, sqrt, pi = math.sin, math.cos, math.sqrt, math.pi

-- The definitions as easings.net publishes them: in, out, and the two halves of in and out.
local function power(n)
  return function(x) return x ^ n, 1 - (1 - x) ^ n, 2 ^ (n - 1) * x ^ n, 1 - (2 - 2 * x) ^ n / 2 end
end

local function dropped(x)
  for _, arc in ipairs { { 1, 0, 0 }, { 2, 1.5, 0.75 }, { 2.5, 2.25, 0.9375 }, { math.huge, 2.625, 0.984375 } } do
    if x < arc[1] / 2.75 then return 7.5625 * (x - arc[2] / 2.75) ^ 2 + arc[3] end
  end
end

local PUBLISHED = {
  quad = power(2), cubic = power(3), quart = power(4), quint = power(5),
  sine = function(x) return 1 - cos(x * pi / 2), sin(x * pi / 2), (1 - cos(pi * x)) / 2, (1 - cos(pi * x)) / 2 end,
  expo = function(x) return 2 ^ (10 * x - 10), 1 - 2 ^ (-10 * x), 2 ^ (20 * x - 10) / 2, 1 - 2 ^ (10 - 20 * x) / 2 end,
  circ = function(x)
    return 1 - sqrt(1 - x ^ 2), sqrt(1 - (x - 1) ^ 2),
      (1 - sqrt(1 - 4 * x ^ 2)) / 2, (sqrt(1 - (2 - 2 * x) ^ 2) + 1) / 2
  end,
  back = function(x)
    local c, wide = 1.70158, 2.5949095
    return (c + 1) * x ^ 3 - c * x ^ 2, 1 + (c + 1) * (x - 1) ^ 3 + c * (x - 1) ^ 2,
      2 * x ^ 2 * ((wide + 1) * 2 * x - wide), (2 * x - 2) ^ 2 * ((wide + 1) * (2 * x - 2) + wide) / 2 + 1
  end,
  elastic = function(x)
    local swing = sin((20 * x - 11.125) * 2 * pi / 4.5)
    return -2 ^ (10 * x - 10) * sin((10 * x - 10.75) * 2 * pi / 3),
      2 ^ (-10 * x) * sin((10 * x - 0.75) * 2 * pi / 3) + 1,
      -2 ^ (20 * x - 10) * swing / 2, 2 ^ (10 - 20 * x) * swing / 2 + 1
  end,
  bounce = function(x)
    return 1 - dropped(1 - x), dropped(x), (1 - dropped(1 - 2 * x)) / 2, (1 + dropped(2 * x - 1)) / 2
  end,
}

describe("easings", function()
  for family, define in pairs(PUBLISHED) do
    it(family .. " follow their published definitions", function()
      for i = 1, 199 do
        local t = i / 200
        local into, out, first, second = define(t)
        near(into, ease[family .. "_in"](t), 1e-13)
        near(out, ease[family .. "_out"](t), 1e-13)
        near(t < 0.5 and first or second, ease[family .. "_in_out"](t), 1e-13)
      end
    end)
  end

  it("are 31, and exactly 0 and 1 at and past the ends", function()
    local count = 0
    for name, fn in pairs(ease) do
      if name == "bezier" then fn = fn(0.3, -2, 0.6, 3) else count = count + 1 end
      assert.same({ 0, 0, 0, 1, 1, 1 }, { fn(-math.huge), fn(-0.5), fn(0), fn(1), fn(1.5), fn(math.huge) })
    end
    assert.equal(31, count)
  end)

  it("swing once in the period that is given", function()
    near(1 - 2 ^ -5, ease.elastic_out(0.5, 0.5))
    near(1 + 2 ^ -2.5, ease.elastic_out(0.25, 0.5))
    raises(function() ease.elastic_in(0.5, 0) end, "period")
  end)

  it("follow a Bézier curve, flat and steep ones too", function()
    samples.times(300, function()
      local xs = { 0, 1, samples.number(0, 1), samples.number(0, 1) }
      local function control() return vec2(xs[samples.whole(1, 4)], samples.number(-1, 2)) end
      local a, b = control(), control()
      local point = tycho.geom.bezier(vec2.ZERO, a, b, vec2.ONE, samples.number(0, 1))
      near(point.y, ease.bezier(a.x, a.y, b.x, b.y)(point.x), 1e-8)
    end)
    raises(function() ease.bezier(1.5, 0, 0, 1) end, "#1", "ease.bezier", "1.5")
  end)
end)
