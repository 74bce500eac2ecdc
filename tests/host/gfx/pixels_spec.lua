-- One game draws every case, each in a 64 by 64 cell of one screenshot.
local pictures = require "tests.host.gfx.pictures"
local support = require "tests.host.support"

local CELL, COLUMNS = 64, 10
local BLACK, WHITE, GREY = { 0, 0, 0 }, { 255, 255, 255 }, { 128, 128, 128 }
local RED, GREEN, BLUE = { 255, 0, 0 }, { 0, 255, 0 }, { 0, 0, 255 }

local GAME = [[
local gfx = tycho.gfx
tycho.config { width = 640, height = 384 }
local quad = gfx.image("quad.png", { filter = "nearest" })
local sheet = gfx.image("quad.png", { frame_size = 1 })
local function camera(options)
  options.viewport = { 0, 0, 64, 64 }
  return gfx.camera(options)
end
local top, side = camera { zoom = 10 }, camera { view = "side", zoom = 10 }
local eye = camera { view = "perspective", fov = 90, position = vec3(0, -4, 0) }
local cases = { %s }
function tycho.draw()
  for i, case in ipairs(cases) do
    gfx.push()
    gfx.translate((i - 1) %% 10 * 64, (i - 1) // 10 * 64)
    gfx.clip(0, 0, 64, 64)
    gfx.push()
    case()
    gfx.pop()
    gfx.pop()
  end
end
]]

local cases, screenshot = {}, nil

local PHOTO = support.read "tests/host/gfx/red_blue.jpg"

-- The photo with Exif data, in either byte order, that gives its orientation.
local function oriented(order, code)
  local tags = (order .. "I2I4 I2 I2I2I4I2xx I4"):pack(42, 8, 1, 0x112, 3, 1, code, 0)
  local exif = "Exif\0\0" .. (order == ">" and "MM" or "II") .. tags
  return PHOTO:sub(1, 2) .. (">I2I2"):pack(0xFFE1, #exif + 2) .. exif .. PHOTO:sub(3)
end

local function render()
  local path = support.path ".png"
  local game = support.folder {
    ["main.lua"] = GAME:format(table.concat(cases, ",\n")),
    ["quad.png"] = pictures.png { "rg", "bw" },
    ["hole.png"] = pictures.png { "w." },
    ["photo.jpg"] = PHOTO,
    ["clockwise.jpg"] = oriented(">", 6),
    ["anticlockwise.jpg"] = oriented("<", 8),
    ["red.glsl"] = "\u{FEFF}// rot\r\nvec4 effect(vec4 c, vec2 uv, vec2 p) {\r\n return vec4(1, 0, 0, 1);\r\n}\r\n",
  }
  support.output(support.run { game, "--headless", "--frames", 2, "--screenshot", path })
  return support.image(path)
end

-- Unlike describe, this runs at once, so that all cases are known before the first is checked.
local subject
local function group(name, body)
  subject = name
  body()
end

-- `expected` is a list of {x, y, colour}, or a function that is given a reader of pixels.
local function draws(name, code, expected)
  local index = #cases
  cases[index + 1] = "function() " .. code .. " end"
  it(subject .. ": " .. name, function()
    if not screenshot then
      screenshot = { pixel = function() error "the game failed; see the first case" end }
      screenshot = render()
    end
    local function pixel(x, y)
      return screenshot:pixel(index % COLUMNS * CELL + x, index // COLUMNS * CELL + y)
    end
    if type(expected) == "function" then
      return expected(pixel)
    end
    for _, point in ipairs(expected) do
      local found = { pixel(point[1], point[2]) }
      for part = 1, 3 do
        assert.near(point[3][part], found[part], 4, ("at (%d, %d)"):format(point[1], point[2]))
      end
    end
  end)
end

-- The white in a cell, in pixels; how many pixels are partly lit; and the box around them.
local function ink(pixel)
  local sum, partial, box = 0, 0, { left = CELL, right = 0, top = CELL, bottom = 0 }
  for y = 0, CELL - 1 do
    for x = 0, CELL - 1 do
      local value = pixel(x, y)
      sum, partial = sum + value / 255, partial + (value % 255 > 0 and 1 or 0)
      if value > 40 then
        box.left, box.right = math.min(box.left, x), math.max(box.right, x + 1)
        box.top, box.bottom = math.min(box.top, y), math.max(box.bottom, y + 1)
      end
    end
  end
  return sum, partial, box
end

local function smooth_area(area)
  return function(pixel)
    local sum, partial = ink(pixel)
    assert.near(area, sum, area * 0.02)
    assert.is_true(partial > 20)
  end
end

local function crisp_area(area)
  return function(pixel)
    local sum, partial = ink(pixel)
    assert.same({ area, 0 }, { sum, partial })
  end
end

group("shapes", function()
  draws("a rectangle covers just its pixels", "gfx.color(1, 0, 0) gfx.rect(10, 20, 30, 5)", {
    { 10, 20, RED }, { 39, 24, RED }, { 9, 20, BLACK }, { 40, 24, BLACK }, { 39, 25, BLACK },
  })
  draws("tiles meet without a seam", "gfx.rect(0, 0, 10.3, 10) gfx.rect(10.3, 0, 9.7, 10)", crisp_area(200))
  draws("an outline is crisp", "gfx.rect(vec2(10, 10), vec2(20, 10), { outline = true })", crisp_area(56))
  draws("a level line is crisp", "gfx.line(10, 10, 40, 10)", crisp_area(30))
  draws("a line from far away keeps its width", "gfx.line(-1e12, 10, 1e12, 10, { width = 2 })", crisp_area(128))
  draws("a disc", "gfx.circle(32.3, 32, 20)", smooth_area(math.pi * 400))
  draws("a ring", "gfx.circle(32, 32, 20, { outline = true, width = 3 })", smooth_area(math.pi * 120))
  draws("an ellipse", "gfx.scale(2, 1) gfx.circle(16, 32, 12)", smooth_area(math.pi * 288))
  draws("a slanted line", "gfx.line_width(4) gfx.line(10, 10, 40, 50)", smooth_area(200))
  draws("round corners", "gfx.rect(2, 2, 60, 40, { radius = 20 })", smooth_area(800 + math.pi * 400))
  draws("a concave polygon", "gfx.polygon(2, 60, 32, 2, 62, 60, 32, 40)", smooth_area(30 * 38))
  draws("a polygon that crosses itself", "gfx.polygon(2, 2, 62, 62, 62, 2, 2, 62)", smooth_area(1800))
  draws("a star of five lines", [[
    local points = {}
    for i = 1, 5 do points[i] = vec2(32, 32) + vec2.from_angle(i * 144) * 30 end
    gfx.polygon(points)]], smooth_area(1.1226 * 30 ^ 2))
  draws("an arc turns from +x toward +y", "gfx.arc(32, 32, 30, 0, 90)", {
    { 42, 42, WHITE }, { 42, 22, BLACK }, { 22, 42, BLACK },
  })
  draws("an arrow's head is at its end", "gfx.arrow(2, 32, 62, 32, { head = 20 })", {
    { 45, 36, WHITE }, { 10, 32, WHITE }, { 18, 36, BLACK },
  })
  draws("a faded line does not darken at a corner",
    "gfx.line({ 10, 10, 50, 10, 50, 50 }, { width = 8, color = '#fff8' })", {
    { 30, 10, { 136, 136, 136 } }, { 48, 12, { 136, 136, 136 } }, { 52, 7, { 136, 136, 136 } },
  })
  draws("transforms compose", "gfx.translate(32, 10) gfx.rotate(90) gfx.scale(2) gfx.rect(0, 0, 10, 5)", {
    { 22, 10, WHITE }, { 31, 29, WHITE }, { 32, 10, BLACK }, { 22, 30, BLACK },
  })
  draws("clips nest",
    "gfx.clip(10, 10, 20, 20) gfx.push() gfx.clip(20, 20, 40, 40) gfx.clear(1, 1, 1) gfx.pop()", crisp_area(100))
  draws("blend modes", [[
    gfx.clear(0.5, 0.5, 0.5)
    for i, mode in ipairs { "alpha", "add", "subtract", "multiply", "screen", "erase", "replace" } do
      gfx.blend(mode)
      gfx.rect(i, 0, 1, 1, { color = { 0.5, 0, 1, 0.5 } })
    end]], {
    { 1, 0, { 128, 64, 191 } }, { 2, 0, { 191, 128, 255 } }, { 3, 0, { 64, 128, 0 } }, { 4, 0, { 96, 64, 128 } },
    { 5, 0, { 159, 128, 191 } }, { 6, 0, { 64, 64, 64 } }, { 7, 0, { 64, 0, 128 } },
  })
end)

group("text", function()
  draws("is centred on its point",
    "gfx.text('HH', 32, 32, { align = 'center', valign = 'middle', size = 30 })", function(pixel)
    local _, _, box = ink(pixel)
    assert.near(32, (box.left + box.right) / 2, 1)
    assert.near(32, (box.top + box.bottom) / 2, 2)
    assert.near(0.729 * 30, box.bottom - box.top, 1.5) -- DejaVu Sans's capitals
  end)
  draws("stays upright in a camera", "top:draw(gfx.text, 'L', vec2(-2, 2), { size = 40 })", function(pixel)
    local _, _, box = ink(pixel)
    assert.is_true(pixel(box.right - 2, box.bottom - 2) > 200 and pixel(box.right - 2, box.top + 1) == 0)
  end)
  draws("can have hard pixels",
    "gfx.font(16, { filter = 'nearest' }) gfx.scale(2) gfx.text('ag', 1, 1)", function(pixel)
    local sum, partial = ink(pixel)
    assert.is_true(sum > 100 and partial == 0)
  end)
end)

group("sprites", function()
  draws("pixel art is crisp", "gfx.sprite(quad, 10, 10, { scale = 10 })", {
    { 19, 19, RED }, { 20, 19, GREEN }, { 19, 20, BLUE }, { 29, 29, WHITE }, { 30, 30, BLACK },
  })
  draws("flip within their place", "gfx.sprite(quad, 0, 0, { size = 20, flip_x = true, flip_y = true })", {
    { 5, 5, WHITE }, { 15, 5, BLUE }, { 15, 15, RED },
  })
  draws("turn about their origin", "gfx.sprite(quad, 32, 32, { size = 20, origin = 'center', rotation = 90 })", {
    { 37, 27, RED }, { 37, 37, GREEN }, { 27, 27, BLUE },
  })
  draws("frames do not bleed", "gfx.sprite(sheet, 0, 0, { frame = 3, size = 32 })", { { 0, 0, BLUE }, { 31, 0, BLUE } })
  draws("a region",
    "gfx.sprite(quad, 0, 0, { region = { 1, 0, 1, 2 }, size = 10 })", { { 5, 5, GREEN }, { 5, 15, WHITE } })
  draws("clear pixels leave no dark fringe",
    "gfx.clear(1, 1, 1) gfx.sprite(gfx.image 'hole.png', 0, 0, { size = 64 })", {
    { 32, 5, WHITE },
  })
  draws("a JPEG", "gfx.sprite(gfx.image 'photo.jpg', 0, 0)", { { 4, 4, RED }, { 28, 28, BLUE } })
  draws("a photo is turned upright", [[
    gfx.sprite(gfx.image "clockwise.jpg", 0, 0)
    gfx.sprite(gfx.image "anticlockwise.jpg", 32, 0)]], {
    { 28, 4, RED }, { 4, 28, BLUE }, { 36, 4, BLUE }, { 60, 28, RED },
  })
  draws("like ones follow a change of colour or pixels", [[
    local dot = gfx.image(1, 1)
    dot:set_pixel(0, 0, "#fff")
    gfx.sprite(dot, 0, 0) gfx.sprite(dot, 1, 0)
    gfx.color(1, 0, 0) gfx.sprite(dot, 2, 0)
    gfx.color(1, 1, 1) gfx.sprite(dot, 3, 0)
    dot:set_pixel(0, 0, 0, 0, 1) gfx.sprite(dot, 4, 0)
    dot:release()]], { { 1, 0, WHITE }, { 2, 0, RED }, { 3, 0, WHITE }, { 4, 0, BLUE } })
  draws("over arrays", [[
    gfx.sprites(sheet, tycho.array("vec2", { vec2(0, 0), vec2(20, 0) }), {
      frame = tycho.array("number", { 2, 8 }), size = tycho.array("number", { 5, 10 }),
      color = tycho.array("vec4", { vec4(1), vec4(1, 1, 1, 0.5) }) })]], {
    { 4, 4, GREEN }, { 5, 5, BLACK }, { 29, 9, GREY },
  })
  draws("more than one draw call's worth", [[
    local places = tycho.array("vec2", 17000)
    for i = 1, #places do places[i] = vec2(-1e4) end
    places[17000] = vec2(30, 30)
    gfx.sprites(quad, places)]], { { 30, 30, RED }, { 31, 31, WHITE } })
end)

group("cameras", function()
  draws("north is up from the top",
    "top:draw(gfx.rect, 1, 1, 1, 2)", { { 42, 2, WHITE }, { 51, 21, WHITE }, { 42, 22, BLACK } })
  draws("z is up from the side", "side:draw(function() gfx.circle(vec3(2, 9, 2), 0.5) gfx.circle(-2, -2, 0.5) end)", {
    { 52, 12, WHITE }, { 12, 52, WHITE }, { 52, 32, BLACK },
  })
  draws("sprites stay upright", "camera { zoom = 10, facing = 90 }:draw(gfx.sprite, quad, 2, 0, { size = 2 })", {
    { 37, 17, RED }, { 47, 27, WHITE },
  })
  draws("far from the origin",
    "camera { zoom = 100, position = vec2(1e9) }:draw(gfx.rect, vec2(1e9), 0.125, 0.25)", function(pixel)
    assert.near(12.5 * 25, ink(pixel), 13)
  end)
end)

group("3D", function()
  draws("nearer solids hide farther ones", [[eye:draw(function()
    gfx.box(vec3(0, -1, 0), 1, { color = "#f00", lit = false })
    gfx.box(vec3(0, 2, 0), 4, { color = "#0f0", lit = false })
    gfx.line(vec3(-9, -0.2, 0), vec3(9, -0.2, 0), { width = 4, color = "#00f" })
  end)]], { { 32, 32, RED }, { 44, 20, GREEN }, { 44, 32, BLUE }, { 50, 20, BLACK } })
  draws("edges are smooth", "eye:draw(gfx.sphere, vec3(), 2, { lit = false })", smooth_area(math.pi * 32 ^ 2 / 3))
  draws("a capsule", "side:draw(gfx.capsule, vec3(), 1, 5, { lit = false })", smooth_area(math.pi * 100 + 600))
  draws("light falls by the cosine", [[
    gfx.light { direction = vec3(0, 1, -math.sqrt(3)), color = 1, ambient = 0 }
    eye:draw(gfx.box, vec3(), 2)]], { { 32, 32, GREY } })
  draws("a flat mesh is lit from either side", [[
    gfx.light { direction = vec3.Y, color = 1, ambient = 0 }
    local mesh = gfx.mesh { vertices = { vec3(1, 0, 0), vec3(3, 0, 0), vec3(1, 0, 3) },
      colors = { "#f00", "#f00", "#f00" } }
    side:draw(function() gfx.mesh(mesh) gfx.mesh(mesh, mat3x4.scaling(vec3(-1, 1, 1))) end)]], {
    { 45, 28, RED }, { 19, 28, RED }, { 32, 28, BLACK },
  })
  draws("textures are upright", "side:draw(gfx.box, vec3(), 4, { image = quad, lit = false })", {
    { 22, 22, RED }, { 42, 22, GREEN }, { 22, 42, BLUE },
  })
  draws("instances", [[side:draw(gfx.instances, "box", tycho.array("vec3", { vec3(-2, 0, 0), vec3(2, 0, 0) }), {
    lit = false, scale = vec3(1, 1, 3), color = tycho.array("vec3", { vec3.X, vec3.Y }),
    rotation = tycho.array("quat", { quat.IDENTITY, quat.axis_angle(vec3.Y, 90) }) })]], {
    { 12, 20, RED }, { 40, 32, GREEN }, { 52, 20, BLACK },
  })
  draws("see-through instances hide nothing", [[side:draw(function()
    gfx.instances("box", tycho.array("vec3", { -vec3.Y }), { color = tycho.array("vec4", { vec4(1, 0, 0, 0.5) }) })
    gfx.box(vec3.Y, 1, { lit = false, color = "#0f0" })
  end)]], { { 32, 32, GREEN } })
  draws("a world from the side, facing east", [[local world = tycho.physics.world()
    world:add { box = vec3(1, 2, 1), position = vec3(50, 2, 0) }
    camera { view = "side", zoom = 10, facing = 90 }:draw(function()
      gfx.light { direction = vec3.X, ambient = 1 }
      gfx.world(world, { colors = { dynamic = "#0f0" } })
    end)]], { { 5, 32, GREEN }, { 19, 32, GREEN }, { 32, 32, BLACK } })
  draws("ground that reaches behind the eye", [[eye:draw(function()
    gfx.rect(vec3(-1e3, -1e3, -1), 2e3, 2e3, { color = "#0f0" })
    gfx.circle(vec3(0, -2, -1), 0.5, { color = "#f00" })
    gfx.text("behind", vec3(0, -9, 0))
  end)]], { { 2, 62, GREEN }, { 32, 48, RED }, { 34, 30, BLACK } })
  draws("a transparent solid shows its near side", [[eye:draw(function()
    gfx.box(vec3(), vec3(9, 0.1, 9), { color = "#f00", lit = false })
    gfx.sphere(vec3(-1.5, 0, 0), 1, { color = { 0, 0, 1, 0.5 }, lit = false })
    gfx.box(vec3(1.5, 0, 0), 1.5, { color = { 0, 0, 1, 0.5 }, lit = false })
    gfx.cylinder(vec3(0, -1, 2), 0.5, 1, { color = { 0, 0, 1, 0.5 }, lit = false })
  end)]], { { 20, 32, { 128, 0, 128 } }, { 46, 32, { 128, 0, 128 } }, { 32, 10, { 128, 0, 128 } } })
  draws("fog", [[gfx.light { fog = "#00f", fog_distance = 2 } eye:draw(gfx.box, vec3(), 2)]], { { 32, 32, BLUE } })
end)

group("canvases and shaders", function()
  draws("a canvas shows what it held at each moment", [[
    local canvas = gfx.canvas(8, 8)
    canvas:draw(gfx.rect, 0, 0, 8, 4, { color = { 1, 1, 1, 0.5 } })
    gfx.sprite(canvas, 0, 0)
    assert(select(4, canvas:get_pixel(0, 7)) == 0)
    canvas:draw(gfx.clear, "#f00")
    gfx.sprite(canvas, 10, 0)]], { { 1, 1, GREY }, { 1, 6, BLACK }, { 11, 6, RED } })
  draws("3D on a smooth canvas", [[
    local canvas = gfx.canvas(64, 64, { antialias = true })
    canvas:draw(function() side:draw(gfx.cone, vec3(), 2, 5, { lit = false }) end)
    gfx.sprite(canvas, 0, 0)]], smooth_area(1000))
  draws("each draw keeps the uniforms of its moment", [[
    local shader = gfx.shader "uniform vec3 c[2]; uniform float k = 1.0; uniform sampler2D t; \z
      vec4 effect(vec4 color, vec2 uv, vec2 pixel) { return vec4(c[1] * k, 1) * texel(t, uv); }"
    gfx.shader(shader)
    shader:set("c", { vec3(), "#fff" }) shader:set("t", quad) gfx.rect(0, 0, 20, 20)
    shader:set("k", 0.5) gfx.sprite(quad, 30, 0, { size = 20 })]], {
    { 5, 5, RED }, { 15, 15, WHITE }, { 45, 15, GREY },
  })
  draws("a shader sees the pixels that are set after it was given the image", [[
    local shader = gfx.shader "uniform sampler2D a; uniform sampler2D b; \z
      vec4 effect(vec4 color, vec2 uv, vec2 pixel) { return texel(a, vec2(0.1)) + texel(b, vec2(0.1)); }"
    local edited, twin = gfx.image "quad.png", gfx.image "quad.png"
    shader:set("a", edited) shader:set("b", twin)
    gfx.shader(shader)
    edited:set_pixel(0, 0, "#0f0") gfx.rect(0, 0, 20, 20)
    edited:set_pixel(0, 0, "#00f") gfx.rect(30, 0, 20, 20)]], {
    { 5, 5, { 255, 255, 0 } }, { 35, 5, { 255, 0, 255 } },
  })
  draws("a shader file from Windows shades solids",
    "gfx.shader('red.glsl'):draw(side.draw, side, gfx.box, vec3(), 2)", {
    { 32, 32, RED },
  })
end)
