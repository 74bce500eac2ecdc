-- The cases in which physics engines commonly go wrong.
local helpers, scenes = require "tests.lua.helpers", require "tests.lua.physics.scenes"
local near, run, block, G, DT = helpers.near, scenes.run, scenes.block, scenes.G, scenes.DT
local new_world = tycho.physics.world

describe("seams", function()
  scenes.each_shape(function(name)
    for _, case in ipairs { { 1, 0 }, { 0.1, 0 }, { 32, 0 }, { 1, 1e5 }, { 1, 9e8 } } do
      local scale, shift = case[1], vec3(case[2])
      it(("do not catch a %s at scale %g and offset %g"):format(name, scale, case[2]), function()
        local world = new_world { gravity = G * scale }
        for x = 0, 32 do block(world, vec3(x, 0, -1) * scale + shift, vec3(x + 1, 1, 0) * scale + shift) end
        local shapes = { sphere = scale / 2, box = vec3(scale), capsule = { scale * 0.3, scale } }
        local body = world:add {
          [name] = shapes[name], position = vec3(0.5) * scale + shift, velocity = vec3(3 * scale, 0, 0),
          ground_drag = 0,
        }
        local events = run(world, 600, function() scenes.check_grounded(body.on_ground) end)
        near(vec3(30.5, 0.5, 0.5) * scale, body.position - shift, case[2] > 1e6 and 1e-4 or 1e-7)
        assert.equal(1, #scenes.of_type(events, "landed"))
      end)
    end
  end)

  scenes.each_shape(function(name, add)
    it("send an elastic " .. name .. " straight back up, with one collision", function()
      local world = new_world { gravity = G }
      for x = -1, 0 do block(world, vec3(x, -1, -1), vec3(x + 1, 1, 0)) end
      local ball = add(world, { position = vec3(0, 0, 2), bounciness = 1 })
      assert.equal(1, #scenes.of_type(run(world, 60), "collision"))
      assert.equal(vec2(0, 0), ball.position.xy)
      assert.is_true(ball.position.z > 1.9)
    end)

    it("of a mesh do not catch a " .. name, function()
      local world = new_world { gravity = G }
      scenes.terrain(world, 12, function() return 0 end)
      local body = add(world, { position = vec3(1, 1, 0.5), velocity = vec3(3, 2, 0), ground_drag = 0 })
      run(world, 180, function() scenes.check_grounded(body.on_ground) end)
      near(vec3(10, 7, 0.5), body.position, 1e-6)
    end)

    it("of a wall do not catch a " .. name .. " pressed along it", function()
      local world = new_world()
      for y = 0, 40 do block(world, vec3(0.5, y, -1), vec3(1.5, y + 1, 1)) end
      local moved, driven = add(world, { position = vec3(0, 0.5, 0) }), add(world, { position = vec3(0, 20.5, 0) })
      run(world, 128, function()
        moved:move_by(vec3(0.25, 0.125, 0))
        driven.velocity = vec3(6, 7.5, 0)
      end)
      near(16.5, moved.position.y, 1e-5)
      near(20.5 + 127 * 0.125, driven.position.y, 1e-5)
    end)
  end)
end)

describe("corners", function()
  it("that only touch block nothing", function()
    for _, delta in ipairs { vec3(1, 1, 0), vec3(-1, 0, 0), vec3(0, -1, 0), vec3(0, 0, 1), vec3(-1, 1, 0) } do
      local world = new_world()
      world:add { kind = "fixed", box = vec3(1) }
      local result = world:add { box = vec3(1), position = vec3(1, 1, 0) }:move_by(delta)
      assert.is_false(result.blocked)
      assert.equal(delta, result.moved)
    end
  end)

  it("let a ray in the plane of a face pass, but not one down a seam", function()
    local world = new_world()
    block(world, vec3(0, 0, 0), vec3(1, 1, 1))
    assert.is_nil(world:raycast(vec3(-1, 0.5, 1), vec3.X, 10))
    assert.is_nil(world:raycast(vec3(-1, 0, 0), vec3.X, 10))
    block(world, vec3(1, 0, 0), vec3(2, 1, 1))
    local hit = world:raycast(vec3(1, 0.5, 3), -vec3.Z, 10)
    assert.same({ 2, vec3.Z, vec3(1, 0.5, 1) }, { hit.distance, hit.normal, hit.point })
  end)

  for degrees, rest in pairs { [120] = 0.57735, [30] = 1.93185 } do
    for _, way in ipairs { "move_by", "velocity", "force" } do
      it(("of %d degrees hold a sphere pushed by %s"):format(degrees, way), function()
        local world = new_world()
        for side = -1, 1, 2 do
          local along = vec2.from_angle(side * degrees / 2)
          local out = along:perp() * (0.1 * side)
          world:add { kind = "fixed", wall = { out - along, out + along * 10, 0.2, 2 } }
        end
        local ball = world:add { sphere = 0.5, position = vec3(5, 0.3, 0) }
        run(world, 600, function(tick)
          if tick > 500 then near(vec3(rest, 0, 0), ball.position, 1e-5) end
          if way == "move_by" then ball:move_by(vec2(-0.1, 0)) end
          if way == "velocity" then ball.velocity = vec2(-5, 0) end
          if way == "force" then ball:apply_force(vec2(-20, 0)) end
        end)
      end)
    end
  end
end)

describe("a fast body", function()
  local function shoot(options)
    local world = new_world()
    block(world, vec3(5, -9, -9), vec3(5.01, 9, 9))
    options.sphere, options.velocity = 0.1, vec3(1000, 0, 0)
    local bullet = world:add(options)
    world:step(DT)
    return bullet, world
  end

  it("stops at a thin wall", function()
    local bullet, world = shoot {}
    near(vec3(4.9, 0, 0), bullet.position)
    near(vec3.ZERO, bullet.velocity)
    local event = world:events()[1]
    near(1000, event.speed)
    near(vec3(5, 0, 0), event.point)
    assert.same({ "collision", bullet, vec3(-1, 0, 0) }, { event.type, event.a, event.normal })
  end)

  it("bounces within the tick", function() near(9.8 - 1000 / 60, shoot { bounciness = 1 }.position.x) end)

  it("meets another head on", function()
    local world = new_world()
    local a = world:add { sphere = 0.01, position = vec3(-5, 0, 0), velocity = vec3(600, 0, 0), bounciness = 1 }
    local b = world:add { sphere = 0.01, position = vec3(5, 0, 0), velocity = vec3(-600, 0, 0) }
    world:step(DT)
    near(-5.02, a.position.x)
    near(vec3(600, 0, 0), b.velocity)
  end)

  it("meets one that crosses its path, and only if they are there together", function()
    for start, collisions in pairs { [-5] = 1, [-6] = 0 } do
      local world = new_world()
      world:add { sphere = 0.01, position = vec3(-5, 0, 0), velocity = vec3(600, 0, 0) }
      world:add { box = vec3(0.02), position = vec3(0, start, 0), velocity = vec3(0, 600, 0) }
      assert.equal(collisions, #scenes.of_type(run(world, 1), "collision"))
    end
  end)

  it("trips a thin sensor on its way, after a bounce too", function()
    local world = new_world()
    block(world, vec3(5, -9, -9), vec3(5.01, 9, 9))
    local gate = block(world, vec3(-3, -9, -9), vec3(-2.99, 9, 9), { kind = "sensor" })
    local bullet = world:add { sphere = 0.1, velocity = vec3(1000, 0, 0), bounciness = 1 }
    local events = run(world, 1)
    assert.same({ "entered", gate, bullet }, { events[3].type, events[3].sensor, events[3].body })
    assert.equal("left", events[4].type)
  end)

  it("stays in a closed room at any speed", function()
    for _, speed in ipairs { 1e3, 1e6, 1e9 } do
      local world = new_world()
      for _, axis in ipairs { vec3.X, vec3.Y, vec3.Z } do
        for side = -1, 1, 2 do world:add { kind = "fixed", box = vec3(5) - axis * 4.99, position = axis * 2 * side } end
      end
      local bullet = world:add { sphere = 0.01, velocity = vec3(0.6, 0.64, 0.48) * speed, bounciness = 1 }
      run(world, 5, function() near(vec3.ZERO, bullet.position, 1.99) end)
      near(1, bullet.velocity:length() / speed)
    end
  end)
end)

describe("an overlap with a wall", function()
  scenes.each_shape(function(name, add, half)
    it("is undone for a " .. name .. ", with no speed gained", function()
      local world = new_world()
      block(world, vec3(5, -9, -9), vec3(6, 9, 9))
      local body = add(world, { position = vec3(5.2 - half, 0, 0) })
      run(world, 1)
      near(vec3(5 - half, 0, 0), body.position)
      assert.equal(vec3.ZERO, body.velocity)
    end)

    it("of many blocks is undone for a " .. name .. " by the shortest way", function()
      local world = new_world()
      for x = 0, 2 do
        for y = -9, 9 do block(world, vec3(x, y, -9), vec3(x + 1, y + 1, 9)) end
      end
      local body = add(world, { position = vec3(1.2, 0.1, 0) })
      run(world, 1)
      near(-half, body.position.x, 1e-6)
    end)
  end)
end)

describe("slopes", function()
  scenes.each_shape(function(name, add)
    it("of 30 degrees hold a " .. name .. " still", function()
      local world = scenes.with_floor()
      scenes.ramp(world, 0, 30, 10)
      local body = add(world, { position = vec3(5, 0, 5), ground_drag = 0 })
      run(world, 600)
      near(vec2(5, 0), body.position.xy)
      scenes.check_grounded(body.on_ground)
    end)

    it("of 60 degrees cannot be climbed by a " .. name, function()
      local world = scenes.with_floor()
      scenes.ramp(world, 2, 60, 3)
      local driven = add(world, { position = vec3(0, -2, 0.5) })
      local moved = add(world, { position = vec3(0, 2, 0.5), step_height = 0.3 })
      run(world, 300, function()
        driven.velocity = driven.velocity:with_x(3)
        moved:move_by(vec3(0.05, 0, 0))
        near(0.5, driven.position.z, 1e-5)
        near(0.5, moved.position.z, 1e-5)
      end)
      assert.is_true(driven.position.x > 1.4 and driven.on_ground)
    end)

    it("are followed up and down by a " .. name .. " at its own pace", function()
      local world = scenes.with_floor()
      scenes.ramp(world, 1, 30, 3)
      block(world, vec3(4, -5, 0), vec3(9, 5, 3 * tycho.angle.tan(30)))
      local driven = add(world, { position = vec3(0, -2, 0.5), ground_drag = 0 })
      local moved = add(world, { position = vec3(0, 2, 0.5) })
      for _, speed in ipairs { 6, -6 } do
        for _ = 1, 60 do
          driven.velocity = driven.velocity:with_x(speed)
          moved:move_by(vec3(speed * DT, 0, 0))
          world:step(DT)
          scenes.check_grounded(driven.on_ground and moved.on_ground)
        end
        local expected = speed > 0 and vec2(6, 0.5 + 3 * tycho.angle.tan(30)) or vec2(0, 0.5)
        near(expected, driven.position.xz, 1e-5)
        near(expected, moved.position.xz, 1e-5)
      end
    end)
  end)

  it("that are too steep shed a body", function()
    local world = scenes.with_floor()
    scenes.ramp(world, 0, 60, 5)
    local box = world:add { box = vec3(1), position = vec3(3, 0, 7) }
    run(world, 180)
    near(0.5, box.position.z, 1e-6)
  end)
end)

describe("a lift", function()
  for _, order in ipairs { "before", "after" } do
    for _, way in ipairs { "velocity", "position" } do
      local function ride(velocity, ticks, each)
        local world = new_world { gravity = G }
        local rider = order == "after" and world:add { box = vec3(1), position = vec3(0, 0, 0.5) }
        local lift = block(world, vec3(-9, -9, -1), vec3(9, 9, 0), { kind = "kinematic" })
        rider = rider or world:add { box = vec3(1), position = vec3(0, 0, 0.5) }
        local load = world:add { box = vec3(0.5), position = vec3(0, 0, 1.25) }
        block(world, vec3(3, -9, 0.1), vec3(4, 9, 3))
        if each then world:step(DT) end -- a stack must settle first; one rider need not
        if way == "velocity" then lift.velocity = velocity end
        for _ = 1, ticks do
          if way == "position" then lift.position = lift.position + velocity * DT end
          world:step(DT)
          assert.equal(lift, rider.ground)
          if each then each(rider, lift, load) end
        end
        return rider
      end

      it(("made %s its rider and moved by %s carries it into a wall"):format(order, way), function()
        local rider = ride(vec3(2, 0, 0), 180)
        near(vec3(2.5, 0, 0.5), rider.position, 1e-6)
        near(vec3.ZERO, rider.velocity, 1e-6)
      end)

      it(("made %s its rider and moved by %s takes it down from the first tick"):format(order, way), function()
        near(vec3(0, 0, -5.5), ride(vec3(0, 0, -3), 120).position, 1e-6)
      end)

      it(("made %s its rider and moved by %s keeps a stack on board"):format(order, way), function()
        for _, velocity in ipairs { vec3(0, 0, -3), vec3(0, 0, 3), vec3(-2, 1, -1) } do
          ride(velocity, 120, function(rider, lift, load)
            near(lift.position + vec3.Z, rider.position, 1e-5)
            near(lift.position + vec3.Z * 1.75, load.position, 2e-3)
          end)
        end
      end)
    end
  end
end)

describe("a ball dropped from 5 m", function()
  local function peaks(bounciness, seconds)
    local world = scenes.with_floor()
    local ball = world:add { sphere = 0.5, position = vec3(0, 0, 5.5), bounciness = bounciness }
    local found, rising = {}, false
    run(world, seconds * 60, function()
      local speed = ball.velocity.z
      if rising and speed <= 0 then found[#found + 1] = ball.position.z - 0.5 + speed ^ 2 / 20 end
      rising = speed > 0
    end)
    return found, ball
  end

  it("comes back to 5 m every time", function()
    local found = peaks(1, 61)
    assert.equal(30, #found)
    for _, peak in ipairs(found) do near(5, peak, 1e-8) end
  end)

  it("loses three quarters with a bounciness of a half, then rests", function()
    local found, ball = peaks(0.5, 6)
    near(1.25, found[1], 5e-4)
    near(0.3125, found[2], 5e-4)
    near(0.5, ball.position.z, 1e-6)
    assert.is_true(ball.on_ground and ball.asleep)
  end)
end)

describe("a jump", function()
  for _, rate in ipairs { 10, 30, 60, 144 } do
    it(("follows the same arc at %d ticks a second, beside a wall too"):format(rate), function()
      local world = scenes.with_floor()
      block(world, vec3(0.5, 4, 0), vec3(1, 6, 9))
      local free = world:add { box = vec3(1), position = vec3(0, 0, 0.5) }
      local pressed = world:add { box = vec3(1), position = vec3(0, 5, 0.5) }
      assert.is_true(free:jump(1.25) and pressed:jump(1.25))
      assert.is_false(free:jump(1.25))
      run(world, rate, function(tick)
        local t = tick / rate
        pressed.velocity = pressed.velocity:with_x(3)
        near(0.5 + 5 * t - 5 * t * t, free.position.z)
        near(free.position.z, pressed.position.z)
      end, 1 / rate)
    end)
  end
end)

it("refuses a velocity of NaN at that line, and leaves the body unchanged", function()
  local body = new_world():add { sphere = 1, velocity = vec3(1, 2, 3) }
  helpers.raises(function() body.velocity = vec3(0 / 0, 0, 0) end, "pitfalls_spec.lua", "body.velocity", "nan")
  assert.equal(vec3(1, 2, 3), body.velocity)
end)
