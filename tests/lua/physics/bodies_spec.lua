local helpers, scenes = require "tests.lua.helpers", require "tests.lua.physics.scenes"
local near, raises, run, block, DT = helpers.near, helpers.raises, scenes.run, scenes.block, scenes.DT
local new_world = tycho.physics.world

local function types(events)
  local list = {}
  for i, event in ipairs(events) do list[i] = event.type end
  return table.concat(list, " ")
end

describe("a body", function()
  it("has the stated defaults", function()
    local body = new_world():add { sphere = 1 }
    for key, value in pairs {
      kind = "dynamic", mass = 1, bounciness = 0, ground_drag = 8, damping = 0, gravity_scale = 1, max_slope = 45,
      max_speed = math.huge, step_height = 0, one_way = false, layer = 1, mask = 0xFFFFFFFF, on_ground = false,
      removed = false, facing = 0, pitch = 0, position = vec3(), velocity = vec3(), shape = "sphere", sphere = 1,
    } do
      assert.equal(value, body[key], key)
    end
    assert.is_nil(body.tag or body.data or body.lock or body.ground or body.box)
  end)

  it("reads back every key, whether added or written, and leaves its twin alone", function()
    local values = {
      kind = "kinematic", mass = 2.5, bounciness = 0.1, ground_drag = 3, damping = 0.3, gravity_scale = -1,
      max_slope = 10, max_speed = 7, step_height = 0.2, one_way = true, layer = 6, mask = 5, facing = 30, pitch = -20,
      lock = "y", position = vec3(0.1, 2, 3), velocity = vec3(1, 0, 2), tag = "é", data = {}, box = vec3(1, 2, 3),
    }
    local world = new_world()
    local added, written, twin = world:add(values), world:add { sphere = 1 }, world:add { sphere = 1 }
    for key, value in pairs(values) do written[key] = value end
    for key, value in pairs(values) do
      assert.equal(value, added[key], key)
      assert.equal(value, written[key], key)
      assert.not_equal(value, twin[key], key)
    end
  end)

  it("takes the parts of a shape in order or by name", function()
    local world = new_world()
    assert.same({ 0.5, 2, radius = 0.5, height = 2 }, world:add { capsule = { radius = 0.5, height = 2 } }.capsule)
    local wall = world:add { kind = "fixed", wall = { from = vec2(1, 1), to = vec2(3, 5), height = 2 } }
    assert.same({ vec3(2, 3, 0), vec3(3, 5, 0), 2 }, { wall.position, wall.wall.to, wall.wall[4] })
    local corners = { vec3(), vec3.X, vec3.Y, vec3.Z }
    for _, convex in ipairs { corners, { points = corners }, { corners } } do
      assert.same(corners, world:add { kind = "fixed", convex = convex }.convex)
    end
    wall.mesh = { vertices = corners, indices = { 1, 2, 4 } }
    assert.same({ 1, 2, 4 }, wall:triangles().indices)
  end)

  it("steers by facing and pitch", function()
    local body = new_world():add { sphere = 1 }
    assert.same({ 90, 90, 30 }, { body:turn(450), body:tilt(100), body:tilt(-60) })
    near(vec3(math.sqrt(3), 0, 1), body:move_forward(2).moved)
    near(vec3(0, -1, 0), body:strafe(1).moved)
    near(vec3(0, 0, -1), body:move_up(-1).moved)
    body:look_at(body.position + vec3(0, -4, -4))
    assert.same({ 180, -45 }, { body.facing, body.pitch })
    body:look_at(body.position + vec3.Z)
    assert.same({ 180, 90 }, { body.facing, body.pitch })
    body:teleport(vec3(0, 0, 7))
    body:look_at(vec2(-3, 0))
    assert.same({ 270, 0 }, { body.facing, body.pitch })
    assert.equal("3 o'clock, 5 meters", body:describe(vec2(0, 5)))
  end)

  it("follows forces, impulses, damping and a speed limit exactly", function()
    local world = new_world()
    local pushed = world:add { sphere = 1, mass = 2 }
    local damped = world:add { sphere = 1, position = vec2(0, 9), damping = 2, mass = 4 }
    local limited = world:add { sphere = 1, position = vec2(0, -9), max_speed = 3, velocity = vec2(50, 0) }
    damped:apply_impulse(vec2(24, 0))
    for _ = 1, 60 do
      pushed:apply_force(vec2(8, 0))
      world:step(DT)
    end
    near(vec2(2, 4), vec2(pushed.position.x, pushed.velocity.x))
    near(vec2(3 * (1 - math.exp(-2)), 6 * math.exp(-2)), vec2(damped.position.x, damped.velocity.x))
    near(3, limited.position.x)
    world:step(DT)
    near(4, pushed.velocity.x)
  end)

  it("slides as far as its ground drag says, at any rate", function()
    for _, rate in ipairs { 10, 144 } do
      local world = scenes.with_floor()
      local crate = world:add { box = 1, position = vec3(0, 0, 0.5) }
      world:step(1 / rate)
      crate.velocity = vec2(8, 0)
      run(world, rate * 4, nil, 1 / rate)
      near(1, crate.position.x, 1e-5)
    end
  end)

  it("keeps to its plane when an axis is locked", function()
    local world = new_world()
    world:add { kind = "fixed", sphere = 1, position = vec3(3, 0.5, 0.2) }
    local ball = world:add { sphere = 0.5, velocity = vec3(5, 5, 0), lock = "y", bounciness = 1 }
    run(world, 60)
    ball:move_by(vec3(0, 1, 0))
    assert.equal(0, ball.position.y)
    near(5, ball.velocity:length())
    assert.is_true(ball.velocity.x < 0)
  end)

  it("is drawn between ticks, after a move too, but not across a teleport", function()
    local world = new_world()
    local body = world:add { sphere = 1 }
    body:move_by(vec2(2, 0))
    world:step(DT)
    assert.equal(vec3(0.5, 0, 0), body:interpolated(0.25))
    world:step(DT)
    assert.equal(vec3(2, 0, 0), body:interpolated(0.25))
    body:teleport(vec2(9, 0))
    world:step(DT)
    assert.equal(vec3(9, 0, 0), body:interpolated(0))
  end)
end)

describe("collisions", function()
  it("keep momentum, and energy if elastic", function()
    for bounciness, expected in pairs { [0] = { 1, 1 }, [0.5] = { -0.5, 1.5 }, [1] = { -2, 2 } } do
      local world = new_world()
      local a = world:add { sphere = 0.5, velocity = vec2(4, 0), bounciness = bounciness }
      local b = world:add { box = 1, position = vec2(2.01, 0), mass = 3 }
      assert.equal(1, #scenes.of_type(run(world, 60), "collision"))
      near(expected[1], a.velocity.x)
      near(expected[2], b.velocity.x)
    end
  end)

  it("pass along a row of elastic balls", function()
    local world, balls = new_world(), {}
    for i = 1, 5 do balls[i] = world:add { sphere = 0.5, position = vec2(i, 0), bounciness = 1 } end
    run(world, 60)
    world:add { sphere = 0.5, position = vec2(-1, 0), velocity = vec2(5, 0), bounciness = 1 }
    run(world, 30)
    for i = 1, 5 do near(i == 5 and 5 or 0, balls[i].velocity.x) end
  end)

  it("need both masks to agree", function()
    for mask, stopped in pairs { [2] = true, [~2] = false } do
      local world = new_world()
      world:add { kind = "fixed", box = 1, position = vec2(3, 0), mask = mask }
      local ball = world:add { sphere = 0.5, layer = 2, velocity = vec2(600, 0) }
      assert.equal(stopped, world:sweep(ball, vec2(9, 0)) ~= nil)
      run(world, 1)
      near(stopped and 2 or 10, ball.position.x)
    end
  end)

  for _, ratio in ipairs { 1, 1.6 } do
    it(("hold up a stack of 20 whose masses grow by %g"):format(ratio), function()
      local world, top = scenes.with_floor(), nil
      for i = 1, 20 do
        top = world:add { box = 1, position = vec3(i % 2 * 0.1, 0, i * 1.02 - 0.5), mass = ratio ^ i }
      end
      run(world, 240)
      near(vec3(0, 0, 19.5), top.position, 0.03)
      assert.equal(0, world.awake_count)
    end)
  end

  it("let a walker cross a row of crates", function()
    local world = scenes.with_floor()
    for x = 0, 9 do world:add { box = 1, position = vec3(x, 0, 0.5), mass = 1 + x % 3, ground_drag = 50 } end
    local walker = world:add { box = 0.8, position = vec3(0, 0, 1.4), velocity = vec2(3, 0), ground_drag = 0 }
    run(world, 120, function() scenes.check_grounded(walker.on_ground) end)
    near(vec3(6, 0, 1.4), walker.position, 0.01)
  end)

  it("let a kinematic body shove dynamic ones, but not through a wall", function()
    local world = scenes.with_floor()
    block(world, vec3(5, -9, 0), vec3(5.1, 9, 9))
    local crates = {
      world:add { box = 1, position = vec3(2, 0, 0.5) }, world:add { sphere = 0.5, position = vec3(3, 0, 0.5) },
    }
    run(world, 60)
    local ram = world:add { kind = "kinematic", box = vec3(1, 3, 3), velocity = vec2(2, 0) }
    run(world, 60)
    near(3, crates[1].position.x, 0.01)
    run(world, 120, function()
      for _, crate in ipairs(crates) do assert.is_true(crate.position.x < 4.5 + 1e-5) end
    end)
    near(6, ram.position.x)
  end)
end)

describe("a move", function()
  it("slides, and tells what it met", function()
    local world = new_world()
    local wall = block(world, vec3(2, -9, -9), vec3(3, 9, 9))
    local result = world:add { sphere = 0.5 }:move_by(vec2(3, 4))
    assert.same({ true, vec3(-1, 0, 0), 1, wall }, { result.blocked, result.normal, #result.hits, result.hits[1].body })
    near(vec3(1.5, 4, 0), result.moved)
    near(vec3(2, 2, 0), result.hits[1].point)
    near(2.5, result.hits[1].distance)
  end)

  it("tells a clear way, a push and a block apart", function()
    local world = new_world()
    local player = world:add { box = vec3(1) }
    local clear = player:move_by(vec2(0, 0.5))
    assert.same({ vec3(0, 0.5, 0), false, {} }, { clear.moved, clear.blocked, clear.hits, clear.normal })

    local crate = world:add { box = vec3(1, 9, 1), position = vec2(2, 0) }
    local push = player:move_by(vec2(2, 0))
    assert.same({ false, 1, crate }, { push.blocked, #push.hits, push.hits[1].body, push.normal })
    assert.equal(-vec3.X, push.hits[1].normal)

    player:teleport(vec2(0, 4))
    local wall = block(world, vec3(-9, 5, -1), vec3(9, 6, 1))
    local both = player:move_by(vec2(3, 3))
    assert.same({ true, -vec3.Y, 2 }, { both.blocked, both.normal, #both.hits })
    assert.same({ wall, crate, -vec3.X }, { both.hits[1].body, both.hits[2].body, both.hits[2].normal })
  end)

  it("is only for a body that exists", function()
    local world = new_world()
    local body = world:add { sphere = 1 }
    for _, other in ipairs { world, vec2(1, 2), {}, body:move_up(1) } do
      raises(function() body.move_by(other, vec3.X) end, "body")
    end
    body:remove()
    raises(function() body:move_by(vec3.X) end, "removed")
  end)

  scenes.each_shape(function(name, add, half)
    it("of a " .. name .. " pushes a row of crates as far as the wall", function()
      local world = scenes.with_floor()
      block(world, vec3(6, -9, 0), vec3(7, 9, 9))
      local first = world:add { box = 1, position = vec3(2, 0, 0.5) }
      local second = world:add { box = 1, position = vec3(3.5, 0, 0.5) }
      local player = add(world, { position = vec3(0, 0, 0.5) })
      assert.is_false(player:move_by(vec2(3 - half, 0)).blocked)
      near(vec2(3.5, 4.5), vec2(first.position.x, second.position.x), 1e-5)
      run(world, 60, function() player:move_by(vec2(0.05, 0)) end)
      near(vec3(4 - half, 4.5, 5.5), vec3(player.position.x, first.position.x, second.position.x), 0.02)
      assert.is_true(player:move_by(vec2(0.05, 0)).blocked)
    end)

    for _, way in ipairs { "small moves", "one move", "velocity" } do
      it(("takes a %s up and down stairs by %s, but no higher step"):format(name, way), function()
        local world = scenes.with_floor()
        for i = 1, 4 do block(world, vec3(i, -9, 0), vec3(9, 9, i * 0.25)) end
        block(world, vec3(7, -9, 1), vec3(9, 9, 1.35))
        local body = add(world, { position = vec3(0, 0, 0.5), step_height = 0.3, ground_drag = 0 })
        local function go(distance)
          if way == "one move" then return body:move_by(vec2(distance, 0)) end
          for _ = 1, 160 do
            local delta = vec2(distance / 160, 0)
            if way == "velocity" then body.velocity = delta / DT else body:move_by(delta) end
            world:step(DT)
            scenes.check_grounded(body.on_ground)
          end
        end
        world:step(DT)
        go(6)
        near(vec3(6, 0, 1.5), body.position, 1e-4)
        go(2)
        near(vec3(7 - half, 0, 1.5), body.position, 0.03)
        go(-7)
        near(0.5, body.position.z, 1e-5)
      end)
    end

    it("follows a " .. name .. " over hills of triangles", function()
      local world = new_world { gravity = scenes.G }
      scenes.terrain(world, 16, function(x, y) return 0.5 * math.sin(x * 0.8) + 0.4 * math.cos(y) end)
      local moved = add(world, { position = vec3(1, 1, 2) })
      local driven = add(world, { position = vec3(1, 4, 2), ground_drag = 0 })
      run(world, 90)
      driven.velocity = vec2(6, 3)
      run(world, 120, function()
        moved:move_by(vec2(0.1, 0.05))
        scenes.check_grounded(moved.on_ground and driven.on_ground)
      end)
      near(vec2(13, 7), moved.position.xy, 1e-4)
      near(vec2(13, 10), driven.position.xy, 1e-4)
    end)

    it("and a jump take a " .. name .. " up through a one-way platform, and it drops back", function()
      local world = scenes.with_floor()
      local plank = block(world, vec3(-2, -2, 1.4), vec3(0.04, 2, 1.5), { one_way = true })
      block(world, vec3(0.04, -2, 1.4), vec3(2, 2, 1.5), { one_way = true })
      local body = add(world, { position = vec3(0, 0, 0.5) })
      assert.is_false(body:drop_through())
      body:jump(2)
      run(world, 120)
      assert.is_true(body.ground.one_way and body.position.z > plank.position.z)
      assert.is_true(body:drop_through())
      run(world, 60)
      near(0.5, body.position.z, 1e-6)
      assert.is_false(body:move_up(3).blocked)
      near(-1.5, body:move_up(-3).moved.z, 1e-6)
    end)
  end)
end)

describe("events", function()
  helpers.isolate(before_each, after_each)

  it("report a contact once, and its end", function()
    local world, floor = scenes.with_floor()
    local box = world:add { box = 1, position = vec3(0, 0, 1.75) }
    local events = run(world, 200)
    assert.equal("collision landed", types(events))
    assert.same({ box, floor }, { events[2].body, events[2].on })
    near(5, events[2].speed, 0.01)
    box:jump(1)
    assert.equal("separation", types(run(world, 1)))
  end)

  it("include the moves before a step", function()
    local world = new_world()
    block(world, vec3(2, -9, -9), vec3(3, 9, 9))
    world:add { kind = "sensor", box = vec3(0.01, 9, 9), position = vec2(-3, 0) }
    for _, kind in ipairs { "dynamic", "kinematic" } do
      local body = world:add { sphere = 0.5, position = vec2(-9, 0), kind = kind }
      body:move_by(vec2(20, 0))
      assert.equal("entered collision left", types(run(world, 5, function() body:move_by(vec2(1, 0.1)) end)))
      body:move_by(vec2(-1, 0))
      assert.equal("separation", types(run(world, 1)))
      body:remove()
    end
  end)

  it("tell of a sensor that is put on, moved off or swept over a sleeping body", function()
    local world = scenes.with_floor()
    local crate = world:add { box = 1, position = vec3(0, 0, 0.5) }
    run(world, 60)
    local zone = world:add { kind = "sensor", sphere = 1 }
    assert.equal("entered", types(run(world, 50)))
    zone.position = vec2(-5, 0)
    assert.equal("left", types(run(world, 1)))
    zone.velocity = vec2(900, 0)
    assert.equal("entered left", types(run(world, 2)))
    assert.is_true(crate.asleep)
  end)

  it("reach each body with it as a, and tycho.on for the main world alone", function()
    local heard = {}
    tycho.on("collision", function(event) heard[#heard + 1] = event.type end)
    for _, world in ipairs { tycho.world, new_world() } do
      local wall = block(world, vec3(2, -9, -9), vec3(3, 9, 9), { tag = "wall" })
      local ball = world:add { sphere = 0.5, velocity = vec2(600, 0), tag = "ball" }
      for _, body in ipairs { ball, wall } do
        body:on("collision", function(e) heard[#heard + 1] = ("%s %s %s"):format(e.a.tag, e.b.tag, e.normal) end)
      end
      ball:on("collision", error):cancel()
      if world == tycho.world then tycho.step() else world:step(DT) end
    end
    local pair = { "ball wall vec3(-1, 0, 0)", "wall ball vec3(1, 0, 0)" }
    assert.same({ pair[1], pair[2], "collision", pair[1], pair[2] }, heard)
  end)

  it("survive removing, adding, clearing and stepping in a handler", function()
    local world, tags = tycho.world, {}
    local zone = world:add { kind = "sensor", box = 9 }
    for i = 1, 4 do world:add { sphere = 0.1, position = vec2(i, 0), tag = "ball " .. i, data = i } end
    tycho.on("entered", function(event)
      tags[#tags + 1] = event.body.tag .. event.body.data .. event.body.position.x
      world:clear()
      world:add { sphere = 1 }
      world:step(DT)
    end)
    tycho.step()
    table.sort(tags)
    assert.same({ "ball 111.0", "ball 222.0", "ball 333.0", "ball 444.0" }, tags)
    assert.same({ true, 1 }, { zone.removed, world.count })
  end)

  it("end the contacts of a removed body, and wake what it held", function()
    local world, floor = scenes.with_floor()
    local box = world:add { box = 1, position = vec3(0, 0, 0.5) }
    run(world, 60)
    floor:remove()
    world:add { sphere = 1, position = vec2(50, 0) }
    local event = run(world, 1)[1]
    assert.same({ "separation", floor, "floor" }, { event.type, event.b, event.b.tag })
    assert.is_true(box.velocity.z < 0 and not box.on_ground)
  end)
end)

describe("the main world", function()
  helpers.isolate(before_each, after_each)

  it("steps with each tick unless it is paused", function()
    local body = tycho.world:add { sphere = 1, velocity = vec2(1 / tycho.time.dt, 0) }
    tycho.world.paused = true
    tycho.step()
    tycho.world.paused = false
    tycho.step()
    near(1, body.position.x)
  end)

  it("loses the bodies of a dropped owner", function()
    local kept, owner = tycho.world:add { sphere = 1 }, tycho.owner():child()
    local lost = owner:run(tycho.world.add, tycho.world, { sphere = 1, position = vec2(5, 0), tag = "lost" })
    owner:drop()
    for _ = 1, 4 do tycho.step() end
    assert.same({ true, "lost", vec3(5, 0, 0) }, { lost.removed, lost.tag, lost.position })
    assert.same({ kept }, tycho.world:bodies())
  end)

  it("lets turn.face turn a body", function()
    local hero = tycho.world:add { sphere = 1, facing = 350 }
    tycho.turn.face(hero, tycho.world:add { sphere = 1, position = tycho.compass.forward(10) * 5 }, 1, "linear")
    helpers.advance(0.5)
    near(0, tycho.angle.delta(0, hero.facing))
  end)
end)

describe("bad input", function()
  it("to world:add names the cause and adds nothing", function()
    local world, flat = new_world(), { vec3(), vec3.X, vec3.Y, vec3(1, 1, 0) }
    for cause, options in pairs {
      ["needs a shape"] = {},
      ["one shape"] = { sphere = 1, box = 1 },
      ["did you mean 'bounciness'"] = { sphere = 1, bouncyness = 1 },
      ["'sphere' to 'world:add' (number from 0.0001 to 1000000000 expected, got -1)"] = { sphere = -1 },
      ["got vec3(1, -1, 1)"] = { box = vec3(1, -1, 1) },
      ["'mass'"] = { sphere = 1, mass = 0 / 0 },
      ["'position'"] = { sphere = 1, position = vec3(math.huge, 0, 0) },
      ["within 1e9"] = { sphere = 1, position = vec3(2e9, 0, 0) },
      ["at least 2.0 high"] = { capsule = { 1, 1 } },
      ["did you mean 'height'"] = { capsule = { radius = 1, hieght = 3 } },
      ["is flat"] = { kind = "fixed", convex = flat },
      ["point 2"] = { kind = "fixed", convex = { vec3(), 7, vec3(), vec3() } },
      ["must be a sphere, a box or a capsule"] = { wall = { vec2(), vec2.X } },
      ["no length"] = { kind = "fixed", wall = { vec2(), vec2() } },
      ["mesh index 3 is 5"] = { kind = "fixed", mesh = { flat, { 1, 2, 5 } } },
      ["mesh index 1 is 0"] = { kind = "fixed", mesh = { flat, { 0, 1, 2 } } },
      ["three indices"] = { kind = "fixed", mesh = { flat, { 1, 2 } } },
      ["any area"] = { kind = "fixed", mesh = { flat, { 1, 1, 2 } } },
      ["no velocity"] = { kind = "fixed", box = 1, velocity = vec2.X },
      ['got "static"'] = { kind = "static", box = 1 },
    } do
      raises(function() world:add(options) end, "bodies_spec.lua", cause)
    end
    assert.equal(0, world.count)
  end)

  it("leaves a body as it was", function()
    local world = new_world()
    local body = world:add { sphere = 1 }
    local before = world:checksum()
    raises(function() body.mass = -1 end, "body.mass")
    raises(function() body.on_ground = true end, "read-only")
    raises(function() return body.postion end, "did you mean 'position'")
    raises(function() body:move_by(vec2(2e9, 0)) end, "1e9")
    raises(function() body:apply_impulse(vec2(1e300, 0)) end, "1e9")
    raises(function() body:turn(0 / 0) end, "finite")
    raises(function() body:on("colision", print) end, '"collision"')
    raises(function() world:step(-1) end, "world:step")
    raises(function() world:raycast(vec2(), vec2(), 1) end, "not zero")
    assert.equal(before, world:checksum())
  end)

  it("is so many bodies among so many walls that pairs run out, and still none passes a wall", function()
    local world, balls = new_world(), {}
    for i = 1, 600 do world:add { kind = "fixed", box = vec3(0.01, 9, 9), position = vec2(1.6 - i / 1000, 0) } end
    for i = 1, 600 do balls[i] = world:add { sphere = 0.5, velocity = vec2(120, 0), layer = 2, mask = 1 } end
    world:step(DT)
    for _, ball in ipairs(balls) do assert.is_true(ball.position.x < 0.496) end
  end)

  it("is a removed body, or one of another world", function()
    local world = new_world()
    local body = world:add { sphere = 1, tag = "a", data = 5, position = vec2(1, 2) }
    local stranger = new_world():add { sphere = 1 }
    raises(function() body:overlaps(stranger) end, "another world")
    raises(function() world:sweep(stranger, vec2.X) end, "another world")
    raises(function() world:at_point(vec2(), { ignore = stranger }) end, "another world")
    body:remove()
    body:remove()
    local heir = world:add { sphere = 1 }
    collectgarbage()
    assert.same({ true, "a", 5, vec3(1, 2, 0) }, { body.removed, body.tag, body.data, body.position })
    assert.is_nil(heir.data)
    raises(function() return body.velocity end, "removed")
    raises(function() body:move_by(vec2.X) end, "removed")
    raises(function() body.position = vec2() end, "removed")
    assert.is_true(stranger:move_by(vec2.X).moved == vec3.X)
  end)

  scenes.each_shape(function(name, add)
    it("is hundreds of " .. name .. " on one spot, which come apart above the floor", function()
      local world = scenes.with_floor()
      for _ = 1, 300 do add(world, { position = vec3(0, 0, 0.5) }) end
      for _ = 1, 12 do world:step(DT) end
      for _, body in ipairs(world:bodies()) do
        assert.is_true(body.tag == "floor" or (body.position.z > 0.49 and body.velocity:length() < 5))
      end
      assert.is_true(#world:at_point(vec3(0, 0, 0.5)) < 240)
    end)
  end)
end)
