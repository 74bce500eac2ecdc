local tycho = require "tycho"
local input, vec2, vec3 = tycho.input, tycho.vec2, tycho.vec3

local function tick(...)
  for _, event in ipairs { ... } do input.simulate(event) end
  tycho.step()
end

local function state(key) return { input.held(key), input.pressed(key), input.released(key) } end

describe("input", function()
  after_each(function()
    tick("up a", "up d", "up w", "up e", "up space", "up pad_a", "up left", "stick left 0 0")
    tick()
  end)

  it("changes only when a tick begins", function()
    input.simulate("down a")
    assert.same({ false, false, false }, state "a")
    tick()
    assert.same({ true, true, false }, state "a")
    tick()
    assert.same({ true, false, false }, state "a")
    tick "up a"
    assert.same({ false, false, true }, state "a")
  end)

  it("loses no tap shorter than a tick", function()
    tick("down d", "up d")
    assert.same({ false, true, true }, state "d")
    assert.equal(1, input.axis("a", "d"))
    assert.equal(vec2(1, 0), input.movement())
    tick()
    assert.same({ false, false, false }, state "d")
  end)

  it("holds an action until its last key comes up", function()
    input.bind("jump", { "space", "pad_a" })
    tick("down space", "down pad_a")
    tick "up space"
    assert.same({ true, false, false }, state "jump")
    tick "up pad_a"
    assert.same({ false, false, true }, state "jump")
    assert.same({ "space", "pad_a" }, input.keys "jump")
  end)

  it("lets an action take a key's name", function()
    input.bind("left", { "left", "a" })
    tick "down a"
    assert.is_true(input.held "left")
    input.bind("left", { "left" })
    assert.is_false(input.held "left")
  end)

  it("repeats by the game's clock", function()
    local ticks = {}
    input.simulate("down a")
    for i = 1, 45 do
      tick()
      if input.repeating("a", 0.5, 0.1) then ticks[#ticks + 1] = i end
    end
    assert.same({ 1, 31, 37, 43 }, ticks)
  end)

  it("moves no faster on a diagonal", function()
    tick("down w", "down d", "down e")
    assert.is_true(input.movement():near(vec2(0.5 ^ 0.5), 1e-15))
    assert.is_true(input.movement_3d():near(vec3(3 ^ -0.5), 1e-15))
  end)

  it("gives text, motion and the wheel for one tick", function()
    tick("text é", "text \" b\"", "motion 2 3", "wheel 1 -2")
    assert.same({ "é b", vec2(2, 3), -2, 1 }, { input.text(), input.mouse_delta(), input.wheel(), input.wheel "x" })
    tick()
    assert.same({ "", vec2(), 0 }, { input.text(), input.mouse_delta(), input.wheel() })
  end)

  it("emits events in order, before update", function()
    local seen, handlers = {}, {}
    for _, name in ipairs { "key", "text", "resize", "update" } do
      handlers[name] = tycho.on(name, function(a, b) seen[#seen + 1] = name == "update" and name or { a, b } end)
    end
    tick("down a", "text A", "up a", "resize 640 480")
    for _, handler in pairs(handlers) do handler:cancel() end
    assert.same({ { "a", true }, { "A" }, { "a", false }, { 640, 480 }, "update" }, seen)
  end)

  it("names the nearest key to a wrong one", function()
    assert.error_matches(function() input.held "spcae" end, "unknown key 'spcae'; did you mean 'space'", 1, true)
    assert.error_matches(function() input.bind("fire", { "mouse9" }) end, "unknown key 'mouse9'", 1, true)
    assert.error_matches(function() input.bind("fire", { 5 }) end, "got 5", 1, true)
    assert.error_matches(function() input.pressed() end, "string expected", 1, true)
    assert.error_matches(function() input.simulate "jump" end, "expected down, up", 1, true)
  end)
end)
