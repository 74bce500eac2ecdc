-- Draws a menu in the middle of the screen. One that is too long scrolls with the selection.
local tycho = require "tycho"
local menu_item = require "tycho.internal.menu_item"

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
return function(menu)
  local gfx = tycho.gfx
  local screen_width, screen_height = gfx.size()
  local size = math.max(8, screen_height // 24)
  local row, heading = 1.8 * size, menu.title and 3 * size or 0
  local rows = math.max(1, math.min(#menu.items, math.floor((0.7 * screen_height - heading) / row)))
  local first = math.max(1, math.min(menu.index - rows // 2, #menu.items - rows + 1))
  local width, height = widest(menu, size), heading + rows * row
  local x, top = (screen_width - width) / 2, (screen_height - height) / 2 - size

  gfx.rect(0, 0, screen_width, screen_height, { color = SHADE })
  gfx.rect(x - 1.5 * size, top - size, width + 3 * size, height + 2 * size, { color = PANEL, radius = size / 2 })
  gfx.text(menu.title or "", screen_width / 2, top, { size = 1.5 * size, align = "center", color = TEXT })
  for i = first, first + rows - 1 do
    local y = top + heading + (i - first + 0.5) * row
    draw_item(menu.items[i], i == menu.index, { x = x, y = y, width = width, size = size })
  end
  if rows < #menu.items then
    local part = rows * row / #menu.items
    local y = top + heading + (first - 1) * part
    gfx.rect(x + width + 0.9 * size, y, size / 5, rows * part, { color = DISABLED_TEXT })
  end
end
