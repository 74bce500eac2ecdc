-- Lays a menu out in the middle of the screen, for drawing and for the mouse.
-- One that is too long scrolls with the selection.
local tycho = require "tycho"
local menu_item = require "tycho.internal.menu_item"

local view = {}

local SHADE, PANEL, HIGHLIGHT = "#00000080", "#161b26f0", "#ffd166"
local TEXT, SELECTED_TEXT, DISABLED_TEXT = "#e8ecf4", "#161b26", "#7a8294"

---@param item tycho.MenuItem
---@return string?
local function shown_value(item)
  local text = menu_item.value_text(item)
  return text and "‹ " .. text .. " ›"
end

---@param menu tycho.Menu
---@param size number
---@return number
local function widest(menu, size)
  local gfx = tycho.gfx
  local width = math.max(12 * size, (gfx.text_size(menu.title or "", { size = 1.5 * size })))
  for _, item in ipairs(menu.items) do
    width = math.max(width, gfx.text_size(item.label .. (shown_value(item) or ""), { size = size }) + 2 * size)
  end
  return width
end

---@param item tycho.MenuItem
---@param is_selected boolean
---@param box {x: number, y: number, width: number, size: number} `y` is the middle of the row
local function draw_item(item, is_selected, box)
  local gfx, size, value = tycho.gfx, box.size, shown_value(item)
  local color = item.disabled and DISABLED_TEXT or is_selected and SELECTED_TEXT or TEXT
  if is_selected then
    local style = { color = HIGHLIGHT, radius = size / 4 }
    gfx.rect(box.x - size / 2, box.y - 0.85 * size, box.width + size, 1.7 * size, style)
  end
  local style = { size = size, valign = "middle", color = color }
  gfx.text(item.label, box.x, box.y, style)
  style.align = "right"
  if value then gfx.text(value, box.x + box.width, box.y, style) end
end

---@param menu tycho.Menu
local function lay_out(menu)
  local screen_width, screen_height = tycho.gfx.size()
  local size = math.max(8, screen_height // 24)
  local row, heading = 1.8 * size, menu.title and 3 * size or 0
  local rows = math.max(1, math.min(#menu.items, math.floor((0.7 * screen_height - heading) / row)))
  local first = math.max(1, math.min(menu.index - rows // 2, #menu.items - rows + 1))
  local width = widest(menu, size)
  local x, top = (screen_width - width) / 2, (screen_height - heading - rows * row) / 2 - size
  return { size = size, row = row, rows = rows, first = first, x = x, y = top + heading, width = width, top = top }
end

---The line at a pixel, and -1 if that is the left half of its value, else 1.
---@param menu tycho.Menu
---@param pixel vec2
---@return integer? index
---@return integer? direction
---@return boolean? scrolls
function view.line_at(menu, pixel)
  local list = lay_out(menu)
  local row, from_right = math.floor((pixel.y - list.y) / list.row), list.x + list.width - pixel.x
  if row < 0 or row >= list.rows or from_right < -list.size or from_right > list.width + list.size then return end
  local value = shown_value(menu.items[list.first + row])
  local width = value and tycho.gfx.text_size(value, { size = list.size })
  local is_back = width and from_right > width / 2 and from_right < width + list.size
  return list.first + row, is_back and -1 or 1, list.rows < #menu.items
end

---@param menu tycho.Menu
function view.draw(menu)
  local gfx, list = tycho.gfx, lay_out(menu)
  local screen_width, screen_height = gfx.size()
  local size, row, rows, first, x, width, top = list.size, list.row, list.rows, list.first, list.x, list.width, list.top
  local height = list.y + rows * row - top

  gfx.rect(0, 0, screen_width, screen_height, { color = SHADE })
  gfx.rect(x - 1.5 * size, top - size, width + 3 * size, height + 2 * size, { color = PANEL, radius = size / 2 })
  gfx.text(menu.title or "", screen_width / 2, top, { size = 1.5 * size, align = "center", color = TEXT })
  for i = first, first + rows - 1 do
    local y = list.y + (i - first + 0.5) * row
    draw_item(menu.items[i], i == menu.index, { x = x, y = y, width = width, size = size })
  end
  if rows < #menu.items then
    local part = rows * row / #menu.items
    local y = list.y + (first - 1) * part
    gfx.rect(x + width + 0.9 * size, y, size / 5, rows * part, { color = DISABLED_TEXT })
  end
end

return view
