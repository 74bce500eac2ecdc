local assert_near = require("tests.lua.helpers").near

local gfx = tycho.gfx

describe("a camera", function()
  it("looks down with north up", function()
    local camera = gfx.camera { position = vec2(10, 20), zoom = 10 }
    assert.equal(vec2(490, 250), camera:to_screen(vec3(11, 22, 5)))
    assert.equal(vec3(11, 22, 0), camera:to_world(490, 250))
    camera.facing = 90
    assert.equal(vec2(480, 260), camera:to_screen(11, 20))
  end)

  it("looks north from the side, where a vec2 is x and z", function()
    local camera = gfx.camera { view = "side", position = vec2(1, 2), zoom = 10 }
    assert.equal(vec3(1, 0, 2), camera.position)
    assert.equal(vec2(490, 240), camera:to_screen(vec3(2, 7, 5)))
    assert.equal(vec2(490, 240), camera:to_screen(vec2(2, 5)))
    assert.equal(vec3(2, 0, 5), camera:to_world(vec2(490, 240)))
  end)

  it("agrees with mat4 in perspective", function()
    local eye, target, point = vec3(3, -8, 4), vec3(1, 2, 0), vec3(-2, 1, 1)
    local camera = gfx.camera { view = "perspective", position = eye, fov = 50 }
    camera:look_at(target)
    local clip = mat4.perspective(50, 960 / 540, 0.1, 100) * mat4.view(eye, target, vec3.Z) * point
    assert_near(vec2(480 + clip.x * 480, 270 - clip.y * 270), camera:to_screen(point))
    assert_near(target, camera:to_world(480, 270))
    local origin, direction = camera:ray(camera:to_screen(point))
    assert.equal(eye, origin)
    assert_near((point - eye):normalize(), direction)
  end)

  it("has no pixel for what is behind it, and no ground in the sky", function()
    local camera = gfx.camera { view = "perspective", position = vec3(0, 0, 2) }
    assert.is_nil(camera:to_screen(vec3(0, -1, 2)))
    assert.is_nil(camera:to_world(480, 100))
  end)

  it("centres on its viewport", function()
    local camera = gfx.camera { viewport = { 100, 0, 200, 100 } }
    assert.equal(vec2(200, 50), camera:to_screen(0, 0))
    camera.viewport = nil
    assert.equal(vec2(480, 270), camera:to_screen(0, 0))
  end)

  it("refuses bad values and stays as it was", function()
    local camera = gfx.camera { zoom = 5 }
    assert.error_matches(function() camera.zoom = 0 end, "camera.zoom")
    assert.error_matches(function() camera.position = vec2(0 / 0, 0) end, "finite")
    assert.error_matches(function() gfx.camera { veiw = "top" } end, "did you mean 'view'")
    assert.error_matches(function() gfx.camera { view = "iso" } end, '"top", "side" or "perspective"')
    assert.same({ 5, vec3() }, { camera.zoom, camera.position })
  end)
end)
