-- Times one case in LuaJIT, over an FFI array of doubles, laid out by element and by lane. The better counts.
local ffi = require "ffi"
local method = require "tests.bench.kernel.method"

local case = require("tests.bench.kernel.cases")[tonumber(arg[1])]
local COMPONENTS = { number = { "" }, vec3 = { "x", "y", "z" }, quat = { "w", "x", "y", "z" } }

local lanes, places = {}, {}
for _, array in ipairs(case.arrays) do
  for _, component in ipairs(COMPONENTS[array[2]]) do
    places[array[1] .. component] = #lanes
    lanes[#lanes + 1] = array
  end
end

local LOOP = [[
  local min, max, sqrt = math.min, math.max, math.sqrt
  return function(a, dt) for i = 0, %d, %d do %s end end
]]

local function time(count, element_step, lane_step)
  local size = (count + 8) * #lanes
  local start, data = ffi.new("double[?]", size), ffi.new("double[?]", size)
  for lane, array in ipairs(lanes) do
    for i = 0, count - 1 do
      start[i * element_step + (lane - 1) * lane_step] = array[3] + (array[4] - array[3]) * method.sample(i, lane)
    end
  end
  local body = case.by_hand:gsub("%$(%a+)", function(name) return ("a[i + %d]"):format(places[name] * lane_step) end)
  local loop = assert(load(LOOP:format((count - 1) * element_step, element_step, body)))()
  local function reset() ffi.copy(data, start, size * 8) end
  local function tick() loop(data, 1 / 60) end
  local nanoseconds = method.time(count, reset, tick)
  reset()
  tick()
  return nanoseconds, data[7 * element_step]
end

for _, count in ipairs(method.SIZES) do
  local by_element, sample = time(count, #lanes, 1)
  print(count, math.min(by_element, (time(count, 1, count + 8))))
  print("sample", sample)
end
