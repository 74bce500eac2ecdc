-- Wrong and extreme values, and ways to spoil a good one.
local values = {}

local NUMBERS = {
  0, -0.0, -1, 1, 2, 3, 0.5, -0.5, 257, 65537, 1e9, -1e9, 1e19, 1e39, 1e200, 1.7e308, -1.7e308, 1e-30, 5e-324,
  1 / 0, -1 / 0, 0 / 0, 1 << 31, (1 << 32) + 1, math.maxinteger, math.mininteger,
}
local STRINGS = { "", " ", "1", "\0", "a\0b", "\xff\xc0\x80", "%s%n", "é\r\n\t", ".", "#", ("long "):rep(300) }
local MATH = { vec2 = 2, vec3 = 3, vec4 = 4, quat = 4, mat3 = 9, mat3x4 = 12, mat4 = 16 }

local SEED = tonumber(os.getenv "TYCHO_SEED") or 1
local rng = tycho.rng(SEED)
math.randomseed(SEED)

-- Objects of every type met so far, live or stale: a few of each.
local objects, kinds = {}, {}
function values.remember(object)
  local kind = getmetatable(object)
  if not kinds[kind] then
    kinds[kind] = {}
    objects[#objects + 1] = kinds[kind]
  end
  kinds[kind][math.random(1, math.min(#kinds[kind] + 1, 4))] = object
end

local function math_value(name)
  local parts, same = {}, math.random(1, 2) == 1 and rng:pick(NUMBERS)
  for i = 1, MATH[name] do parts[i] = same or rng:pick { 0, 1, rng:pick(NUMBERS) } end
  return name:find "^mat" and tycho[name].from_rows(parts) or tycho[name](table.unpack(parts))
end

local function fail() error("planted", 0) end

local MAKERS = {
  function() return nil end,
  function() return rng:pick { true, false } end,
  function() return rng:pick(NUMBERS) end,
  function() return rng:pick(STRINGS) end,
  function() return math_value(rng:pick { "vec2", "vec3", "vec4", "quat", "mat3", "mat3x4", "mat4" }) end,
  function() return rng:pick { ivec2(-(1 << 31), (1 << 31) - 1), ivec3(), vec2(1, 2), vec3(1, 2, 3) } end,
  function() return rng:pick { {}, { {} }, { 1, 2, 3 }, { vec3(), "x" }, { [1 << 40] = 1 }, { [true] = 1 } } end,
  function() return rng:pick { fail, function() end, function(...) return ... end, function() return 0 / 0 end } end,
  function() return rng:pick { io.stdin, coroutine.create(fail), debug.upvalueid(fail, 1) } end,
  function() return objects[1] and rng:pick(rng:pick(objects)) end,
  function()
    local loop = {}
    loop[1], loop.parent = loop, loop
    return loop
  end,
}

function values.any() return (rng:pick(MAKERS)()) end

-- Options as they were given, if they were, with one of those keys set as well.
function values.with_option(good, keys)
  local options = {}
  for key, value in pairs(type(good) == "table" and good or {}) do options[key] = value end
  options[rng:pick(keys)] = values.spoil(rng:pick { 1, 1, vec2(), vec3(), { 1, 1, 1, 1 }, true })
  return options
end

-- A function or a table that acts as the good one does, but first does harm in the middle of the call.
function values.treacherous(good, harm)
  if type(good) == "function" then
    return function(...)
      harm()
      return good(...)
    end
  end
  local function get(_, key)
    harm()
    return good[key]
  end
  return setmetatable({}, { __index = get, __len = function() return #good end })
end

local function spoil_table(good, depth)
  local copy, keys = {}, {}
  for key, value in pairs(good) do
    copy[key] = value
    if type(key) == "string" or type(key) == "number" then keys[#keys + 1] = key end
  end
  table.sort(keys, function(a, b) return tostring(a) < tostring(b) end)
  local key = keys[1] and rng:pick(keys) or 1
  copy[key] = values.spoil(copy[key], depth + 1)
  return copy
end

-- Mostly an extreme value of the same type, which gets past the check of the type. Of a table, one entry changes.
function values.spoil(good, depth)
  local kind = tycho.type(good)
  if math.random(1, 4) == 1 or (depth or 0) > 5 then return values.any() end
  if kind == "number" then return rng:pick(NUMBERS) end
  if kind == "string" then return rng:pick { rng:pick(STRINGS), good:sub(1, math.random(0, #good)), good:upper() } end
  if MATH[kind] then return math_value(kind) end
  if kinds[getmetatable(good) or 0] then return rng:pick(kinds[getmetatable(good)]) end
  if type(good) == "table" then return spoil_table(good, depth or 0) end
  return values.any()
end

return values
