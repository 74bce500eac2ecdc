-- What F3 shows: where the time goes, the memory, and the outlines of the bodies.
local tycho = require "tycho"
local loop = require "tycho.internal.loop"
local native = require "tycho.host.native"

local overlay = {}

local PERIOD = 0.5 -- seconds that the figures are averaged over
local FORMAT = "%.0f frames and %.0f ticks a second, %.1f MB, %d bodies\n"
  .. "update %.2f ms, physics %.2f ms, collection %.2f ms a tick; drawing %.2f ms a frame"

local function new_sums()
  return { since = native.now(), ticks = 0, frames = 0, update = 0, physics = 0, collection = 0, drawing = 0 }
end

local sums, shown, mark = new_sums(), nil, 0

local function lap(name)
  return function()
    local now = native.now()
    if name then sums[name] = sums[name] + now - mark else sums.ticks = sums.ticks + 1 end
    mark = now
  end
end

-- Each stage begins by closing the account of those before it.
local LAPS = { input = lap(), physics = lap "update", sound = lap "physics" }
for _, stage in ipairs(loop.stages) do
  if LAPS[stage.name] then table.insert(stage, 1, LAPS[stage.name]) end
end

local function draw_bodies()
  local world = rawget(tycho, "world")
  if world and native.has_overlay() then tycho.gfx.world(world, { outline = true }) end
end

-- Only the game's cameras know where its bodies are on the screen.
local camera_methods = getmetatable(tycho.gfx.camera()).__members
local draw_through = camera_methods.draw
local camera_was_used = false
function camera_methods.draw(camera, ...)
  draw_through(camera, ...)
  draw_through(camera, draw_bodies)
  camera_was_used = true
end

local function describe(megabytes)
  local world, seconds = rawget(tycho, "world"), native.now() - sums.since
  local per_tick = 1000 / math.max(sums.ticks, 1)
  return FORMAT:format(sums.frames / seconds, sums.ticks / seconds, megabytes, world and #world:bodies() or 0,
    sums.update * per_tick, sums.physics * per_tick, sums.collection * per_tick, sums.drawing * 1000 / sums.frames)
end

---Counts a frame, and gives the text to show.
---@param drawing number seconds
---@param collection number seconds
---@param megabytes number
---@return string
function overlay.frame(drawing, collection, megabytes)
  if not camera_was_used then draw_bodies() end
  camera_was_used = false
  sums.frames, sums.drawing, sums.collection = sums.frames + 1, sums.drawing + drawing, sums.collection + collection
  if native.now() < sums.since + PERIOD then return shown or describe(megabytes) end
  shown, sums = describe(megabytes), new_sums()
  return shown
end

---Drops what was counted while the overlay was hidden.
function overlay.reset() sums, shown = new_sums(), nil end

return overlay
