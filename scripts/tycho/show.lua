-- show(...): vectors, rotations, matrices, nodes and worlds in space, under an orbiting camera.
local tycho = require "tycho"
local figures = require "tycho.viewer.figures"
local Orbit = require "tycho.viewer.orbit"
local window = require "tycho.viewer.window"
local check, gfx, vec2, vec3 = tycho.check, tycho.gfx, tycho.vec2, tycho.vec3

local MOST_ITEMS = 1000
local FARTHEST = 1e9
local SHOWN = "vector, quat, matrix, list of points, node, body, world, model or function"
local KEYS = "drag or arrows: orbit     right drag: move     wheel: zoom"

---@class tycho.viewer.Item
---@field value any
---@field figure tycho.viewer.Figure
---@field name? string
---@field color string
---@field label? string

---@alias tycho.viewer.Items {[integer]: tycho.viewer.Item, may_change: boolean?}

local function is_vector(value) return figures[tycho.type(value)] == figures.vec3 end

local function is_points(value)
  if tycho.type(value) == "array" then return #value == 0 or is_vector(value[1]) end
  if type(value) ~= "table" then return false end
  for _, item in ipairs(value) do
    if not is_vector(item) then return false end
  end
  return value[1] ~= nil
end

---A function stands for what it returns now, and a table for what it holds.
---@param items tycho.viewer.Items
---@param place integer
---@param value any
---@param name? string
---@param depth integer
local function add(items, place, value, name, depth)
  local figure = figures[is_points(value) and "points" or tycho.type(value)]
  if figure then
    if #items == MOST_ITEMS then check.fail(("show: at most %d things fit"):format(MOST_ITEMS)) end
    items[#items + 1] = { value = value, figure = figure, name = name, color = window.color(#items + 1) }
  elseif type(value) == "function" and depth < 3 then
    items.may_change = true
    for _, result in ipairs { value() } do add(items, place, result, name, depth + 1) end
  elseif type(value) == "table" and depth < 3 then
    for _, key in ipairs(window.keys(value)) do
      add(items, place, value[key], type(key) == "string" and key or name, depth + 1)
    end
  else
    check.refuse("show", name or place, value, SHOWN)
  end
end

---@return tycho.viewer.Items
local function items_of(arguments)
  local items = {}
  for place = 1, arguments.n do add(items, place, arguments[place], nil, 0) end
  return items
end

local function is_drawable(point) return point:length() <= FARTHEST end

---Looks at all the items; from straight above, if they are flat on the ground.
---@param items tycho.viewer.Items
local function first_orbit(items, options)
  local low, high
  for _, item in ipairs(items) do
    for _, point in ipairs(item.figure.extent(item.value)) do
      if is_drawable(point) then low, high = point:min(low or point), point:max(high or point) end
    end
  end
  low, high = low or vec3.ZERO, high or vec3.ZERO
  local is_flat, radius = low.z == 0 and high.z == 0, low:distance(high) / 2
  return Orbit.new(low:lerp(high, 0.5), radius > 1e-9 and radius * 1.25 or 1,
    check.number("show", "facing", options.facing or is_flat and 0 or -30),
    tycho.clamp(check.number("show", "pitch", options.pitch or is_flat and -90 or -25), -90, 90))
end

---@param orbit tycho.viewer.Orbit
---@param step number
local function draw_ground(orbit, step)
  gfx.push()
  gfx.translate(((orbit.centre.xy / step):round() * step):unpack())
  gfx.grid(24 * step, step, { color = window.GRID })
  gfx.pop()
  for axis in ("xyz"):gmatch "." do
    local tip = vec3[axis:upper()] * math.ceil(0.6 * orbit.radius / step) * step
    if axis ~= "z" or orbit.pitch > -85 then
      gfx.line(vec3.ZERO, tip, { color = window.FAINT })
      gfx.text(axis, tip * 1.06, { color = window.FAINT, size = 14, align = "center", valign = "middle" })
    end
  end
end

local function shortened(digits) return ("%.5g"):format(tonumber(digits)) end

---@param item tycho.viewer.Item
---@param size number
local function draw_item(item, size)
  local anchor = item.figure.anchor and item.figure.anchor(item.value)
  item.label = (item.name and item.name .. ": " or "") .. item.figure.text(item.value):gsub("%d+%.%d+", shortened)
  if anchor and not is_drawable(anchor) then return end
  item.figure.draw(item.value, item.color, size)
  if anchor and item.name then gfx.text(" " .. item.name, anchor, { color = item.color, valign = "bottom" }) end
end

return function(...)
  local arguments = table.pack(...)
  if arguments.n == 0 then return window.close() end
  local options = window.take_options("show", arguments, { "facing", "pitch" })
  local items = items_of(arguments)
  local orbit = first_orbit(items, options)
  local function draw(is_live)
    if is_live and items.may_change then items = items_of(arguments) end
    local step = window.round_step(orbit.radius / 5)
    orbit:camera():draw(draw_ground, orbit, step)
    orbit:camera():draw(function()
      for _, item in ipairs(items) do draw_item(item, orbit.radius / 4) end
    end)
    window.legend(items, vec2(16, 14))
    local footer = ("grid: %g m     %s"):format(step, is_live and KEYS .. "     " .. window.how_to_close or "")
    gfx.text(footer, 16, select(2, gfx.size()) - 12, { color = window.FAINT, size = 13, valign = "bottom" })
  end
  window.present({ draw = draw, update = function(dt) orbit:update(dt) end }, options)
end
