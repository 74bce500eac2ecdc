-- How the arena looks. Every picture comes from art/, so a mod's assets can replace it.
local gfx = tycho.gfx

local view = { SIZE = vec2(30, 15) } -- metres

view.camera = gfx.camera { view = "top", zoom = 30, position = vec2(0, 0.6) }

local PICTURES = {}
for _, name in ipairs { "player", "drone", "shot", "floor" } do PICTURES[name] = gfx.image("art/" .. name .. ".png") end

function view.draw_floor()
  view.camera:draw(function()
    for x = -13.5, 13.5, 3 do
      for y = -6, 6, 3 do gfx.sprite(PICTURES.floor, vec2(x, y), { size = vec2(3), origin = "center" }) end
    end
  end)
end

---@param alpha number
function view.draw_bodies(alpha)
  view.camera:draw(function()
    for _, tag in ipairs { "shot", "drone", "player" } do
      for _, body in ipairs(tycho.world:with_tag(tag)) do
        local size = vec2(2.6 * body.sphere)
        gfx.sprite(PICTURES[tag], body:interpolated(alpha), { size = size, origin = "center", rotation = -body.facing })
      end
    end
  end)
end

---@param left string
---@param right string
function view.draw_status(left, right)
  gfx.color "#e8edf5"
  gfx.text(left, 30, 26)
  gfx.text(right, 930, 26, { align = "right" })
end

return view
