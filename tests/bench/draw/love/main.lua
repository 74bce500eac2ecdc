-- luacheck: globals love
-- The same bouncing sprites. Arguments: the form, how many sprites, and how many frames.
local ffi = require "ffi"
local form, count, frames = arg[2], tonumber(arg[3]), tonumber(arg[4])
local graphics, random = love.graphics, math.random

local pixels = love.image.newImageData(8, 8)
pixels:mapPixel(function() return 1, 0.5, 0, 0.8 end)
local image = graphics.newImage(pixels)

local sprites = ffi.new("struct { double x, y, dx, dy; }[?]", count)
for i = 0, count - 1 do
  local s = sprites[i]
  s.x, s.y, s.dx, s.dy = random() * 960, random() * 540, random() * 4 - 2, random() * 4 - 2
end

local function move_each(place)
  for i = 0, count - 1 do
    local s = sprites[i]
    s.x, s.y = s.x + s.dx, s.y + s.dy
    if s.x < 0 or s.x > 960 then s.dx = -s.dx end
    if s.y < 0 or s.y > 540 then s.dy = -s.dy end
    place(s.x, s.y, i)
  end
end

local function calling(place)
  return function()
    return function() move_each(place) end
  end
end

local forms = {
  calls = calling(function(x, y) graphics.draw(image, x, y) end),
  turning = calling(function(x, y) graphics.draw(image, x, y, math.rad(x)) end),
  circles = calling(function(x, y) graphics.circle("fill", x, y, 4) end),
  text = calling(function(x, y) graphics.print("Score 1234", x, y) end),
}

local function batching(placer)
  local batch = graphics.newSpriteBatch(image, count, "stream")
  local place = placer(batch, batch.add)
  return function()
    batch:clear()
    move_each(place)
    graphics.draw(batch)
  end
end

function forms.batch()
  return batching(function(batch, add)
    return function(x, y) add(batch, x, y) end
  end)
end

function forms.turning_batch()
  return batching(function(batch, add)
    return function(x, y) add(batch, x, y, math.rad(x)) end
  end)
end

-- A few floats a sprite go through the FFI into a vertex buffer, for a shader that draws instances.
local function instancing(width, shader, placer)
  local bytes = love.data.newByteData(4 * width * count)
  local place = placer(ffi.cast("float *", bytes:getFFIPointer()))
  local places = graphics.newMesh({ { "Place", "float", width } }, count, nil, "stream")
  local quad = graphics.newMesh({ { 0, 0, 0, 0 }, { 8, 0, 1, 0 }, { 0, 8, 0, 1 }, { 8, 8, 1, 1 } }, "strip", "static")
  quad:setTexture(image)
  quad:attachAttribute("Place", places, "perinstance")
  graphics.setShader(graphics.newShader(shader))
  return function()
    move_each(place)
    places:setVertices(bytes)
    graphics.drawInstanced(quad, count)
  end
end

function forms.instances()
  return instancing(2, [[
    attribute vec2 Place;
    vec4 position(mat4 transform, vec4 vertex) { return transform * (vertex + vec4(Place, 0, 0)); }]],
    function(floats)
      return function(x, y, i) floats[2 * i], floats[2 * i + 1] = x, y end
    end)
end

function forms.turning_instances()
  return instancing(3, [[
    attribute vec3 Place;
    vec4 position(mat4 transform, vec4 vertex) {
      float c = cos(radians(Place.z)), s = sin(radians(Place.z));
      return transform * vec4(mat2(c, s, -s, c) * vertex.xy + Place.xy, vertex.zw);
    }]],
    function(floats)
      return function(x, y, i) floats[3 * i], floats[3 * i + 1], floats[3 * i + 2] = x, y, x end
    end)
end

-- The usual loop sleeps for a millisecond a frame.
function love.run()
  local frame = forms[form]()
  return function()
    love.event.pump()
    graphics.clear()
    frame()
    graphics.present()
    frames = frames - 1
    return frames == 0 and 0 or nil
  end
end
