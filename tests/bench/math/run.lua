-- Single math values against a textbook binding, Lua tables and LuaJIT's FFI; and the collector's pauses.
local report = require "tests.bench.report"

local build = arg[1]
local paths = ("LUA_PATH='tests/bench/math/?.lua' LUA_CPATH='%s/?.so;%s/bench/?.so' "):format(build, build)
local program = build .. "/tycho --headless "

local WORKS = {
  { "fall", "v + g * dt, p + v * dt", textbook = 2.5, tables = 4 },
  { "steer", "steering, 8 operations", textbook = 2.5, tables = 4 },
  { "quat", "q * q, q * v", textbook = 2.5, tables = 4 },
  { "mat4", "m * m, m * v", textbook = 2.5, tables = 4 },
  { "fields", "p.x + p.y + p.z", textbook = 2 },
  { "methods", "p:dot(v) + v:length()", textbook = 2 },
}

-- The best figure of each work over several ways to run it.
local function best(runner, library, count, modes)
  local figures = {}
  for _, mode in ipairs(modes or { "" }) do
    local command = ("%s%s tests/bench/math/entities.lua %s %d %s"):format(paths, runner, library, count, mode)
    for name, value in pairs(report.measure(command)) do figures[name] = math.min(figures[name] or value, value) end
  end
  return figures
end

local function compare(title, peer_name, ours, peer, target)
  report.heading(title, peer_name)
  for _, work in ipairs(WORKS) do
    report.row(work[2], ours[work[1]], peer[work[1]], work[target] or tonumber(target))
  end
end

local MODES = { "generational", "incremental" }
for count in (os.getenv("ENTITIES") or "5000"):gmatch("%d+") do
  local ours, module = best(program, "tycho", count, { "", "" }), best("lua5.4", "tycho", count, MODES)
  local textbook, tables = best("lua5.4", "textbook", count, MODES), best("lua5.4", "plain", count, MODES)
  local title = ("%s entities, ns each"):format(count)
  compare(title, "textbook", ours, textbook, "textbook")
  compare(title, "tables", ours, tables, "tables")
  compare(title, "LuaJIT FFI", ours, best("luajit", "plain", count), "none")
  compare(title .. ", in tycho.so", "textbook", module, textbook, "1.5")
end

local function hitches(runner, mode)
  return report.measure(paths .. runner .. " tests/bench/math/hitches.lua " .. mode)
end

local paced, unpaced, peer = hitches(program, "loop"), hitches(program, "script"), hitches("lua5.4", "textbook")
report.heading("200,000 entities, 5,000 updated a tick", "textbook")
report.row("median tick, ms", paced.median, peer.median)
report.row("worst tick, ms", paced.worst, peer.worst)
report.figure("99th percentile over median", paced.p99 / paced.median, 1.5)
report.figure(("peak MB, for %.0f MB live"):format(paced.live), paced.peak, 3 * paced.live + 32)
report.figure("peak MB, never returning to the loop", unpaced.peak, 3 * unpaced.live + 32)
