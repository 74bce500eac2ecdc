-- Goes up to each limit and past it, under a cap on memory and time. `run.lua BUILD PATTERN` runs the cases that match.
local report = require "tests.bench.report"

local CAP = "ulimit -v 4000000; ulimit -t 60" -- KiB and seconds
local build, folder = arg[1], arg[1] .. "/bench/limits"

report.run(([[
  rm -rf %s && mkdir -p %s && cp -r tests/bench/limits/. %s && cd %s &&
  truncate -s 1G full.bin && truncate -s 1073741825 over.bin]]):format(folder, folder, folder, folder))

local ROW = "%-46s %8s %8s  %s"
print(("\n" .. ROW):format("At and past the limits", "CPU s", "MiB", ""))
local failures = 0
for _, case in ipairs(dofile "tests/bench/limits/cases.lua") do
  if case.name:find(arg[2] or "") then
    local command = ("%s; %s/tycho %s '%s' --headless --frames 1 --save-dir %s/saves 2>&1 || echo failed"):format(
      CAP, build, folder, case.name, folder)
    local output = report.run(command)
    local seconds, mib, result = output:match "^(%S+) (%S+) ([^\n]*)\n$"
    print(ROW:format(case.name, seconds or "", mib or "", result or "FAILED: " .. output))
    failures = failures + (result and 0 or 1)
  end
end
report.run("rm -r " .. folder)
os.exit(failures == 0)
