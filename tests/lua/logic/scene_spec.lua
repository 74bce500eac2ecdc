local helpers = require "tests.lua.helpers"
local loop = require "tycho.internal.loop"
local scene = tycho.scene

describe("scenes", function()
  local log
  before_each(function() log = {} end)
  after_each(function()
    while scene.current() do scene.pop() end
  end)

  local function recorder(name, overlay)
    local made = { overlay = overlay }
    for _, method in ipairs { "enter", "leave", "resume", "update", "draw" } do
      made[method] = function(self, value)
        assert.equal(made, self)
        log[#log + 1] = name .. " " .. method .. (type(value) == "string" and " " .. value or "")
      end
    end
    return made
  end

  it("enters, updates the top, leaves and resumes", function()
    scene.push(recorder("a"), "first")
    scene.push(recorder("b"))
    tycho.step()
    scene.switch(recorder("c"))
    scene.pop("back")
    assert.same({ "a enter first", "b enter", "b update", "b leave", "c enter", "c leave", "a resume back" }, log)
  end)

  it("resets to one scene, resuming none", function()
    scene.push(recorder("a"))
    scene.push(recorder("b"))
    scene.reset(recorder("c"), "anew")
    scene.pop()
    assert.same({ "a enter", "b enter", "b leave", "a leave", "c enter anew", "c leave" }, log)
  end)

  it("stops the world, waits, tweens and timers under scenes that pause, and loses no time", function()
    local door, beats, ball, timer = { open = 0 }, 0, nil, nil
    scene.push { enter = function()
      ball, timer = tycho.world:add { sphere = 1, velocity = vec2(1, 0) }, tycho.task.after(1, function() end)
      tycho.task.all { function() tycho.task.tween(door, { open = 1 }, 1) end }
      tycho.task.every(0.2, function() beats = beats + 1 end)
    end }
    local function expect(seconds)
      helpers.near(seconds, door.open)
      helpers.near(seconds, ball.position.x)
      assert.same({ math.floor(seconds * 5), seconds == 1 }, { beats, timer.done })
    end
    helpers.advance(0.25)
    for _ = 1, 2 do
      scene.push { pauses = true }
      helpers.advance(1)
    end
    for _ = 1, 2 do
      helpers.advance(1)
      expect(0.25)
      scene.pop()
    end
    helpers.advance(0.5)
    expect(0.75)
    helpers.advance(0.25)
    expect(1)
  end)

  it("pauses neither its own tasks nor the one that pushed it", function()
    tycho.task.run(function()
      scene.push { pauses = true, enter = function() tycho.task.after(0.1, function() log[1] = "ran" end) end }
      tycho.task.wait(0.2)
      scene.pop()
    end)
    helpers.advance(0.2)
    assert.same({ "ran" }, log)
    assert.is_nil(scene.current())
  end)

  it("draws below an overlay only", function()
    for _, made in ipairs { recorder("a"), recorder("b"), recorder("c", true) } do scene.push(made) end
    log = {}
    loop.draw(0)
    assert.same({ "b draw", "c draw" }, log)
  end)

  it("releases what a scene made, and nothing of the next one", function()
    local function listening(name)
      return { enter = function() tycho.on("ping", function() log[#log + 1] = name end) end }
    end
    local first, timer = listening("first"), nil
    function first.update()
      timer = tycho.task.after(1, error)
      scene.switch(listening("second"))
    end
    scene.push(first)
    tycho.step()
    tycho.emit("ping")
    assert.same({ "second" }, log)
    assert.is_true(timer.done)
  end)

  it("releases them even if leave raises", function()
    scene.push { enter = function() tycho.on("ping", error) end, leave = function() error("stuck") end }
    helpers.raises(scene.pop, "stuck")
    assert.has_no.errors(function() tycho.emit("ping") end)
  end)

  it("keeps the program going only while there is a scene", function()
    scene.push {}
    assert.is_true(loop.busy())
    scene.pop()
    assert.is_false(loop.busy())
    helpers.raises(function() scene.pop() end, "scene_spec.lua", "no scene")
  end)
end)
