-- Draws the line that is being spoken, low on the screen but above a game's own line of hints.
local gfx = require("tycho").gfx

local MOST_LETTERS = 400

---@param text string
return function(text)
  local cut = utf8.offset(text, MOST_LETTERS + 1)
  if cut and cut <= #text then text = text:sub(1, cut - 1) .. "…" end
  local screen_width, screen_height = gfx.size()
  local size = math.max(8, screen_height // 27)
  local wrap, margin = screen_width * 0.8, size / 2
  local width, height = gfx.text_size(text, { size = size, wrap = wrap })
  local top = math.max(margin, screen_height - 5 * margin - height)
  gfx.rect((screen_width - width) / 2 - margin, top - margin / 2, width + 2 * margin, height + margin,
    { color = "#000000cc", radius = margin / 2 })
  gfx.text(text, (screen_width - wrap) / 2, top, { size = size, wrap = wrap, align = "center", color = "#ffffff" })
end
