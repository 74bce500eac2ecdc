-- Compares kernels with plain calls, bit for bit.
local tycho = require "tycho"

local support = {}

-- The instruction sets that this machine has.
support.LEVELS = {}
for _, name in ipairs { "base", "avx2", "avx512" } do
  if tycho.kernel(math.abs, { instructions = name }).instructions == name then table.insert(support.LEVELS, name) end
end

local AWKWARD = {
  0.0, -0.0, 1.0, -1.0, 0.5, -2.5, 2.0, 3.0, 30.0, 45.0, -90.0, 180.0, 360.0, 725.0, math.huge, -math.huge, 0 / 0,
  1e300, -1e300, 1e-300, 5e-324, 2.0 ^ 53, 2.0 ^ 63, -2.0 ^ 63, 1e17,
}

local function number(rng, awkward)
  if rng:chance(awkward) then return rng:pick(AWKWARD) end
  return rng:chance(0.3) and rng:range(0, 1) or rng:range(-5, 5)
end

local WIDTHS = { vec2 = 2, vec3 = 3, vec4 = 4, quat = 4 }

-- A value of an array's kind; `awkward` is the chance that a component is a zero, an infinity or the like.
function support.value(rng, kind, awkward)
  if kind == "number" then return number(rng, awkward) end
  if rng:chance(awkward / 4) then return tycho[kind](table.unpack({ 0, 0, 0, 0 }, 1, WIDTHS[kind])) end
  local parts = {}
  for i = 1, WIDTHS[kind] do parts[i] = number(rng, awkward) end
  return tycho[kind](table.unpack(parts))
end

function support.array(rng, kind, count, awkward)
  local array = tycho.array(kind, count)
  for i = 1, count do array[i] = support.value(rng, kind, awkward) end
  return array
end

-- An array holds an integer as a float. Which NaN comes out is up to the processor.
local function same_number(a, b)
  a = math.type(a) == "integer" and a + 0.0 or a
  return a == b and 1 / a == 1 / b or a ~= a and b ~= b
end

local function same(a, b)
  if type(a) == "number" or type(b) == "number" then return type(a) == type(b) and same_number(a, b) end
  if tycho.type(a) ~= tycho.type(b) then return false end
  local x, y = { a:unpack() }, { b:unpack() }
  for i = 1, #x do
    if not same_number(x[i], y[i]) then return false end
  end
  return true
end

local function call_on(fn, arguments, i)
  local values = {}
  for k = 1, arguments.n do
    local argument = arguments[k]
    if tycho.type(argument) == "array" then argument = argument[i] end
    values[k] = argument
  end
  return table.pack(pcall(fn, table.unpack(values, 1, arguments.n)))
end

local function exact(value)
  return type(value) == "number" and ("%a"):format(value) or tostring(value)
end

local function compare(rows, arrays, how)
  for i, row in ipairs(rows) do
    if row.n - 1 ~= #arrays then error(("%s: %d results, not %d"):format(how, #arrays, row.n - 1), 0) end
    for k, array in ipairs(arrays) do
      if not same(row[k + 1], array[i]) then
        error(("%s: result %d of element %d is %s, not %s"):format(how, k, i, exact(array[i]), exact(row[k + 1])), 0)
      end
    end
  end
end

local function copies(arguments)
  local copied, made = {}, {}
  for k = 1, arguments.n do
    local argument = arguments[k]
    if tycho.type(argument) == "array" then
      made[argument] = made[argument] or argument:copy()
      argument = made[argument]
    end
    copied[k] = argument
  end
  return table.unpack(copied, 1, arguments.n)
end

-- Raises unless each method ("map", "apply") gives what plain calls give, on every instruction set. If a plain
-- call raises, the kernel must too, for the same element; then it returns false.
function support.check(methods, fn, ...)
  local arguments, rows, failing = table.pack(...), {}, nil
  for i = 1, #arguments[1] do
    rows[i] = call_on(fn, arguments, i)
    if not rows[i][1] then
      failing = i
      break
    end
  end
  for _, level in ipairs(support.LEVELS) do
    local kernel = tycho.kernel(fn, { instructions = level })
    for _, method in ipairs(methods) do
      local results = { pcall(kernel[method], kernel, copies(arguments)) }
      if failing then
        local wanted = ("%s (element %d)"):format(rows[failing][2], failing)
        if results[2] ~= wanted then error(("%s gave %s, not the error %s"):format(method, results[2], wanted), 0) end
      elseif not table.remove(results, 1) then
        error(results[1], 0)
      else
        compare(rows, results, level .. " " .. method)
      end
    end
  end
  return not failing
end

-- As check with map, for a function that must not raise.
function support.same_as_plain(fn, ...)
  assert(support.check({ "map" }, fn, ...), "the function raised")
end

return support
