-- Bouncing sprites. Arguments: the form, how many sprites, and how many frames.
local form, count, frames = arg[1], tonumber(arg[2]), tonumber(arg[3])
local gfx, random = tycho.gfx, math.random
local WIDTH, HEIGHT = 960, 540

tycho.config { width = WIDTH, height = HEIGHT, vsync = false }

local image = gfx.image(8, 8)
for i = 0, 63 do
  image:set_pixel(i % 8, i // 8, 1, 0.5, 0, 0.8)
end

local x, y, dx, dy = {}, {}, {}, {}
for i = 1, count do
  x[i], y[i], dx[i], dy[i] = random() * WIDTH, random() * HEIGHT, random() * 4 - 2, random() * 4 - 2
end

local forms = {}

function forms.arrays()
  local positions, velocities = tycho.array("vec2", count), tycho.array("vec2", count)
  for i = 1, count do
    positions[i], velocities[i] = vec2(x[i], y[i]), vec2(dx[i], dy[i])
  end
  local move = tycho.kernel(function(p, v)
    p = p + v
    if p.x < 0 or p.x > WIDTH then v = v:with_x(-v.x) end
    if p.y < 0 or p.y > HEIGHT then v = v:with_y(-v.y) end
    return p, v
  end)
  return function()
    move:apply(positions, velocities)
    gfx.sprites(image, positions)
  end
end

-- Calls `draw(first, x, y)` for each, or `draw(x, y, last)`.
local function moving(draw, first, last)
  return function()
    local xs, ys, dxs, dys, call, head, tail = x, y, dx, dy, draw, first, last
    for i = 1, count do
      local px, py = xs[i] + dxs[i], ys[i] + dys[i]
      if px < 0.0 or px > 960.0 then dxs[i] = -dxs[i] end
      if py < 0.0 or py > 540.0 then dys[i] = -dys[i] end
      xs[i], ys[i] = px, py
      if not head then
        call(px, py, tail)
      elseif tail then
        tail.rotation = px
        call(head, px, py, tail)
      else
        call(head, px, py)
      end
    end
  end
end

function forms.calls() return moving(gfx.sprite, image) end
function forms.turning() return moving(gfx.sprite, image, { rotation = 0 }) end
function forms.circles() return moving(gfx.circle, nil, 4) end
function forms.text() return moving(gfx.text, "Score 1234") end

local frame = forms[form]()

function tycho.draw()
  frame()
  frames = frames - 1
  if frames == 0 then tycho.quit() end
end
