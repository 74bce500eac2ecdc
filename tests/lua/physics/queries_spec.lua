local helpers, scenes = require "tests.lua.helpers", require "tests.lua.physics.scenes"
local near, raises, block = helpers.near, helpers.raises, scenes.block
local new_world = tycho.physics.world

describe("a ray", function()
  it("meets each shape where it should", function()
    local up = 0.5 ^ 0.5
    for _, case in ipairs {
      { { sphere = 5 }, vec3(-9, 0, 3), 5, vec3(-0.8, 0, 0.6) },
      { { box = vec3(2, 4, 6) }, vec3(-9, 1, 2), 8, -vec3.X },
      { { capsule = { 5, 14 } }, vec3(-9, 3, 1), 5, vec3(-0.8, 0.6, 0) },
      { { capsule = { 5, 14 } }, vec3(-9, 0, -5), 5, vec3(-0.8, 0, -0.6) },
      { { wall = { vec2(-3, -3), vec2(3, 3), 2 * up, 2 } }, vec3(-9, 0, 0), 8, vec3(-up, up, 0) },
      { { mesh = { { vec3(2, -1, -1), vec3(2, 1, -1), vec3(2, 0, 1) } } }, vec3(-9, 0, 0), 11, -vec3.X },
    } do
      local world = new_world()
      case[1].kind = "fixed"
      local body, hit = world:add(case[1]), world:raycast(case[2], vec2(7, 0), 20)
      assert.equal(body, hit.body)
      near(case[3], hit.distance)
      near(case[4], hit.normal)
      near(case[2] + vec3.X * case[3], hit.point)
      assert.is_nil(world:raycast(case[2], vec3.X, case[3] - 1e-6))
      assert.is_nil(world:raycast(hit.point, hit.normal))
    end
  end)

  it("skips what it starts in, and what the filter leaves out", function()
    local world = new_world()
    world:add { sphere = 1 }
    local zone = world:add { kind = "sensor", box = 1, position = vec2(2, 0) }
    local a = world:add { box = 1, position = vec2(4, 0) }
    local b = world:add { box = 1, position = vec2(6, 0), layer = 2 }
    local c = world:add { box = 1, position = vec2(8, 0), tag = "c" }
    local function first(filter) return world:raycast(vec2(), vec2.X, 99, filter).body end
    assert.same({ a.id, zone.id, b.id, b.id, c.id, c.id }, {
      first().id, first { sensors = true }.id, first { ignore = a }.id, first { mask = 2 }.id,
      first { ignore = { a, b } }.id, first { tag = "c" }.id,
    })
    raises(function() first { tags = "c" } end, "did you mean 'tag'")
  end)
end)

describe("regions", function()
  it("find what touches them, oldest first", function()
    local world = new_world()
    local ball = world:add { sphere = 1, position = vec2(3, 0), tag = "x" }
    local box = world:add { kind = "fixed", box = 2, position = vec2(0, 3), tag = "x" }
    assert.same({ ball, box }, world:in_radius(vec2(), 2))
    assert.same({}, world:in_radius(vec2(), 1.99))
    assert.same({ box }, world:in_box(vec2(0, 1), vec2(3.9, 2)))
    assert.same({ ball }, world:at_point(vec2(2.5, 0.5)))
    assert.same({ ball, box }, world:with_tag "x")
    assert.same({ box, 5 }, { world:nearest(vec3(-4, 3, 5)) })
    assert.equal(box, (world:nearest(ball)))
    assert.is_nil(world:nearest(vec2(), 1.9))
  end)

  it("tell walls that cross from walls that only share a box", function()
    local world = new_world()
    local function wall(from, to) return world:add { kind = "fixed", wall = { from, to } } end
    local diagonal = wall(vec2(0, 0), vec2(5, 5))
    assert.is_true(diagonal:overlaps(wall(vec2(0, 5), vec2(5, 0))))
    assert.is_false(diagonal:overlaps(wall(vec2(1, 0), vec2(6, 5))))
    assert.is_true(diagonal:overlaps(scenes.terrain(world, 3, function() return 1 end)))
    assert.is_false(scenes.terrain(world, 3, function() return 2 end):overlaps(diagonal))
  end)
end)

describe("bounce.path", function()
  it("goes where an elastic bullet goes", function()
    local world = new_world()
    tycho.level.build(world, "######\n#....#\n#.#..#\n#....#\n######", { merge = false })
    local points, hits = tycho.bounce.path(world, vec2(1.5, 1.5), vec2(0.8, 0.6), 30.3)
    local bullet = world:add {
      sphere = 1e-4, position = vec2(1.5, 1.5), velocity = vec2(0.8, 0.6) * 30.3, bounciness = 1,
    }
    assert.equal(#hits, #scenes.of_type(scenes.run(world, 60), "collision"))
    assert.equal(#hits + 2, #points)
    near(points[#points], bullet.position, 0.01)
  end)

  it("comes straight back out of a corner", function()
    local world = new_world()
    block(world, vec3(2, -9, -1), vec3(3, 3, 1))
    block(world, vec3(-9, 2, -1), vec3(2, 3, 1))
    local points = tycho.bounce.path(world, vec2(), vec2(1, 1), 4 * math.sqrt(2))
    near(vec3.ZERO, points[#points], 1e-7)
  end)

  it("glances off the seam of a wall as off the wall", function()
    for _, order in ipairs { { -1, 0 }, { 0, -1 } } do
      local world = new_world()
      for _, x in ipairs(order) do block(world, vec3(x, 2, -1), vec3(x + 1, 3, 1)) end
      for side = -1, 1, 2 do
        near(vec3(2 * side, 0, 0), tycho.bounce.path(world, vec2(-2 * side, 0), vec2(side, 1), 4 * math.sqrt(2))[3])
      end
    end
  end)
end)

describe("level.build", function()
  local MAP = "####\n#Sé#\n#.c#\n#c.#\n"

  local function summary(text, options)
    local level, lines = tycho.level.build(new_world(), text, options), {}
    for _, wall in ipairs(level.walls) do lines[#lines + 1] = wall.position .. " " .. wall.box end
    return { lines, level.marks, level.columns, level.rows }
  end

  it("joins walls and lists marks, with the first row north", function()
    assert.same({
      { "vec3(4, 7, 0) vec3(8, 2, 6)", "vec3(1, 3, 0) vec3(2, 6, 6)", "vec3(7, 3, 0) vec3(2, 6, 6)" },
      { S = { vec3(3, 5, 0) }, ["é"] = { vec3(5, 5, 0) }, c = { vec3(5, 3, 0), vec3(3, 1, 0) } }, 4, 4,
    }, summary(MAP, { tile = 2 }))
  end)

  it("tells what is at a point, also where walls were joined and rows are short", function()
    local level, signs = tycho.level.build(new_world(), "###\né #\n#", { tile = 2 }), {}
    for row = 0, 4 do
      for column = 0, 4 do signs[#signs + 1] = level:sign(level:at(column, row) + vec3(0.9, -0.9, 7)) or "-" end
    end
    assert.equal("-----" .. "-###-" .. "-é.#-" .. "-#..-" .. "-----", table.concat(signs))
  end)

  it("stands a map upright, or on a floor", function()
    local side = tycho.level.build(new_world(), MAP, { plane = "xz", origin = vec2(10, 0), merge = false })
    assert.same({ vec3(11.5, 0, 2.5), 10, vec3(1, 3, 1), {} }, { side.S[1], #side.walls, side.walls[1].box, side.Q })
    assert.same({ 2, 2 }, { side:cell(side.S[1]) })
    local room = tycho.level.build(new_world(), MAP, { floor = true, height = 2 })
    assert.same({ vec3(0, 0, -1), vec3(4, 4, 0) }, { room.floor:bounds() })
    assert.equal(1, room.walls[1].position.z)
  end)

  it("reads a map alike however it was saved", function()
    for _, text in ipairs {
      "\u{FEFF}" .. MAP, (MAP:gsub("\n", "\r\n")), (MAP:gsub("\n", "\r")), "\n \n" .. MAP .. "\n\n", MAP:sub(1, -2),
      "\t " .. MAP:gsub("\n", "  \n\t "), (MAP:gsub("%.", " ")),
    } do
      assert.same(summary(MAP), summary(text))
    end
  end)

  it("names what is wrong, and adds nothing", function()
    local world = new_world()
    for cause, arguments in pairs {
      ["line 3 of the map has a tab"] = { "\n###\n#\t#" }, ["line 2 of the map is not UTF-8"] = { "###\n#\xE9#" },
      ["is empty"] = { " \n" }, ["did you mean 'tile'"] = { MAP, { tiles = 1 } },
      ['"xy" or "xz"'] = { MAP, { plane = "yz" } },
    } do
      raises(function() tycho.level.build(world, table.unpack(arguments)) end, "queries_spec.lua", cause)
    end
    assert.equal(0, world.count)
  end)
end)

describe("asking a large world for a tag", function()
  it("agrees with a look at every body, as bodies come, go and change their tags", function()
    local world, rng = new_world(), tycho.rng(3)
    local function tag() return rng:chance(0.5) and "common" or rng:chance(0.8) and "rare" .. rng:random(30) or nil end
    local function spot() return rng:range(vec3(-50), vec3(50)) end
    for round = 1, 400 do
      if round == 200 then world:clear() end
      while #world:bodies() < 150 do world:add { sphere = 1, position = spot(), tag = tag() } end
      rng:pick(world:bodies()).tag = tag()
      rng:pick(world:bodies()):remove()

      local wanted, from, tagged, nearest = tag() or "none", spot(), {}, nil
      for _, body in ipairs(world:bodies()) do
        if body.tag == wanted then
          tagged[#tagged + 1] = body
          if not nearest or body.position:distance(from) < nearest.position:distance(from) then nearest = body end
        end
      end
      assert.same(tagged, world:with_tag(wanted))
      assert.equal(nearest, (world:nearest(from, { tag = wanted })))
    end
  end)
end)

describe("dropping one of many owners", function()
  it("removes its bodies and no others", function()
    local world, rng, owners, bodies = new_world(), tycho.rng(4), {}, {}
    local function add(owner)
      table.insert(bodies[owner], owner:run(world.add, world, { sphere = 1, position = rng:direction_3d() * 900 }))
    end
    for i = 1, 1500 do
      owners[i] = tycho.owner():child()
      bodies[owners[i]] = {}
      add(owners[i])
    end
    for i, owner in ipairs(rng:shuffle(owners)) do
      add(owners[rng:random(i, #owners)])
      for _, body in ipairs(bodies[owner]) do assert(not body.removed) end
      owner:drop()
      for _, body in ipairs(bodies[owner]) do assert(body.removed) end
    end
    assert.same({}, world:bodies())
  end)
end)
