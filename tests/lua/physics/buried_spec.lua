describe("hundreds of bodies inside hundreds of walls", function()
  it("come out a share at a time, until all are free", function()
    local world, rng, balls = tycho.physics.world(), tycho.rng(1), {}
    for i = 1, 300 do
      world:add { kind = "fixed", box = vec3(2), position = rng:range(vec2(0), vec2(1)), layer = 1, mask = 2 }
      balls[i] = world:add { sphere = 0.5, position = rng:range(vec2(0), vec2(1)), layer = 2, mask = 1 }
    end
    local function count_buried()
      local count = 0
      for _, ball in ipairs(balls) do
        if world:at_point(ball.position, { mask = 1 })[1] then count = count + 1 end
      end
      return count
    end
    world:step(1 / 60)
    local after_one = count_buried()
    assert.is_true(after_one > 0 and after_one < #balls, after_one .. " are buried")
    for _ = 1, 20 do world:step(1 / 60) end
    assert.equal(0, count_buried())
  end)
end)
