local pictures = require "tests.host.gfx.pictures"
local support = require "tests.host.support"

describe("fonts", function()
  it("are measured from their files, with kerning", function()
    local game = support.folder {
      ["Schriftart ä.TTF"] = support.read "/usr/share/fonts/truetype/dejavu/DejaVuSansMono.ttf",
      ["main.lua"] = [[
        local gfx = tycho.gfx
        print(gfx.text_size("iiWW", { font = gfx.font("Schriftart ä.TTF", 2048) }) == 4 * 1233)
        print(gfx.text_size "AV" < gfx.text_size "A" + gfx.text_size "V" - 0.5)]],
    }
    assert.equal("true\ntrue\n", support.output(support.run { game, "--headless" }))
  end)
end)

describe("images", function()
  it("from one file are edited apart, and go with their scene", function()
    local game = support.folder {
      ["a.png"] = pictures.png { "r" },
      ["main.lua"] = [[
        local first, second = tycho.gfx.image "a.png", nil
        first:set_pixel(0, 0, "#00f")
        tycho.scene.push { enter = function() second = tycho.gfx.image "a.png" end }
        local third = tycho.gfx.image "a.png"
        print((first:get_pixel(0, 0)) == 0, (second:get_pixel(0, 0)) == 1)
        tycho.scene.pop()
        print((pcall(second.get_pixel, second, 0, 0)), third.width)]],
    }
    assert.equal("true\ttrue\nfalse\t1\n", support.output(support.run { game, "--headless", "--frames", 1 }))
  end)

  it("and canvases are saved with their transparency", function()
    local path = support.path ".png"
    support.output(support.script([[
      local canvas = tycho.gfx.canvas(2, 2)
      canvas:draw(tycho.gfx.rect, 0, 0, 2, 1, { color = "#ff000080" })
      canvas:save(arg[1])]], path))
    assert.same({ 255, 0, 0, 128 }, { support.image(path):pixel(1, 0) })
    assert.same({ 0, 0, 0, 0 }, { support.image(path):pixel(1, 1) })
  end)

  it("made and dropped every frame do not pile up", function()
    local game = support.folder {
      ["main.lua"] = [[
        local gfx, before = tycho.gfx, nil
        local function megabytes() return io.open("/proc/self/status"):read("a"):match "VmRSS:%s*(%d+)" / 1024 end
        tycho.config { width = 16, height = 16 }
        function tycho.draw()
          gfx.canvas(512, 512):draw(gfx.sprite, gfx.image(256, 256), 500, 500)
          if tycho.time.tick == 50 then before = megabytes() end
          if tycho.time.tick == 200 then print(megabytes() - before) end
        end]],
    }
    local env = { ASAN_OPTIONS = (os.getenv "ASAN_OPTIONS" or "") .. ":quarantine_size_mb=1" }
    local growth = support.output(support.run { game, "--headless", "--frames", 200, env = env })
    assert.is_true(tonumber(growth) < 60, growth) -- keeping them all would take 225 MB
  end)
end)

describe("in a window", function()
  local screen
  setup(function()
    screen = require("tests.host.support.screen").start()
  end)
  teardown(function()
    screen:__close()
  end)

  it("saved pictures and shaders are swapped in, and broken ones are not", function()
    local effect = "uniform float k; uniform sampler2D t; \z
      vec4 effect(vec4 c, vec2 uv, vec2 p) { return vec4((c * texel(t, uv)).%s * k, 1); }"
    local folder = support.folder {
      ["a.png"] = pictures.png { "r" },
      ["a.glsl"] = effect:format "rgb",
      ["main.lua"] = [[
        tycho.config { width = 64, height = 64 }
        local gfx, last = tycho.gfx, nil
        local image, shader, canvas = gfx.image "a.png", gfx.shader "a.glsl", gfx.canvas(1, 1)
        shader:set("k", 1)
        shader:set("t", image)
        function tycho.draw()
          canvas:draw(shader.draw, shader, gfx.sprite, image, 0, 0)
          local seen = ("%g%g%g"):format(canvas:get_pixel(0, 0))
          if seen ~= last then print(tostring(last) .. " to " .. seen) io.stdout:flush() end
          last = seen
        end]],
    }
    local game <close> = support.start { folder, env = screen.env }
    game:expect "nil to 100"
    support.write(folder .. "/a.png", pictures.png { "bb" })
    game:expect "100 to 001"
    support.write(folder .. "/a.glsl", effect:format "nonsense")
    game:expect "a.glsl:1:"
    support.write(folder .. "/a.glsl", effect:format "rbg")
    game:expect "001 to 010"
  end)

  it("a fitted screen gains detail, as on a high-DPI monitor", function()
    local path = support.path ".png"
    local folder = support.folder {
      ["main.lua"] = [[
        tycho.config { title = "Fitting", width = 100, height = 50, scaling = "fit" }
        function tycho.draw()
          tycho.gfx.clip(0, 0, 20, 50)
          tycho.gfx.rect(10.5, 0, tycho.gfx.size())
          if tycho.gfx.pixel_scale() == 2 then tycho.quit() end
        end]],
    }
    local game <close> = support.start { folder, "--screenshot", path, env = screen.env }
    screen:xdotool("windowsize", screen:focus "Fitting", 200, 300)
    support.output(game:finish())
    local image = support.image(path)
    assert.same({ 200, 100 }, { image.width, image.height })
    assert.same({ 0, 255, 255, 0 },
      { image:pixel(20, 9), image:pixel(21, 9), image:pixel(39, 99), (image:pixel(40, 9)) })
  end)

  it("the screen follows the window's size", function()
    local path = support.path ".png"
    local folder = support.folder {
      ["main.lua"] = [[
        tycho.config { title = "Resizing", width = 200, height = 100 }
        function tycho.draw()
          local width, height = tycho.gfx.size()
          tycho.gfx.rect(width - 10, height - 10, 10, 10)
          if width == 300 then tycho.quit() end
        end]],
    }
    local game <close> = support.start { folder, "--screenshot", path, env = screen.env }
    screen:xdotool("windowsize", screen:focus "Resizing", 300, 150)
    support.output(game:finish())
    local image = support.image(path)
    assert.same({ 300, 150, 255, 0 }, { image.width, image.height, image:pixel(299, 149), (image:pixel(199, 99)) })
  end)
end)
