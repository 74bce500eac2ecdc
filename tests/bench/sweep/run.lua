-- Every public function, through the program, tycho.so and C, and how costs grow with size. It prints the worst of
-- each; all the figures stay in build/bench/sweep. ONLY=PATTERN times just the Lua names that match.
local report = require "tests.bench.report"

local root = report.run("pwd"):match "[^\n]*"
local build = report.run(("cd '%s' && pwd"):format(arg[1])):match "[^\n]*"
local folder = build .. "/bench/sweep"
local SHOWN, MOST_GROWTH = 15, 4

report.run(("rm -rf '%s' && mkdir -p '%s'"):format(folder, folder))
report.run(("'%s/tycho' --headless --wav '%s/shot.wav' -e 'audio.play(audio.synth())'"):format(build, folder))
assert(io.open(folder .. "/ship.obj", "w")):write("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"):close()

-- Returns rows of {name, figure...}, and of {name, reason} for what was not reached.
local function read(file)
  local rows, unreached = {}, {}
  for line in io.lines(folder .. "/" .. file) do
    local row = {}
    for cell in line:gmatch "[^\t]+" do row[#row + 1] = tonumber(cell) or cell end
    table.insert(type(row[2]) == "number" and rows or unreached, row)
  end
  return rows, unreached
end

local function measure(part, interface)
  local file = ("%s-%s.tsv"):format(part, interface)
  local runner = interface == "module" and "lua5.4" or ("'%s/tycho' --headless --save-dir ."):format(build)
  local paths = ("LUA_PATH='%s/tests/bench/sweep/?.lua;%s/tests/host/manual/?.lua' LUA_CPATH='%s/?.so'")
    :format(root, root, build)
  report.run(("cd '%s' && %s %s -e 'require \"measure\"(%q, %q)'"):format(folder, paths, runner, part, file))
  return read(file)
end

local function cost(row) return row[2] end
local function growth(row) return row[2] / row[3] end
local function gap(row) return math.max(growth(row), 1 / growth(row)) end

-- Prints the rows that have the most of `by`.
local function worst(title, peer, rows, by, print_row)
  table.sort(rows, function(a, b) return by(a) > by(b) end)
  report.heading(title:format(#rows), peer)
  for i = 1, math.min(SHOWN, #rows) do print_row(rows[i]) end
end

local function print_cost(row) report.figure(row[1], row[2]) end

local function paired(rows, others)
  local by_name, both = {}, {}
  for _, row in ipairs(others) do by_name[row[1]] = row[2] end
  for _, row in ipairs(rows) do both[#both + 1] = by_name[row[1]] and { row[1], row[2], by_name[row[1]] } end
  return both
end

local function sweep(part, title)
  local program, unreached = measure(part, "program")
  local module, absent = measure(part, "module")
  worst(title, "", program, cost, print_cost)
  worst("Widest gaps of %d in both interfaces, ns", "tycho.so", paired(program, module), gap, function(row)
    report.row(row[1], row[2], row[3])
  end)
  print(("\nNot reached: %d in the program, and %d in tycho.so, which has no devices"):format(#unreached, #absent))
  for _, row in ipairs(unreached) do print(("  %s: %s"):format(row[1], (row[2]:gsub("^%S+:%d+: ", "")))) end
  return program
end

report.run(("'%s/bench/sweep_operations' > '%s/operations.tsv'"):format(build, folder))
worst("Slowest of %d math forms in C, ns", "", read "operations.tsv", cost, print_cost)
sweep("calls", "Slowest of %d calls and fields, ns")
local jobs = sweep("growth", "Slowest of %d large jobs, ns an item")
worst("Growth of an item's cost, at 16 times the size", "", jobs, growth, function(row)
  report.figure(row[1], growth(row), MOST_GROWTH)
end)
