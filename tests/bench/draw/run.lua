-- Drawing against LÖVE, as whole processes with every frame submitted to OpenGL.
--   lua5.4 tests/bench/draw/run.lua BUILD [PART]     PART is one of the names in `parts`
local report = require "tests.bench.report"

local tycho = arg[1] .. "/tycho"
local NO_RASTER = "GALLIUM_NOOP=1"

-- The least wall time, in milliseconds, of each command. They take turns.
local function race(rounds, ...)
  local best = {}
  for _ = 1, rounds do
    for i, command in ipairs { ... } do
      local timed = "bash -c 'TIMEFORMAT=%%3R; time %s >/dev/null' 2>&1"
      local seconds = report.run(timed:format(command)):match "([%d.]+)%s*$"
      best[i] = math.min(best[i] or math.huge, seconds * 1000)
    end
  end
  return table.unpack(best)
end

local function compare(name, target, settings, ours, theirs, count, frames, rounds)
  local command = "SDL_VIDEODRIVER=offscreen " .. settings .. " %s %s " .. count .. " " .. frames
  local a, b = race(rounds or 3, command:format(tycho .. " tests/bench/draw/tycho", ours),
    command:format("love tests/bench/draw/love", theirs))
  report.row(name, a, b, target)
end

local parts = {}

function parts.sprites()
  report.heading("gfx.sprites, 50,000, no raster, ms", "LÖVE")
  compare("300 frames; SpriteBatch", 3, NO_RASTER, "arrays", "batch", 50000, 300)
  compare("300 frames; FFI, instances and a shader", 3, NO_RASTER, "arrays", "instances", 50000, 300)
  compare("3,000 frames; the same", 3, NO_RASTER, "arrays", "instances", 50000, 3000)
end

function parts.turning()
  report.heading("gfx.sprites, 50,000 turning, no raster, ms", "LÖVE")
  compare("100 frames; SpriteBatch", 2, NO_RASTER, "turning_arrays", "turning_batch", 50000, 100)
  compare("300 frames; FFI, instances and a shader", 2, NO_RASTER, "turning_arrays", "turning_instances", 50000, 300)
  compare("3,000 frames; the same", 2, NO_RASTER, "turning_arrays", "turning_instances", 50000, 3000)
end

function parts.calls()
  report.heading("gfx.sprite each, 50,000, no raster, ms", "LÖVE")
  compare("150 frames; draw each", 1, NO_RASTER, "calls", "calls", 50000, 150)
  compare("150 frames; SpriteBatch", 1, NO_RASTER, "calls", "batch", 50000, 150)
end

function parts.others()
  report.heading("One call each, 100 frames, no raster, ms", "LÖVE")
  compare("50,000 turning sprites", nil, NO_RASTER, "turning", "turning", 50000, 100)
  compare("10,000 circles", nil, NO_RASTER, "circles", "circles", 10000, 100)
  compare("2,000 labels", nil, NO_RASTER, "text", "text", 2000, 100)
end

function parts.raster()
  report.heading("Rasterised, ms", "LÖVE")
  compare("50,000, 15 frames: gfx.sprites; SpriteBatch", 1, "", "arrays", "batch", 50000, 15)
  compare("50,000, 15 frames: gfx.sprites; instances", 1, "", "arrays", "instances", 50000, 15)
  compare("500, 200 frames: one call each", 1, "", "calls", "calls", 500, 200)
end

function parts.start()
  report.heading("Starting, ms", "LÖVE")
  compare("to the end of the first frame", 1, "", "text", "text", 1, 1, 10)
  report.figure("a script that draws nothing", race(20, tycho .. " -e x=1"), 10)
end

for _, name in ipairs(arg[2] and { arg[2] } or { "sprites", "turning", "calls", "others", "raster", "start" }) do
  parts[name]()
end
