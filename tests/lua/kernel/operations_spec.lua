-- Finds every math function by looking, and what it takes by trying, so a new one is tested unasked.
local support = require "tests.lua.kernel.support"

-- Each argument is made from a vec4 named v.
local MAKERS = {
  "v.x", "v.xy", "v.xyz", "v", "quat(v:unpack())", "(v.x > 0 and 2 or -3)", "(v.x > 0)", "'zxy'",
  "(v.y > 0 and 1 or 3)",
  "ivec2(v.x > 0 and 7 or -1, 2)", "ivec3(3, v.y > 0 and 5 or -2, 4)", "mat3.rotation(quat(v:unpack()))",
  "mat3x4.trs(v.xyz, quat(v:unpack()), v.w)", "mat4.trs(v.zyx, quat(v:unpack()), v.xyw)",
}

local SCOPES = {
  "vec2", "vec3", "vec4", "ivec2", "ivec3", "quat", "mat3", "mat3x4", "mat4", "tycho.angle", "tycho.ease",
  "tycho.geom", "tycho.compass", "tycho.y_up", "math",
}

-- These give text or a function, draw random numbers, or are left from Lua 5.3.
local LEFT_OUT = {
  ["tycho.compass.name"] = true, ["tycho.compass.describe"] = true, ["tycho.ease.bezier"] = true,
  ["math.random"] = true, ["math.randomseed"] = true, ["math.type"] = true, ["math.frexp"] = true,
  ["math.ldexp"] = true,
}

local function all_functions()
  local names = { "tycho.lerp", "tycho.damp", "tycho.clamp", "tycho.remap", "tycho.inverse_lerp", "tycho.smoothstep",
    "tycho.move_towards", "tycho.noise", "tycho.ease.bezier(0.3, -1, 0.6, 2)" }
  for _, scope in ipairs(SCOPES) do
    local functions = load("return " .. scope)()
    if getmetatable(functions) then table.insert(names, scope) end
    for name, value in pairs(functions) do
      local full = scope .. "." .. name
      if type(value) == "function" and not LEFT_OUT[full] and not name:find("^from_[rc]") then
        table.insert(names, full)
      end
    end
  end
  for _, sign in ipairs { "+", "-", "*", "/", "//", "%", "^", "==", "<", "<=", "&", "|", "~", "<<", ">>" } do
    table.insert(names, "(function(a, b) return a " .. sign .. " b end)")
  end
  table.sort(names)
  return names
end

local SAMPLES = {}
for position = 1, 6 do
  SAMPLES[position] = {}
  local v = vec4(0.3, 0.7, -0.2, 0.9) * position + vec4(0, position % 2, position % 3, 0)
  for i, maker in ipairs(MAKERS) do SAMPLES[position][i] = load("local v = ... return " .. maker)(v) end
end

local function with(list, item)
  local longer = { table.unpack(list) }
  table.insert(longer, item)
  return longer
end

-- Whether the function lacks an argument, or would look at another.
local function takes_more(fn, values)
  local ok, message = pcall(fn, table.unpack(values))
  if ok and #values == 0 then return true end
  if ok then return #values < 4 and not pcall(fn, table.unpack(with(values, print))) end
  return message:find("no value") or (#values < 2 and message:find("nil")) or message:find("value expected")
end

-- Lists of makers that the function accepts. Late arguments are like the one before, or a number, vec3 or order.
local function signatures(fn, makers, values, found)
  if pcall(fn, table.unpack(values)) then table.insert(found, makers) end
  if #makers == 6 or not takes_more(fn, values) then return found end
  for i in ipairs(MAKERS) do
    if #makers < 2 or i == makers[#makers] or i == 1 or i == 8 or (i == 3 and #makers == 2) then
      signatures(fn, with(makers, i), with(values, SAMPLES[#makers + 1][i]), found)
    end
  end
  return found
end

-- The numbers that show all of a result. `shape` is a sample of it.
local function parts(name, shape)
  local kind = tycho.type(shape)
  if kind == "boolean" then return name .. " and 1 or 0" end
  if kind == "number" or kind == "nil" then
    return ("tycho.type(%s) == 'number' and %s or -7, math.type(%s) == 'integer' and 1 or 0"):format(name, name, name)
  end
  if kind == "table" then return ("%s[2], %s[#%s - 1]"):format(name, name, name) end
  if kind:find("^ivec") then return name .. ":to_vec3()" end
  if not kind:find("^mat") then return ("%s or %s()"):format(name, kind) end
  return ("columns(%s or %s())"):format(name, kind)
end

local function source_of(name, makers)
  local arguments, values = {}, {}
  for i, maker in ipairs(makers) do
    arguments[i], values[i] = MAKERS[maker]:gsub("%f[%w]v%f[%W]", "v" .. i), SAMPLES[i][maker]
  end
  local shapes, shown = table.pack(load("return " .. name)()(table.unpack(values))), {}
  for i = 1, shapes.n do shown[i] = parts("r" .. i, shapes[i]) end
  return ([[
    local f = %s
    local function columns(m) m = m:to_mat4() return m * vec4.X, m * vec4.Y, m * vec4.Z, m * vec4.W end
    return function(_, v1, v2, v3, v4, v5, v6) local r1, r2, r3, r4 = f(%s) return %s end
  ]]):format(name, table.concat(arguments, ", "), table.concat(shown, ", "))
end

-- Lua compares text, and math.min does not look at a lone argument; kernels refuse both.
local function in_scope(name, makers)
  for _, maker in ipairs(makers) do
    local kind = type(SAMPLES[1][maker])
    if name:find("^math") and kind ~= "number" or name:find("<") and kind == "string" then return false end
  end
  return true
end

describe("every math function", function()
  it("gives in a kernel the bits that it gives alone", function()
    local rng, tried = tycho.rng(5), 0
    local arrays = { [0] = {}, [0.3] = {} }
    for awkward, list in pairs(arrays) do
      for i = 1, 6 do list[i] = support.array(tycho.rng(i), "vec4", 5, awkward) end
    end
    for _, name in ipairs(all_functions()) do
      local found = rng:shuffle(signatures(load("return " .. name)(), {}, {}, {}))
      for n = #found, 1, -1 do
        if not in_scope(name, found[n]) then table.remove(found, n) end
      end
      assert(#found > 0, "found no way to call " .. name)
      for n = 1, math.min(#found, os.getenv("KERNEL_SEEDS") and 1000 or 3) do
        local source, list = source_of(name, found[n]), arrays[rng:pick { 0, 0.3 }]
        local arguments = { list[1] }
        for i = 1, 6 do arguments[i + 1] = rng:chance(0.3) and list[i][1] or list[i] end
        local ok, message = pcall(support.check, { "map" }, assert(load(source, "=source"))(), table.unpack(arguments))
        assert(ok, ("%s\n%s"):format(message, source))
        tried = tried + 1
      end
    end
    assert.is_true(tried > 600)
  end)
end)
