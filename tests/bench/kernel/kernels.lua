-- Times one case as a kernel: on large arrays, on 16 elements beside the plain loop, and compiling.
local tycho = require "tycho"
local method = require "tests.bench.kernel.method"

local case = require("tests.bench.kernel.cases")[tonumber(arg[1])]
local WIDTHS = { number = 1, vec3 = 3, quat = 4 }

local fn = assert(load([[
  local tycho = ...
  local vec3, ease, dt = tycho.vec3, tycho.ease, 1 / 60
  local GRAVITY, TARGET = vec3(0, 0, -9.81), vec3(1, 2, 3)
  local MATRIX = tycho.mat3x4.from_rows { 0.36, 0.48, -0.8, 1, -0.8, 0.6, 0.01, 2, 0.48, 0.64, 0.6, 3 }
  return ]] .. case.kernel))(tycho)

local function starting_arrays(count)
  local arrays, lane, elements = {}, 0, tycho.array("number", count):sequence(0)
  for i, array in ipairs(case.arrays) do
    local parts = {}
    for c = 1, WIDTHS[array[2]] do
      lane = lane + 1
      local function start(n) return array[3] + (array[4] - array[3]) * method.sample(n, lane) end
      parts[c] = tycho.kernel(start):map(elements)
    end
    arrays[i] = parts[2] and tycho.kernel(tycho[array[2]]):map(table.unpack(parts)) or parts[1]
  end
  return arrays
end

local kernel = tycho.kernel(fn, { instructions = arg[2] })

local function time(count, make, tick)
  local start, state = starting_arrays(count), {}
  return method.time(count, function()
    for i, array in ipairs(start) do state[i] = make(array, state[i]) end
  end, function() tick(state[1], state[2], state[3]) end)
end

local function refill(array, old) return old and old:copy_from(array) or array:copy() end
local function apply(a, b, c) kernel:apply(a, b, c) end

local function plain_loop(a, b, c)
  if c then
    for i = 1, #a do a[i], b[i] = fn(a[i], b[i], c[i]) end
  elseif case.name == "rotate" then
    for i = 1, #a do a[i] = fn(a[i], b[i]) end
  elseif b then
    for i = 1, #a do a[i], b[i] = fn(a[i], b[i]) end
  else
    for i = 1, #a do a[i] = fn(a[i]) end
  end
end

for _, count in ipairs(method.SIZES) do print(count, time(count, refill, apply)) end
print("small", time(16, refill, apply) * 16)
print("plain", time(16, function(array) return array:to_table() end, plain_loop) * 16)

local arrays = starting_arrays(16)
local first = kernel:apply(table.unpack(arrays))[8]
print("sample", type(first) == "number" and first or first.x)

local start = os.clock()
for _ = 1, 200 do tycho.kernel(fn):apply(table.unpack(arrays)) end
print("compile", (os.clock() - start) / 200 * 1e6)
