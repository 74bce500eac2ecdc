local support = require "tests.host.support"

describe("the overlay", function()
  local GAME = [[
    tycho.config { width = 640, height = 240 }
    tycho.world:add { sphere = 1, position = vec3(0, -2, 0) }
    local camera = tycho.gfx.camera { zoom = 30 }
    function tycho.draw() camera:draw(function() end) end]]

  local function lit(image, top, bottom)
    local rows = image.bytes:sub(top * image.width * 4 + 1, bottom * image.width * 4):gsub("(...).", "%1")
    return rows:find "[\100-\255]" ~= nil
  end

  it("comes and goes with F3, with figures at the top and outlines round the bodies", function()
    local replay, path = support.file "1 down f3\n2 up f3\n4 down f3", support.path ".png"
    for frames, shown in pairs { [3] = true, [5] = false } do
      support.output(support.script(GAME, "--frames", frames, "--replay", replay, "--screenshot", path))
      local image = support.image(path)
      assert.same({ shown, shown }, { lit(image, 0, 60), lit(image, 145, 215) })
      assert.same({ 0, 0, 0, 255 }, { image:pixel(320, 180) })
    end
  end)
end)
