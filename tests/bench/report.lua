-- What the benchmarks share: running a contender, and printing it beside its peer.
local report = {}

local ROW = "%-46s %12s %12s %8s  %s"

-- Runs a shell command and returns what it printed.
function report.run(command)
  local pipe = assert(io.popen(command))
  local output = pipe:read("a")
  assert(pipe:close(), "failed: " .. command)
  return output
end

-- Runs a command that prints lines of "name number", and returns the numbers by name.
function report.measure(command)
  local figures = {}
  for name, value in report.run(command):gmatch("(%S+)[ \t]+([-+.%de]+)\n") do
    figures[name] = tonumber(value)
  end
  return figures
end

-- Starts a table, such as heading("Rays, µs each", "Bullet").
function report.heading(title, peer)
  print(("\n" .. ROW):format(title, "Tycho", peer, "ratio", "target"))
end

local function verdict(met)
  return met and "met" or "MISSED"
end

-- Two costs, where less is better. The ratio is peer / ours; `target` is the least it should be.
function report.row(name, ours, peer, target)
  local goal = target and ("%g %s"):format(target, verdict(peer / ours >= target)) or ""
  print(ROW:format(name, ("%.4g"):format(ours), ("%.4g"):format(peer), ("%.2f"):format(peer / ours), goal))
end

-- A figure with no peer; `limit` is the most it should be.
function report.figure(name, value, limit)
  local goal = limit and ("at most %.4g %s"):format(limit, verdict(value <= limit)) or ""
  print(ROW:format(name, ("%.4g"):format(value), "", "", goal))
end

return report
