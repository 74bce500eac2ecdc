local support = require "tests.host.support"

local function play(example, replay, frames)
  return support.output(support.run {
    "examples/" .. example, "--headless", "--no-draw", "--replay", replay, "--frames", frames,
  })
end

local function picture(...)
  local path = support.path ".png"
  support.output(support.run { "--headless", "--frames", 1, "--screenshot", path, ... })
  return support.image(path)
end

local function is_blue(r, _, b) return b > 200 and r < 130 end

describe("examples/maze", function()
  it("can be played to the end", function()
    support.contains(play("maze", "tests/host/examples/maze.replay", 1120), "You are out, after 18 seconds.")
  end)

  it("says where the nearest key is", function()
    support.contains(play("maze", support.file "1 down space", 2), "Key: 3 o'clock, 4 meters")
  end)

  it("draws the player at the start", function()
    assert.is_true(is_blue(picture "examples/maze":pixel(480 - 12 * 30 - 6, 270 - 4 * 30)))
  end)
end)

describe("examples/platformer", function()
  it("can be played to the end", function()
    support.contains(play("platformer", "tests/host/examples/platformer.replay", 1200), "You win!")
  end)

  it("is not won by running alone", function()
    assert.is_nil(play("platformer", support.file "1 down right", 1200):find "You win")
  end)
end)

describe("examples/cutscene", function()
  it("fires a bullet that ricochets along the sight, and then goes", function()
    local spy = [[
      package.path = "examples/cutscene/?.lua;" .. package.path
      dofile "examples/cutscene/main.lua"
      local expected, count = nil, 0
      tycho.on("collision", function(event)
        local aim = tycho.compass.forward(70)
        expected = expected or select(2, tycho.bounce.path(tycho.world, vec2(0, -0.5), aim, 40, { mask = 1 }))
        count = count + 1
        if count <= 2 then print(event.b == expected[count].body, event.point:distance(expected[count].point) < 0.3) end
      end)
      tycho.on("quit", function() print(#tycho.world:with_tag "bullet", count >= 5) end)
    ]]
    local replay = support.file "1 down f\n2 up f"
    local output = support.output(support.script(spy, "--no-draw", "--replay", replay, "--frames", 170))
    support.contains(output, "true\ttrue\ntrue\ttrue\n")
    support.contains(output, "0\ttrue\n")
  end)
end)

describe("gfx.world", function()
  local SCENE = [[
    local world, gfx = tycho.world, tycho.gfx
    local function add(x, shape)
      shape.kind, shape.position, shape.tag = "kinematic", vec3(x, 0, 0), shape.tag or "shown"
      world:add(shape)
    end
    local tent = { vec3(-1, -1, -1), vec3(1, -1, -1), vec3(0, 1, -1), vec3(0, 0, 1) }
    add(-9, { sphere = 1 })
    add(-6, { box = 2 })
    add(-3, { capsule = { 1, 3 } })
    add(0, { convex = tent })
    add(3, { wall = { vec2(-1, -1), vec2(1, 1), 1, 2 } })
    add(6, { mesh = { tent, { 1, 2, 4, 2, 3, 4, 3, 1, 4 } } })
    add(9, { box = 2, tag = "hidden" })
    local options = { colors = { shown = "#0000ff", hidden = false } }
    local camera = %s
    function tycho.draw()
      gfx.clear("#000")
      gfx.light { ambient = 1 }
      if camera then camera:draw(gfx.world, world, options) else gfx.world(world, options) end
    end
  ]]

  for name, camera in pairs {
    ["from the top"] = 'gfx.camera { view = "top", zoom = 43.2 }',
    ["from the side"] = 'gfx.camera { view = "side", zoom = 43.2 }',
    ["in perspective"] = 'gfx.camera { view = "perspective", position = vec3(0, -100, 0), fov = 7.153 }',
    ["with no camera"] = "nil",
  } do
    it("draws every shape " .. name, function()
      local image = picture(support.file(SCENE:format(camera), ".lua"))
      for x = -9, 6, 3 do assert.is_true(is_blue(image:pixel(480 + x * 43.2 + 4, 270 + 12)), "at " .. x) end
      assert.same({ 0, 0, 0, 255 }, { image:pixel(480 + 9 * 43.2, 270) })
    end)
  end
end)
