-- Runs the case of that name, and prints its CPU time, its peak of memory and how it ended.
local function run(case)
  local input = case.prepare and case.prepare()
  local start = os.clock()
  local ok, refusal = pcall(case.run, input)
  local seconds = os.clock() - start
  assert(ok == (case.refused == nil), refusal or "it was not refused")
  assert(ok or refusal:gsub(",", ""):find(case.refused, 1, true), refusal)
  local status <close> = assert(io.open "/proc/self/status")
  local peak = status:read "a":match "VmHWM:%s*(%d+)" / 1024
  print(("%.3f %.0f %s"):format(seconds, peak, ok and "ok" or refusal:gsub("^[^ ]*:%d+: ", "")))
end

tycho.mods.expose { take = function() end }

function tycho.load()
  for _, case in ipairs(require "cases") do
    if case.name == arg[1] then run(case) end
  end
end
