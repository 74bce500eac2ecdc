-- Kernels beside LuaJIT and a fused loop in C. A second argument picks the cases whose names match it.
local report = require "tests.bench.report"
local method = require "tests.bench.kernel.method"

local build, pattern = arg[1], arg[2] or ""
local WIDTHS = { number = 1, vec3 = 3, quat = 4 }

local function ranges(case)
  local text = ""
  for _, array in ipairs(case.arrays) do text = text .. (" %s %s"):format(array[3], array[4]):rep(WIDTHS[array[2]]) end
  return text
end

local results = {}
for i, case in ipairs(require "tests.bench.kernel.cases") do
  if case.name:find(pattern) then
    local result = {
      name = case.name:gsub("_", ", "),
      ours = report.measure(("LUA_CPATH='%s/?.so' lua5.4 tests/bench/kernel/kernels.lua %d"):format(build, i)),
      luajit = report.measure("luajit tests/bench/kernel/luajit.lua " .. i),
      fused = report.measure(("%s/bench/kernel_fused %s%s"):format(build, case.name, ranges(case))),
    }
    assert(math.abs(result.ours.sample - result.luajit.sample) < 1e-9, case.name .. ": the two versions disagree")
    table.insert(results, result)
  end
end

local function by_size(title, peer_name, peer, target)
  report.heading(title, peer_name)
  for _, result in ipairs(results) do
    for _, count in ipairs(method.SIZES) do
      local key = tostring(count)
      report.row(("%s, %d"):format(result.name, count), result.ours[key], result[peer][key], target(count))
    end
  end
end

by_size("Kernels, ns an element", "LuaJIT", "luajit", function(count) return count < 1000000 and 3 or 1.5 end)
by_size("Kernels, ns an element", "fused C", "fused", function() return 0.5 end)

report.heading("16 elements, ns a call", "plain loop")
for _, result in ipairs(results) do report.row(result.name, result.ours.small, result.ours.plain, 1) end

report.heading("Compiling and the first call, µs", "")
for _, result in ipairs(results) do report.figure(result.name, result.ours.compile, 1000) end
