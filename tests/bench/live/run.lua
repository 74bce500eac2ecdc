-- How soon the program starts, and how soon a saved edit shows in a running game.
package.path = "./?.lua;./?/init.lua;" .. package.path
local report = require "tests.bench.report"
local support = require "tests.host.support"

support.program = (arg[1] or "build") .. "/tycho"

local function median(samples)
  table.sort(samples)
  return samples[(#samples + 1) // 2]
end

local function start_milliseconds(...)
  local RUNS, samples = 20, {}
  local loop = ("for i in $(seq %d); do %s; done"):format(RUNS, support.quote(...))
  for i = 1, 5 do
    local start = support.now()
    support.shell(loop)
    samples[i] = (support.now() - start) * 1000 / RUNS
  end
  return median(samples)
end

local GAME = [[
local entities, shown, M = {}, nil, {}
local function version() return %d end
function tycho.load()
  for i = 1, %d do entities[i] = { position = vec3(i, 0, 0), velocity = vec3(), health = 1 } end
end
function tycho.update()
  if version() ~= shown then print("<" .. version() .. ">") end
  shown = version()
end
]]
local FILLER = "function M.f%d(a, b)\n  local c = a + b\n  if c > #entities then return vec3(c, a, b):length() end\n"
  .. "  return c\nend\n"

-- From the save until the new code has printed, to within the 5 ms that the output is polled at.
local function reload_milliseconds(entities, lines)
  local filler, samples = {}, {}
  for i = 1, lines // 5 do filler[i] = FILLER:format(i) end
  local function text(version) return GAME:format(version, entities) .. table.concat(filler) end
  local path = support.file(text(0), ".lua")
  local game <close> = support.start { path }
  game:expect "<0>"
  for version = 1, 7 do
    support.sleep(0.113)
    local edited, start = text(version), support.now()
    support.write(path, edited)
    game:expect(("<%d>"):format(version))
    samples[version] = (support.now() - start) * 1000
  end
  return median(samples)
end

local script = support.folder { ["main.lua"] = "local x = 1" } .. "/main.lua"
local ours = start_milliseconds(support.program, script)
report.heading("A script that ends at once, ms", "lua5.4")
report.row("start to exit", ours, start_milliseconds("lua5.4", script))
report.figure("start to exit", ours, 10)

report.heading("From a save to the new code, ms", "")
report.figure("a file of 300 lines", reload_milliseconds(100, 300), 200)
report.figure("a file of 5,000 lines", reload_milliseconds(100, 5000), 200)
report.figure("300 lines, 200,000 entities", reload_milliseconds(200000, 300), 200)
