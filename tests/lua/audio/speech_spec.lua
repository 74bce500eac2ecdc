local tycho = require "tycho"
local helpers = require "tests.lua.helpers"
local speech, task = tycho.speech, tycho.task
local advance, raises = helpers.advance, helpers.raises

describe("speech", function()
  helpers.isolate(before_each, after_each)
  after_each(speech.stop)

  it("queues lines, and lets a task wait for them", function()
    local talk = task.run(function()
      speech.say("first")
      speech.say("second")
      speech.wait()
    end)
    assert.same({ true, "first" }, { speech.speaking, speech.caption })
    advance(0.75)
    assert.same({ false, "second" }, { talk.done, speech.caption })
    advance(0.75)
    assert.same({ true, false, "second" }, { talk.done, speech.speaking, speech.caption })
    advance(2)
    assert.is_nil(speech.caption)
  end)

  it("interrupts, stops and repeats", function()
    speech.say("a long story")
    speech.say(42, { interrupt = true })
    assert.equal("42", speech.caption)
    speech.stop()
    assert.is_false(speech.speaking)
    speech.repeat_last()
    assert.equal("42", speech.caption)
  end)

  it("says nothing new in a skipped task", function()
    local scene = task.after(1, function()
      speech.say("unheard")
      speech.wait()
    end)
    scene:skip()
    assert.same({ true, false }, { scene.done, speech.speaking })
  end)

  it("names what is wrong", function()
    raises(function() speech.say(nil) end, "speech.say", "string expected")
    raises(function() speech.say(("x"):rep(20000)) end, "limit is 16384")
    raises(function() speech.say("x", { interupt = true }) end, "did you mean 'interrupt'")
    raises(function() speech.speaking = false end, "read-only")
    raises(function() speech.render("x", { voice = "../../etc/passwd" }) end, "'voice'")
    raises(speech.wait, "inside a task")
  end)
end)

describe("a menu", function()
  helpers.isolate(before_each, after_each)
  local chosen

  local function press(...)
    for _, key in ipairs { ... } do
      tycho.input.simulate("down " .. key)
      tycho.step()
      tycho.input.simulate("up " .. key)
      tycho.step()
    end
    return speech.caption
  end

  before_each(function()
    chosen = {}
    local function note(value) chosen[#chosen + 1] = value == nil and "play" or value end
    tycho.menu.open {
      title = "Main",
      { "Play", note },
      { "Level", note, choices = { "easy", "hard" } },
      { label = "Volume", action = note, value = 0.3, step = 0.1, max = 1 },
      { "Captions", note, value = true },
      { "Continue", note, disabled = true },
    }
    tycho.step()
  end)

  after_each(function()
    while tycho.scene.current() do tycho.scene.pop() end
    speech.stop()
  end)

  it("speaks its title and each line that is reached", function()
    assert.equal("Main. Play, 1 of 5", speech.caption)
    assert.equal("Level: easy, 2 of 5", press("down"))
    assert.equal("Continue, unavailable, 5 of 5", press("up", "pad_up"))
    assert.equal("Play, 1 of 5", press("home"))
    tycho.input.simulate("text v")
    tycho.step()
    assert.equal("Volume: 0.3, 3 of 5", speech.caption)
  end)

  it("calls actions and changes values", function()
    assert.equal("hard", press("return", "right", "down", "left"))
    assert.equal("0", press("down", "left", "left", "left", "left"))
    assert.equal("off", press("down", "space"))
    press("end", "return")
    assert.same({ "play", "hard", 0.2, 0.1, 0, false }, chosen)
  end)

  it("closes on Escape, and the one below speaks again", function()
    tycho.input.simulate("down escape")
    local opener = task.after(0, function() tycho.menu.open { { "Inner" } } end)
    tycho.step()
    assert.is_true(opener.done)
    assert.equal("Inner", tycho.scene.current().items[1].label)
    tycho.input.simulate("up escape")
    tycho.step()
    assert.equal("Main. Play, 1 of 5", press("escape"))
  end)

  it("repeats a held arrow, but not one held since before it opened", function()
    tycho.input.simulate("down down")
    advance(0.6)
    assert.is_true(tycho.scene.current().index > 2)
    local inner = tycho.menu.open { { "a" }, { "b" }, { "c" }, { "d" }, { "e" } }
    advance(0.3)
    assert.equal(1, inner.index)
    tycho.input.simulate("up down")
    tycho.step()
  end)

  it("lets what an action makes outlive it", function()
    local hum
    tycho.menu.open { { "Start", function()
      hum = tycho.audio.play(tycho.audio.synth(), { loop = true })
      tycho.scene.pop()
    end } }
    tycho.step()
    press("return")
    assert.is_true(hum.playing)
  end)

  it("names what is wrong", function()
    raises(function() tycho.menu.new {} end, "at least one item")
    raises(function() tycho.menu.new { titel = "x", { "a" } } end, "did you mean 'title'")
    raises(function() tycho.menu.new { { "a", valu = 1 } } end, "did you mean 'value'")
    raises(function() tycho.menu.new { { "a", choices = { 1 }, value = 2 } } end, "one of the choices")
  end)
end)
