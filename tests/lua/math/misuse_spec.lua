local raises = require("tests.lua.helpers").raises

local TYPES = { "vec2", "vec3", "vec4", "ivec2", "ivec3", "quat", "mat3", "mat3x4", "mat4" }
local GOOD = { 2, 0.5, "xyz", true }
for _, name in ipairs(TYPES) do GOOD[#GOOD + 1] = tycho[name].ONE or tycho[name].IDENTITY end

-- None of these is any function's argument.
local FOREIGN = {
  "1", print, io.stdout, tycho.grid(), coroutine.create(print), debug.upvalueid(raises, 1),
  setmetatable({}, getmetatable(vec3())),
}

-- Every function of the mathematics, by the name that its errors should give.
local functions = {}
local function collect(prefix, scope)
  for name, fn in pairs(scope) do
    if type(fn) == "function" then functions[prefix .. name] = fn end
  end
end
for _, name in ipairs { "angle", "compass", "ease", "geom", "y_up", table.unpack(TYPES) } do
  collect(name .. ".", tycho[name])
end
for name in ("lerp damp clamp inverse_lerp remap smoothstep move_towards noise"):gmatch "%S+" do
  functions[name] = tycho[name]
end

-- Arguments that a function accepts, found by following its complaints.
local function accepted(fn, arguments)
  local ok, message = pcall(fn, table.unpack(arguments))
  if ok or not message:find "bad argument" then return arguments end
  if tonumber(message:match "#(%d+)") <= #arguments then return nil end
  for _, value in ipairs(GOOD) do
    local longer = { table.unpack(arguments) }
    longer[#longer + 1] = value
    local found = accepted(fn, longer)
    if found then return found end
  end
end

describe("misuse", function()
  it("of any argument of any function names the function, the argument and the line", function()
    local count = 0
    for name, fn in pairs(functions) do
      local good = assert(name:find "from_[rc]" and { {} } or accepted(fn, {}), name)
      for place = 1, #good do
        for _, wrong in ipairs(FOREIGN) do
          local arguments = { table.unpack(good) }
          arguments[place] = wrong
          if type(wrong) ~= type(good[place]) or type(wrong) == "userdata" then
            raises(function() fn(table.unpack(arguments)) end, "misuse_spec.lua:", name .. "'", "#" .. place)
          end
        end
      end
      count = count + 1
    end
    assert.is_true(count > 280)
  end)

  it("by any mix of values gives a result or a message", function()
    local rng = tycho.rng(5)
    local pool = { 0, -1, 0 / 0, 1 / 0, 1e308, math.mininteger, vec3(0 / 0), vec2(1 / 0), vec3(), quat() * 0 }
    table.move(GOOD, 1, #GOOD, #pool + 1, pool)
    local function same_type(value)
      local other = rng:pick(pool)
      return tycho.type(other) == tycho.type(value) and other or nil
    end
    for name, fn in pairs(functions) do
      local good = accepted(fn, {}) or {}
      for _ = 1, 30 do
        local arguments = {}
        for i, value in ipairs(good) do arguments[i] = same_type(value) or same_type(value) or value end
        local ok, message = pcall(fn, table.unpack(arguments))
        assert(ok or message:find(name, 1, true), message)
      end
    end
  end)

  it("of a metamethod, called by hand, never reads a foreign value", function()
    for _, name in ipairs(TYPES) do
      local own = tycho[name]()
      for event, fn in pairs(getmetatable(own)) do
        for _, wrong in ipairs(type(fn) == "function" and event ~= "__eq" and FOREIGN or {}) do
          assert.is_false(pcall(fn) or pcall(fn, wrong), event)
          assert.equal(event == "__concat" and wrong == "1", (pcall(fn, wrong, "x")), event)
          assert.equal(event == "__concat" and wrong == "1", (pcall(fn, wrong, own)), event)
          assert.is_false(getmetatable(own).__eq(own, wrong))
        end
      end
    end
    raises(function() getmetatable(mat4()).__mul(vec2(), vec3()) end, "vec2 * vec3")
    raises(function() getmetatable(vec4()).__index(vec2(), "w") end, "vec4 expected")
  end)

  it("of a dot for a colon, or the reverse, says which to use", function()
    local v = vec3(1, 2, 3)
    raises(function() v.length() end, "vec3.length", "colon")
    raises(function() v.dot(v) end, "vec3.dot", "colon")
    raises(function() v.lerp(v, 0.5) end, "vec3.lerp", "colon")
    raises(function() v.add_scaled(v, 2) end, "colon")
    raises(function() mat4().to_rows() end, "mat4.to_rows")
    raises(function() tycho.angle:sin(30) end, "angle.sin", "dot")
    raises(function() quat:axis_angle(v, 30) end, "quat.axis_angle", "dot")
    raises(function() v:dot(vec2(1, 2)) end, "#1", "vec3 expected", "vec2(1, 2)")
  end)

  it("of a field says what to write", function()
    local v = vec3(1, 2, 3)
    raises(function() v.x = 1 end, "misuse_spec.lua:", "v:with_x(1)")
    raises(function() return v.lenght end, "'lenght'", "'length'")
    raises(function() return v.X end, "'x'")
    for _, key in ipairs { "w", "xw", "xyzxy", "", 1, true, "x\0" } do
      raises(function() return v[key] end, "unknown")
    end
    raises(function() quat().w = 1 end, "cannot be changed")
    assert.equal(vec3(1, 2, 3), v)
  end)

  it("of an operator or a constructor names what it got", function()
    raises(function() return vec3() + vec2() end, "misuse_spec.lua:", "vec3 + vec2")
    raises(function() return vec3() * nil end, "vec3 * nil")
    raises(function() return "2" * vec3() end, "string * vec3")
    raises(function() return vec3() * quat() end, "vec3 * quat")
    raises(function() return ivec2() * 0.5 end, "0.5")
    raises(function() vec3(1, 2) end, "#3", "'vec3'")
    raises(function() vec3(1, nil, 3) end, "#2", "nil")
    raises(function() vec3(nil) end, "#1", "nil")
    raises(function() vec2(1, 2, 3) end, "#3")
    raises(function() ivec2(1.5, 2) end, "whole number", "1.5")
    raises(function() quat.euler(1, 2, 3, "xyx") end, "#4", '"xyx"')
    raises(function() mat3.from_rows { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } } end, "flat list of 9")
    raises(function() mat3():get(0, 1) end, "from 1 to 3")
    raises(function() mat4.perspective(60, 1, 0, 10) end, "0 < near")
  end)
end)
