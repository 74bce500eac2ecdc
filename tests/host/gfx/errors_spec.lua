-- One game tries every misuse from within its draw, and prints what each raised.
local pictures = require "tests.host.gfx.pictures"
local support = require "tests.host.support"

local PNG = pictures.png { "rgbw", "wbgr" }
local JPEG = support.read "tests/host/gfx/red_blue.jpg"
local FONT = support.read "/usr/share/fonts/truetype/dejavu/DejaVuSansMono.ttf"

local CASES = {
  { "gfx.circle(1, 2)", "bad argument #3 to 'gfx.circle' (number expected, got no value)" },
  { "gfx.circle(0 / 0, 2, 3)", "finite number expected, got nan" },
  { "gfx.rect(0, 0, 1, 1, { outlien = true })", "did you mean 'outline'?" },
  { "gfx.rect(0, 0, 1, 1, 'line')", "table of options expected" },
  { "gfx.line(1, 2, 3)", "bad argument #4 to 'gfx.line'" },
  { "gfx.polygon { vec2(), 'x' }", 'element 2 of the list is "x"' },
  { "gfx.color '#12345'", "colour such as" },
  { "gfx.color(255, 128, 0)", "go from 0 to 1" },
  { "gfx.pop()", "no gfx.push to match" },
  { "camera:draw(gfx.push)", "1 more gfx.push than gfx.pop" },
  { "camera:draw(function() while true do gfx.push() end end)", "limit of 256" },
  { "local function f() camera:draw(f) end f()", "overflow" },
  { "gfx.box(vec3(), 1)", "within camera:draw" },
  { "gfx.grid(1e9)", "limit of 10000 lines" },
  { "gfx.text(nil, 0, 0)", "string expected, got nil" },
  { "gfx.image 'missing.png'", "missing.png" },
  { "gfx.image 'cut.png'", "'cut.png': the picture is damaged or cut off" },
  { "gfx.image 'cut.jpg'", "'cut.jpg': the picture is damaged or cut off" },
  { "gfx.image 'vast.png'", "100000 by 100000 pixels, and the limit is 16384" },
  { "gfx.image 'empty.png'", "the file is empty" },
  { "gfx.image 'main.lua'", "neither a PNG nor a JPEG" },
  { "gfx.canvas(16385, 1)", "limit of 16384" },
  { "gfx.image('good.png', { frame_size = 3 })", "larger than the picture" },
  { "gfx.sprite(gfx.image('good.png', { frame_size = 2 }), 0, 0, { frame = 3 })", "from 1 to 2" },
  { "gfx.sprite(image, 0, 0, { frame = 1 })", "load it with a frame_size" },
  { "gfx.sprite(image, 0, 0, { region = { 3, 0, 2, 2 } })", "outside the picture" },
  { "gfx.sprite(vec2(), 0, 0)", "image expected" },
  { "image:get_pixel(4, 0)", "outside the picture" },
  { "local i = gfx.image(1, 1) gfx.sprite(i, 0, 0) i:release() gfx.sprite(i, 0, 0)", "has been released" },
  { "gfx.sprites(image, tycho.array('number', 2))", "array of vec2 or vec3 expected" },
  { "gfx.sprites(image, tycho.array('vec2', 2), { scale = tycho.array('number', 1) })", "array of 2 elements" },
  { "local c = gfx.canvas(1, 1) c:draw(gfx.sprite, c, 0, 0)", "cannot be drawn on itself" },
  { "gfx.font('good.png', 12)", "'good.png': it is not a TrueType or OpenType font" },
  { "gfx.font('cut.ttf', 12)", "cannot load the font 'cut.ttf'" },
  { "gfx.mesh { vertices = { vec3.X, vec3.Y, vec3.Z }, indices = { 1, 2, 4 } }", "mesh index 3 is 4" },
  { "gfx.mesh { vertices = { vec3.X }, indices = tycho.array('number', { 1, 1.5, 1 }) }", "mesh index 2 is 1.5" },
  { "gfx.mesh { vertices = { vec3.X, vec3.Y } }", "do not make whole triangles" },
  { "gfx.mesh { vertices = { vec3.X, vec3.Y, vec3.Z }, uvs = { vec2() } }", "1 uvs for 3 vertices" },
  { "gfx.shader 'typo.glsl'", "typo.glsl:3: `colr' undeclared\n    return colr;" },
  { "gfx.shader 'void main() {}'", "it must define vec4 effect(" },
  { "shader:set('amuont', 1)", "did you mean 'amount'?" },
  { "shader:set('amount', vec2())", "uniform 'amount' takes a number, got vec2(0, 0)" },
}

describe("misused drawing", function()
  local messages = {}

  setup(function()
    local lines = {}
    for i, case in ipairs(CASES) do
      lines[i] = ("io.write(select(2, pcall(function() %s end)) or 'no error', '\\0')"):format(case[1])
    end
    local game = support.folder {
      ["main.lua"] = [[
        local gfx = tycho.gfx
        local camera, image = gfx.camera(), gfx.image "good.png"
        local shader = gfx.shader "uniform float amount; vec4 effect(vec4 c, vec2 u, vec2 p) { return c * amount; }"
        function tycho.draw() ]] .. table.concat(lines, "\n") .. " end",
      ["good.png"] = PNG,
      ["cut.png"] = PNG:sub(1, -30),
      ["cut.jpg"] = JPEG:sub(1, -20),
      ["vast.png"] = pictures.png({ "r" }, 100000, 100000),
      ["empty.png"] = "",
      ["cut.ttf"] = FONT:sub(1, #FONT // 2),
      ["typo.glsl"] = "// A typo.\nvec4 effect(vec4 color, vec2 uv, vec2 pixel) {\n  return colr;\n}\n",
    }
    for message in support.output(support.run { game, "--headless", "--frames", 1 }):gmatch "(.-)\0" do
      messages[#messages + 1] = message
    end
  end)

  for i, case in ipairs(CASES) do
    it(case[1], function()
      support.contains(messages[i], case[2])
    end)
  end
end)

describe("a game", function()
  it("is told when it draws outside draw", function()
    local result = support.script("function tycho.update() tycho.gfx.circle(1, 1, 1) end", "--frames", 1)
    support.contains(result.stderr, "main.lua:1: gfx.circle: there is nothing to draw on")
  end)

  it("is told of a push with no pop", function()
    local result = support.script("function tycho.draw() tycho.gfx.push() end", "--frames", 1)
    assert.equal(1, result.status)
    support.contains(result.stderr, "1 more gfx.push than gfx.pop")
  end)

  it("keeps the traceback of an error within a camera", function()
    local result = support.script(
      "local function inner() error 'oops' end\n\z
       function tycho.draw() tycho.gfx.camera():draw(function() inner() end) end",
      "--frames", 1)
    support.contains(result.stderr, "'inner'")
  end)

  it("needs OpenGL 3.3 only for pixels", function()
    local game = support.folder { ["main.lua"] = "function tycho.draw() tycho.gfx.text('x', 1, 1) end" }
    local env = { MESA_GL_VERSION_OVERRIDE = "2.1" }
    support.output(support.run { game, "--headless", "--frames", 1, env = env })
    local result = support.run { game, "--headless", "--frames", 1, "--screenshot", support.path ".png", env = env }
    assert.equal(1, result.status)
    support.contains(result.stderr, "needs OpenGL 3.3")
  end)
end)
