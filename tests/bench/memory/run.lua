-- Plays each example for long, and checks that its memory stays flat. `run.lua BUILD NAME...` plays only those.
local report = require "tests.bench.report"

local build = arg[1]
local TICKS, DRAWN_TICKS = 100000, 2000
local MOST_GROWTH, MOST_HEAP_GROWTH = 2, 0.25 -- MiB

local function play(name, ticks, option)
  local copy = ("%s/bench/memory/%s"):format(build, name)
  report.run(("rm -rf %s && mkdir -p %s && cp -r examples/%s/. %s"):format(copy, copy, name, copy))
  report.run(("cat tests/bench/memory/probe.lua >>%s/main.lua"):format(copy))
  local options = ("--headless --frames %d --seed 1 --save-dir %s/saves %s"):format(ticks, copy, option)
  local mib = report.measure(("%s/tycho %s %d %s"):format(build, copy, ticks, options))
  local title = ("%s, %d ticks%s"):format(name, ticks, option == "" and " drawn" or "")
  report.figure(("%s, of %.0f"):format(title, mib.early), mib.late - mib.early, MOST_GROWTH)
  report.figure(("  in Lua, of %.2f"):format(mib.early_heap), mib.late_heap - mib.early_heap, MOST_HEAP_GROWTH)
end

report.heading("Growth over the second half of a run, MiB", "")
for name in (arg[2] and table.concat(arg, " ", 2) or report.run "ls examples"):gmatch "%S+" do
  play(name, TICKS, "--no-draw")
  play(name, DRAWN_TICKS, "")
end
