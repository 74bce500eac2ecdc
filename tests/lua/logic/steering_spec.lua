local helpers = require "tests.lua.helpers"
local advance, near, raises = helpers.advance, helpers.near, helpers.raises
local turn, bounce, aim, angle, compass = tycho.turn, tycho.bounce, tycho.aim, tycho.angle, tycho.compass

describe("turn", function()
  helpers.isolate(before_each, after_each)

  it("tells how far and which way", function()
    local function toward(x, y) return { turn.toward(vec2(0, 1), vec2(2, 2), vec2(x, y)) } end
    assert.same({ 90, "clockwise", 90 }, toward(5, 2))
    assert.same({ 45, "anticlockwise", -45 }, toward(-1, 5))
    assert.same({ 0, "none", 0 }, toward(2, 9))
    assert.same({ 180, "anticlockwise", -180 }, toward(2, 0))
    assert.same({ 0, "none", 0 }, toward(2, 2))
  end)

  it("sees ahead and behind through rounding, and ignores height", function()
    for facing = 0, 359, 7 do
      local ahead, at = compass.forward(facing), vec3(0.1, 0.7, 3)
      assert.equal("none", select(2, turn.toward(ahead, at, at + ahead * 3 + vec3.Z)))
      assert.equal("anticlockwise", select(2, turn.toward(ahead, at, at - ahead * 3)))
    end
  end)

  it("turns the short way across north", function()
    local actor = { position = vec3(), facing = 350 }
    turn.face(actor, compass.forward(10), 1, "linear")
    advance(0.5)
    near(0, angle.delta(0, actor.facing))
    advance(0.5)
    near(10, actor.facing)
  end)

  it("turns the way that toward says, from any facing", function()
    for facing = 0, 345, 15 do
      local actor, target = { position = vec2(1, 1), facing = facing }, { position = vec2(4, 4) }
      local _, _, signed = turn.toward(compass.forward(facing), actor.position, target.position)
      turn.face(actor, target, 4 / 60, "linear")
      tycho.step()
      near(signed / 4, angle.delta(facing, actor.facing))
      assert.is_true(actor.facing >= 0 and actor.facing < 360)
    end
  end)

  it("keeps its facing for a target on the spot", function()
    local actor = { position = vec3(1, 2, 0), facing = 77 }
    turn.face(actor, vec3(1, 2, 9)):skip()
    assert.equal(77, actor.facing)
  end)

  it("names what an actor lacks", function()
    raises(function() turn.face({ position = vec2() }, vec2()) end, "steering_spec.lua", "'facing'", "nil")
    raises(function() turn.face({ facing = 0 }, vec2()) end, "'position'")
  end)
end)

describe("bounce.off", function()
  it("reflects off a normal of any length", function()
    assert.equal(vec2(1, 1), bounce.off(vec2(1, -1), vec2(0, 1)))
    assert.equal(vec2(0, 1), bounce.off(vec2(1, 0), vec2(-1, 1)))
    assert.equal(vec2(100, -100), bounce.off(vec2(100, 100), vec2(0, -5)))
  end)

  it("scales only the part into the surface", function()
    assert.equal(vec3(3, 0, 1), bounce.off(vec3(3, 0, -4), vec3.Z, 0.25))
    assert.equal(vec3(3, 0, 0), bounce.off(vec3(3, 0, -4), vec3.Z, 0))
  end)

  it("leaves alone what already moves away, or has no surface", function()
    assert.equal(vec2(1, 2), bounce.off(vec2(1, 2), vec2.Y))
    assert.equal(vec2(1, 2), bounce.off(vec2(1, 2), vec2()))
  end)
end)

describe("aim", function()
  it("gives yaw and pitch, level for a vec2", function()
    assert.same({ 180, -45 }, { aim.look_at(vec3(), vec3(0, -4, -4)) })
    assert.same({ 90, 0 }, { aim.look_at(vec3(0, 0, 5), vec2(3, 0)) })
  end)

  it("leads so that shot and target arrive together", function()
    local rng = tycho.rng(7)
    for _ = 1, 200 do
      local from, target = rng:range(vec3(-9), vec3(9)), rng:range(vec3(-9), vec3(9))
      local velocity = rng:direction_3d() * rng:range(0, 4.9)
      local point, seconds = aim.lead(from, 5, target, velocity)
      near(5 * seconds, from:distance(point), 1e-7)
      near(target + velocity * seconds, point)
    end
  end)

  it("meets a faster target that comes closer, and never one that flees", function()
    assert.equal(vec2(0, 2), (aim.lead(vec2(), 1, vec2(0, 10), vec2(0, -4))))
    assert.equal(vec2(0, 5), (aim.lead(vec2(), 1, vec2(0, 10), vec2(0, -1))))
    assert.is_nil(aim.lead(vec2(), 1, vec2(0, 10), vec2(0, 1)))
    assert.is_nil(aim.lead(vec2(), 1, vec2(0, 10), vec2(2, 0)))
  end)
end)
