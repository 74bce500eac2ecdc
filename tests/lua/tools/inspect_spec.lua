local raises = require("tests.lua.helpers").raises
local inspect = tycho.inspect

describe("inspect", function()
  it("keeps integers and floats apart, and drops the noise of rounding", function()
    for _, case in ipairs {
      { 5, "5" }, { 5.0, "5.0" }, { 0.1 + 0.2, "0.3" }, { -0.0, "0.0" }, { 1 - 1e-15, "1.0" }, { 1 / 0, "inf" },
      { 0 / 0, "nan" }, { math.sin(math.pi), "~0" }, { 5.7296e-8, "5.7296e-08" }, { 3e-200, "3e-200" },
      { math.mininteger, "-9223372036854775808" }, { 2.0 ^ 52, "4503599627370496.0" },
    } do
      assert.equal(case[2], inspect(case[1]))
    end
  end)

  it("judges a component's noise by the others", function()
    assert.equal("vec3(-2, 1, 0)", inspect(vec3(-2, 1 - 2e-16, 2e-16)))
    assert.equal("vec2(0, 0)", inspect(vec2(1e-16, -2e-16)))
    assert.equal("vec2(3e-200, 4e-200)", inspect(vec2(3e-200, 4e-200)))
    assert.equal("vec3(1e+20, 1, inf)", inspect(vec3(1e20, 1, math.huge)))
    assert.equal("ivec2(9007199254740993, -1)", inspect(ivec2(9007199254740993, -1)))
  end)

  it("tells a quaternion's axis and angle", function()
    assert.equal("quat(0.5, 0, 0, -0.866025403784) (120 degrees about vec3(0, 0, -1))", inspect(quat.euler(0, 0, -120)))
    assert.equal("quat(1, 0, 0, 0) (no turn)", inspect(quat()))
  end)

  it("lays a matrix out as a grid that reads back", function()
    local matrix = mat3x4.trs(vec3(10, -200, 0.5), quat.euler(0, 0, 90))
    assert.equal("mat3x4.from_rows {\n  0, -1, 0,   10,\n  1,  0, 0, -200,\n  0,  0, 1,  0.5,\n}", inspect(matrix))
    assert.equal(matrix, load("return " .. inspect(matrix))())
  end)

  it("puts the list first and the keys in order", function()
    assert.equal('{ 7, "a", [9] = {}, a = 1, ["a b"] = 2, [true] = false }',
      inspect { 7, "a", ["a b"] = 2, a = 1, [9] = {}, [true] = false })
  end)

  it("breaks and indents what does not fit", function()
    local text = inspect({ name = "ship", list = { 100, 200, 300, 400, 500 } }, { width = 20 })
    assert.equal('{\n  list = {\n    100, 200, 300,\n    400, 500,\n  },\n  name = "ship",\n}', text)
  end)

  it("marks a cycle, and not a table that is only shared", function()
    local shared = { 1 }
    local value = { a = shared, b = shared }
    value.self = value
    assert.equal("{ a = { 1 }, b = { 1 }, self = <cycle> }", inspect(value))
  end)

  it("stays short for what is long, wide or deep", function()
    local list, map, deep, doubled = {}, {}, {}, {}
    for i = 1, 50000 do list[i], map[-i], deep = i, i, { deep } end
    for _ = 1, 60 do doubled = { doubled, doubled } end
    assert.matches("100, ... 49900 more,\n}", inspect(list), 1, true)
    assert.matches("over 9900 more", inspect(map), 1, true)
    assert.equal("{ { {...} } }", inspect(deep, { depth = 2 }))
    assert.is_true(#inspect(doubled, { depth = math.huge }) < 300000)
    assert.matches('é"... (2000000 bytes)', inspect(("é"):rep(1e6)), 1, true)
  end)

  it("lets no control code or broken byte reach the terminal", function()
    local text = 'é"\\\n\27[2J\0\255\u{9b}日\x80'
    assert.equal(text, load("return " .. inspect(text))())
    assert.matches('^"é[ -~]*"$', inspect(text))
    assert.equal("\\x1b[2J", inspect(setmetatable({}, { __tostring = function() return "\27[2J" end })))
  end)

  it("survives metamethods that raise or never end", function()
    assert.equal("{ 1 }", inspect(setmetatable({ 1 }, { __tostring = error, __index = error, __len = error })))
    assert.equal("{...}", inspect(setmetatable({}, { __pairs = error })))
    local endless = setmetatable({}, { __pairs = function() return function(_, n) return n + 1, n end, nil, 0 end })
    assert.matches("more", inspect(endless))
  end)

  it("opens Tycho's objects at the top only", function()
    local grid, owner = tycho.grid(), tycho.owner():child("level")
    grid[ivec2(1, 2)] = "wall"
    assert.equal('grid { [ivec2(1, 2)] = "wall" }', inspect(grid))
    assert.equal('owner { dropped = false, name = "level" }', inspect(owner))
    assert.equal("{ <owner> }", inspect { owner })
  end)

  it("colours only when asked, with the same layout", function()
    local value = { 1, "a", true, vec2(), quat(), mat3(), print }
    local plain, painted = inspect(value), inspect(value, { color = true })
    assert.not_equal(plain, painted)
    assert.equal(plain, (painted:gsub("\27%[%d+m", "")))
    raises(function() inspect(1, { colour = true }) end, "'color'")
  end)
end)
