-- Draws sampled curves on labelled axes.
local tycho = require "tycho"
local window = require "tycho.viewer.window"
local gfx, vec2 = tycho.gfx, tycho.vec2

local chart = {}

---@class tycho.viewer.Curve
---@field label string
---@field color string
---@field points vec2[] in order of x; y need not be finite
---@field is_data? boolean from a list, whose spikes must show

---@class tycho.viewer.Chart
---@field curves tycho.viewer.Curve[]
---@field low vec2 the least x and y that show
---@field high vec2

local TOP_LEFT, BOTTOM_RIGHT = vec2(72, 24), vec2(32, 40) -- margins, in pixels
local LEGEND_GAP, WIDEST_LEGEND = 24, 0.3

---@param x number
local function label(x) return ("%.6g"):format(x + 0.0) end

---The range of y that shows the curves, leaving out what shoots off to infinity.
---@param curves tycho.viewer.Curve[]
---@return number low
---@return number high
function chart.fit(curves)
  local ys, may_have_poles = {}, true
  for _, curve in ipairs(curves) do
    may_have_poles = may_have_poles and not curve.is_data
    for _, point in ipairs(curve.points) do ys[#ys + 1] = math.abs(point.y) < 1e300 and point.y or nil end
  end
  if not ys[1] then return 0, 1 end
  table.sort(ys)
  local low, high, inner_low, inner_high = ys[1], ys[#ys], ys[#ys // 50 + 1], ys[#ys - #ys // 50]
  local quarters = ys[#ys - #ys // 4] - ys[#ys // 4 + 1]
  local has_pole = high - low > 5 * (inner_high - inner_low) and quarters > 1e-4 * (inner_high - inner_low)
  if may_have_poles and has_pole then low, high = inner_low, inner_high end
  local room = high - low > 1e-12 * math.abs(high) and (high - low) / 20 or math.max(math.abs(high) / 2, 0.5)
  return low - room, high + room
end

---Calls a function with each round number in a range, about `count` of them.
---@param fn fun(value: number)
local function each_tick(low, high, count, fn)
  local step = window.round_step((high - low) / math.max(count, 1))
  local first = math.ceil(low / step - 1e-9) + 0.0
  for i = 0, math.min(high / step + 1e-9 - first, 100) do fn((first + i) * step) end
end

---@param self tycho.viewer.Chart
---@param place fun(point: vec2): vec2
---@param size vec2
local function draw_axes(self, place, size)
  each_tick(self.low.x, self.high.x, size.x / 80, function(x)
    local foot = place(self.low:with_x(x))
    gfx.line(foot, place(self.high:with_x(x)), { color = x == 0 and window.FAINT or window.GRID })
    gfx.text(label(x), foot + vec2(0, 10), { align = "center", size = 13, color = window.FAINT })
  end)
  each_tick(self.low.y, self.high.y, size.y / 50, function(y)
    local left = place(self.low:with_y(y))
    gfx.line(left, place(self.high:with_y(y)), { color = y == 0 and window.FAINT or window.GRID })
    gfx.text(label(y), left - vec2(8, 0), { align = "right", valign = "middle", size = 13, color = window.FAINT })
  end)
end

---The line breaks where the curve has no value, and where it jumps from above the chart to below it.
---@param self tycho.viewer.Chart
---@param curve tycho.viewer.Curve
---@param place fun(point: vec2): vec2
local function draw_curve(self, curve, place)
  local run, side, height = {}, 0, self.high.y - self.low.y
  local function finish()
    if #run > 1 then gfx.line(run, { color = curve.color, width = 2 }) end
    if #run == 1 then gfx.circle(run[1], 2, { color = curve.color }) end
    run = {}
  end
  for _, point in ipairs(curve.points) do
    local before = side
    side = point.y > self.high.y and 1 or point.y < self.low.y and -1 or 0
    if not point:is_finite() or side * before < 0 then finish() end
    local shown = point:with_y(tycho.clamp(point.y, self.low.y - 10 * height, self.high.y + 10 * height))
    run[#run + 1] = point:is_finite() and place(shown) or nil
  end
  finish()
end

---Marks each curve's point that is nearest to x, with its numbers.
---@param self tycho.viewer.Chart
---@param x number
---@param place fun(point: vec2): vec2
local function draw_readout(self, x, place)
  for _, curve in ipairs(self.curves) do
    local nearest = curve.points[1]
    for _, point in ipairs(curve.points) do
      if math.abs(point.x - x) < math.abs(nearest.x - x) then nearest = point end
    end
    if nearest.y >= self.low.y and nearest.y <= self.high.y then
      gfx.circle(place(nearest), 4, { color = curve.color })
      local text = label(nearest.x) .. ", " .. label(nearest.y)
      gfx.text(text, place(nearest) + vec2(8, 4), { size = 13, color = curve.color })
    end
  end
end

---@param self tycho.viewer.Chart
---@param pointer? vec2
function chart.draw(self, pointer)
  local screen, legend = vec2(gfx.size()), 0
  for _, curve in ipairs(self.curves) do legend = math.max(legend, (gfx.text_size(curve.label, { size = 14 }))) end
  legend = math.min(legend + LEGEND_GAP, screen.x * WIDEST_LEGEND)
  local size = (screen - TOP_LEFT - BOTTOM_RIGHT - vec2(legend, 0)):max(1)
  local function place(point)
    local fraction = (point - self.low) / (self.high - self.low)
    return TOP_LEFT + fraction:with_y(1 - fraction.y) * size
  end
  draw_axes(self, place, size)
  window.legend(self.curves, TOP_LEFT + vec2(size.x + LEGEND_GAP, 0))
  if pointer and pointer == pointer:clamp(TOP_LEFT, TOP_LEFT + size) then
    draw_readout(self, tycho.lerp(self.low.x, self.high.x, (pointer.x - TOP_LEFT.x) / size.x), place)
  end
  gfx.clip(TOP_LEFT - 2, size + 4)
  for _, curve in ipairs(self.curves) do draw_curve(self, curve, place) end
end

return chart
