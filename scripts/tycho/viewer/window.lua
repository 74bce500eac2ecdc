-- What show and plot share: their last argument, their colours, and the one view that the window holds.
local tycho = require "tycho"
local loop = require "tycho.internal.loop"
local check, gfx, vec2 = tycho.check, tycho.gfx, tycho.vec2

local window = {}

window.BACKGROUND, window.GRID, window.FAINT, window.TEXT = "#14171f", "#2a303d", "#8490a5", "#e6eaf2"
local SERIES = { "#ffc857", "#5ec8f2", "#ff8fb1", "#9be37a", "#b9a0ff", "#ff9a52", "#5fe0c5", "#d9d9d9" }

---@param number integer
---@return string
function window.color(number) return SERIES[(number - 1) % #SERIES + 1] end

---1, 2 or 5 times a power of ten: the least that is `size` or more.
---@param size number
---@return number
function window.round_step(size)
  local power = 10 ^ math.floor(math.log(size, 10))
  return power * (size <= power and 1 or size <= 2 * power and 2 or size <= 5 * power and 5 or 10)
end

---A table's keys: those of its list, then its names in order.
---@param map table
---@return any[]
function window.keys(map)
  local keys, names = {}, {}
  for i in ipairs(map) do keys[i] = i end
  for key in pairs(map) do names[#names + 1] = type(key) == "string" and key or nil end
  table.sort(names)
  return table.move(names, 1, #names, #keys + 1, keys)
end

---Takes the options, or the path of a PNG, off the end of the arguments.
---@param name string
---@param arguments {n: integer, [integer]: any}
---@param keys string[]
---@return table
function window.take_options(name, arguments, keys)
  local last = arguments.n > 1 and arguments[arguments.n]
  if type(last) == "string" and last:lower():find "%.png$" then last = { save = last } end
  if type(last) ~= "table" or getmetatable(last) or last[1] ~= nil then return {} end
  arguments.n = arguments.n - 1
  check.options(name, last, { "save", "size", table.unpack(keys) })
  check.type(name, "save", last.save, "string or nil")
  check.type(name, "size", last.size, "vec2, ivec2 or nil")
  return last
end

local MOST_LABELS = 16

---@param entries {label: string, color: string}[]
---@param corner vec2
function window.legend(entries, corner)
  for i = 1, math.min(#entries, MOST_LABELS) do
    local at = corner + vec2(0, 20 * (i - 1))
    gfx.rect(at + vec2(0, 4), 10, 10, { color = entries[i].color, radius = 2 })
    gfx.text(entries[i].label, at + vec2(18, 0), { color = window.TEXT, size = 14 })
  end
  if #entries <= MOST_LABELS then return end
  local rest = ("and %d more"):format(#entries - MOST_LABELS)
  gfx.text(rest, corner + vec2(18, 20 * MOST_LABELS), { color = window.FAINT, size = 14 })
end

---@class tycho.viewer.View
---@field draw fun(is_live: boolean) live in the window, or else for a file
---@field update? fun(dt: number)

---@type tycho.Owner?
local open

function window.close()
  if open then open:drop() end
  open = nil
end

---@param view tycho.viewer.View
---@param is_live boolean
local function draw(view, is_live)
  gfx.push()
  local _ <close> = setmetatable({}, { __close = gfx.pop })
  gfx.clear(window.BACKGROUND)
  view.draw(is_live)
end

---A fault in what is shown closes the view, and does not stop the game.
---@param fn function
local function guarded(fn, ...)
  local ok, message = pcall(fn, ...)
  if ok then return end
  window.close()
  print(message)
end

---Writes the view to `options.save` or, without that, puts it in the window in place of the one before.
---@param view tycho.viewer.View
---@param options {save: string?, size: vec2|ivec2|nil}
function window.present(view, options)
  if options.save then
    local size = (options.size or tycho.ivec2(960, 540)):to_ivec2()
    local canvas = gfx.canvas(size.x, size.y, { antialias = true })
    local _ <close> = setmetatable({}, { __close = function() canvas:release() end })
    canvas:draw(draw, view, false)
    return canvas:save(options.save)
  end
  gfx.size() -- raises where there is no screen
  window.close()
  -- A game beneath hears Escape too, and may quit for it.
  window.how_to_close = loop.draws() and "show(): close" or "Esc: close"
  open = tycho.owner():child("viewer")
  local _ <close> = open:enter()
  tycho.on("draw", function() guarded(draw, view, true) end)
  tycho.on("close", window.close)
  tycho.on("update", function(dt)
    if view.update then view.update(dt) end
    if tycho.input.pressed("escape") then window.close() end
  end)
end

return window
