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

local function make_arrays()
  local positions, velocities = tycho.array("vec2", count), tycho.array("vec2", count)
  for i = 1, count do
    positions[i], velocities[i] = vec2(x[i], y[i]), vec2(dx[i], dy[i])
  end
  return positions, velocities
end

local function bounce(p, v)
  p = p + v
  if p.x < 0 or p.x > WIDTH then v = v:with_x(-v.x) end
  if p.y < 0 or p.y > HEIGHT then v = v:with_y(-v.y) end
  return p, v
end

function forms.arrays()
  local move, positions, velocities = tycho.kernel(bounce), make_arrays()
  return function()
    move:apply(positions, velocities)
    gfx.sprites(image, positions)
  end
end

function forms.turning_arrays()
  local rotations, positions, velocities = tycho.array("number", count), make_arrays()
  local move = tycho.kernel(function(p, v, _)
    p, v = bounce(p, v)
    return p, v, p.x
  end)
  return function()
    move:apply(positions, velocities, rotations)
    gfx.sprites(image, positions, { rotation = rotations })
  end
end

-- Each form is this loop with its own call written in.
local function calling(call)
  return load([[
    local gfx, image, x, y, dx, dy = ...
    return function()
      local sprite, circle, text, options = gfx.sprite, gfx.circle, gfx.text, {}
      local image, xs, ys, dxs, dys, width, height = image, x, y, dx, dy, 960.0, 540.0
      for i = 1, #xs do
        local x, y = xs[i] + dxs[i], ys[i] + dys[i]
        if x < 0.0 or x > width then dxs[i] = -dxs[i] end
        if y < 0.0 or y > height then dys[i] = -dys[i] end
        xs[i] = x
        ys[i] = y
        ]] .. call .. [[
      end
    end]])(gfx, image, x, y, dx, dy)
end

function forms.calls() return calling "sprite(image, x, y)" end
function forms.turning() return calling "options.rotation = x sprite(image, x, y, options)" end
function forms.circles() return calling "circle(x, y, 4)" end
function forms.text() return calling "text('Score 1234', x, y)" end

local frame = forms[form]()

function tycho.draw()
  frame()
  frames = frames - 1
  if frames == 0 then tycho.quit() end
end
