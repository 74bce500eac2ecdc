-- How the scene looks. Everything is drawn from shapes, in metres, but for the bars and the caption.
local gfx, compass, ease = tycho.gfx, tycho.compass, tycho.ease

local art = {}

local GOLD = "#ffd166"

function art.yard()
  gfx.clear("#141a24")
  gfx.rect(vec2(-10.6, -5.6), vec2(21.2, 11.2), { color = "#1d2634", radius = 0.4 })
  gfx.color("#ffffff", 0.04)
  for x = -10, 10 do gfx.line(x, -5.6, x, 5.6) end
  for y = -5, 5 do gfx.line(-10.6, y, 10.6, y) end
  gfx.color("#62718a")
  gfx.arrow(vec2(9.7, 3.4), vec2(9.7, 4.2), { width = 2 })
  gfx.text("N", vec2(9.7, 4.3), { align = "center", valign = "bottom" })
  gfx.color("#ffffff")
end

---@param position vec2
---@param lit boolean whether it is the next to go
function art.barrel(position, lit)
  gfx.circle(position + vec2(0.08, -0.1), 0.48, { color = "#00000050" })
  gfx.circle(position, 0.45, { color = "#a8403a" })
  gfx.circle(position, 0.3, { color = "#6e2824", outline = true, width = 2 })
  if lit then gfx.circle(position, 0.11 + 0.03 * math.sin(tycho.time.now * 12), { color = GOLD }) end
end

---@param position vec2
---@param age number from 0 to 1
function art.blast(position, age)
  local grown, fading = ease.expo_out(age), 1 - ease.quad_in(age)
  local rng = tycho.rng(1) -- the same sparks in each frame
  gfx.push()
  gfx.blend("add")
  for ring = 1, 8 do
    gfx.color(1, 0.2 + 0.05 * ring, 0.08, 0.16 * fading)
    gfx.circle(position, grown * (2.3 - 0.25 * ring))
  end
  gfx.color(1, 0.8, 0.4, fading)
  for _ = 1, 40 do
    local flight = rng:direction() * rng:range(1, 3.6)
    gfx.line(position + flight * grown * (0.8 + 0.2 * age), position + flight * grown, { width = 2 })
  end
  gfx.pop()
end

---The turn: where the hero looked, where the target is, and the angle between.
---@param position vec2
---@param from number a facing
---@param signed number degrees, positive for clockwise
---@param text string
---@param target vec2
function art.turn(position, from, signed, text, target)
  local radius = 2
  local function at(facing, distance) return position + compass.forward(facing).xy * distance end
  -- Arcs count anticlockwise from east, and facings clockwise from north.
  local first, last = 90 - from, 90 - from - signed
  gfx.arc(position, radius, first, last, { color = GOLD .. "18" })
  gfx.arc(position, radius, first, last, { color = GOLD, outline = true, width = 2 })
  gfx.line(position, at(from, radius + 0.6), { color = "#8a99b0" })
  gfx.line(position, target, { color = GOLD .. "80" })
  if math.abs(signed) > 10 then
    local tip = from + signed
    gfx.arrow(at(tip - (signed > 0 and 10 or -10), radius), at(tip, radius), { color = GOLD, width = 2, head = 14 })
  end
  local label = at(from + signed / 2, radius + 0.5)
  local side = (label.x - position.x) / radius
  local align = side > 0.5 and "left" or side < -0.5 and "right" or "center"
  gfx.text(text, label, { color = GOLD, size = 20, align = align, valign = "middle" })
end

---@param position vec2
---@param facing number
function art.hero(position, facing)
  gfx.push()
  gfx.translate(position)
  gfx.rotate(-facing) -- from here on, +y is where the hero looks
  gfx.arc(vec2(), 3.2, 68, 112, { color = "#7fd6ff14" })
  gfx.rect(vec2(0.2, 0), vec2(0.14, 0.8), { color = "#d9e2ee", radius = 0.04 })
  gfx.rect(vec2(-0.52, -0.22), vec2(1.04, 0.44), { color = "#2f8fd0", radius = 0.22 })
  gfx.circle(vec2(0, 0.03), 0.27, { color = "#f2c9a0" })
  gfx.arc(vec2(0, 0.03), 0.28, 160, 380, { color = "#4a3326" })
  gfx.pop()
end

---@param amount number from 0 to 1
function art.bars(amount)
  local width, height = gfx.size()
  gfx.rect(0, 0, width, 52 * amount, { color = "#000000" })
  gfx.rect(0, height - 52 * amount, width, 52 * amount, { color = "#000000" })
end

---@param text string
function art.caption(text)
  local width, height = gfx.size()
  gfx.text(text, width / 2, height - 30, { color = "#8a99b0", align = "center", valign = "middle" })
end

return art
