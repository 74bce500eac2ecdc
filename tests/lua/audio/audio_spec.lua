local tycho = require "tycho"
local helpers = require "tests.lua.helpers"
local audio, vec2, vec3, hear = tycho.audio, tycho.vec2, tycho.vec3, tycho.listener.hear
local advance, near, raises = helpers.advance, helpers.near, helpers.raises

describe("listener.hear", function()
  it("tells the six directions apart", function()
    local function summary(source)
      local heard = hear(vec3(), 0, 0, source)
      return ("%.2f %.2f %.2f %.0f"):format(heard.left, heard.right, heard.gain, heard.cutoff)
    end
    assert.equal("0.11 0.99 1.00 20000", summary(vec3.X))
    assert.equal("0.99 0.11 1.00 20000", summary(-vec3.X))
    assert.equal("0.71 0.71 1.00 20000", summary(vec3.Y))
    assert.equal("0.71 0.71 1.00 20000", summary(vec3.Z))
    assert.equal("0.49 0.49 0.70 2500", summary(-vec3.Y))
    assert.equal("0.60 0.60 0.85 7071", summary(-vec3.Z))
  end)

  it("measures from the head", function()
    local south = hear(vec2(), 90, nil, vec2(0, -5))
    assert.is_true(south.right > 5 * south.left)
    assert.same(hear(vec3(), 0, 0, vec3.Y), hear(vec3(), 0, 90, vec3.Z))
    assert.same(hear(vec3(), 0, 0, -vec3.Z), hear(vec3(), 0, 90, vec3.Y))
    for _, x in ipairs { 0, 1e-6, -1e-6 } do near(math.sqrt(0.5), hear(vec3(), 0, 0, vec3(x, 0, 0)).left) end
  end)

  it("takes a falloff, and refuses nonsense", function()
    local falloff = { min_distance = 200, rolloff = 2, max_distance = math.huge }
    near(1 / 16, hear(vec3(), 0, 0, vec3(0, 800, 0), falloff).gain)
    raises(function() hear(vec3(), 0, 0, vec3.Y, { roloff = 1 }) end, "did you mean 'rolloff'")
    raises(function() hear(vec3(), 0, 0, vec3.Y, { min_distance = 0 }) end, "min_distance")
    raises(function() hear(vec3(), 0 / 0, 0, vec3.Y) end, "listener.hear", "#2")
  end)
end)

describe("a voice", function()
  helpers.isolate(before_each, after_each)
  local beep = audio.synth { length = 0.5 }

  it("plays for exactly its ticks, at any rate", function()
    for rate, ticks in pairs { [1] = 30, [2] = 15, [0.5] = 60 } do
      local voice = audio.play(beep, { rate = rate })
      advance((ticks - 1) / 60)
      assert.is_true(voice.playing)
      tycho.step()
      assert.is_false(voice.playing)
    end
  end)

  it("pauses, seeks, loops and fades", function()
    local voice = audio.play(beep, { loop = true })
    advance(0.75)
    voice:pause()
    advance(1)
    assert.same({ false, true }, { voice.playing, voice.paused })
    near(0.25, voice.time)
    voice:seek(1.1)
    voice:resume()
    near(0.1, voice.time)
    voice:stop(1)
    voice.volume = 0.5
    advance(0.9)
    assert.is_true(voice.playing)
    advance(0.1)
    assert.is_false(voice.playing)
  end)

  it("finishes its round when the loop is turned off", function()
    local voice = audio.play(beep, { loop = true })
    advance(0.6)
    voice.loop = false
    advance(0.3)
    assert.is_true(voice.playing)
    advance(0.1)
    assert.is_false(voice.playing)
  end)

  it("holds a tweened volume at silence while the easing overshoots", function()
    local voice = audio.play(beep, { loop = true })
    tycho.task.tween(voice, { volume = 0 }, 1, "back_in_out")
    advance(0.2)
    assert.is_true(voice.volume > 1)
    advance(0.6)
    assert.equal(0, voice.volume)
    advance(0.3)
    tycho.task.tween(voice, { volume = 1 }, 1, "back_in")
    advance(0.3)
    assert.equal(0, voice.volume)
    advance(0.8)
    assert.equal(1, voice.volume)
    voice:stop()
  end)

  it("is harmless once it has ended", function()
    local voice = audio.play(beep, { at = vec2(1, 2), volume = 0.5, group = "doors" })
    advance(0.6)
    local other = audio.play(beep)
    voice:stop()
    voice:seek(0)
    voice:resume()
    voice.rate = 2
    assert.same({ vec3(1, 2, 0), 0.5, 2, "doors", false },
      { voice.position, voice.volume, voice.rate, voice.group, voice.playing })
    assert.same({ true, 1 }, { other.playing, other.rate })
  end)

  it("plays on when nothing refers to it or its sound", function()
    local weak = setmetatable({ audio.play(audio.synth(), { loop = true }) }, { __mode = "v" })
    collectgarbage()
    advance(0.5)
    assert.is_true(weak[1].playing)
  end)

  it("follows a table, until it is given a point", function()
    local bee = { position = vec2(1, 0) }
    local voice = audio.play(beep, { at = bee })
    bee.position = vec3(1, 2, 3)
    tycho.step()
    assert.equal(vec3(1, 2, 3), voice.position)
    voice.position, bee.position = vec3.X, vec3.Y
    tycho.step()
    assert.equal(vec3.X, voice.position)
    voice.position = bee
    bee.position = vec3(0 / 0)
    raises(tycho.step, "position", "finite")
    tycho.step()
    assert.equal(vec3.Y, voice.position)
  end)

  it("follows a body and ends with it; one that is gone already is just a place", function()
    local world = tycho.physics.world()
    local bird = world:add { sphere = 1, velocity = vec3(0, 0, 2) }
    local voice = audio.play(beep, { at = bird, loop = true })
    world:step(0.5)
    tycho.step()
    near(vec3(0, 0, 1), voice.position)
    bird:remove()
    local cry = audio.play(beep, { at = bird })
    tycho.step()
    assert.same({ false, true }, { voice.playing, cry.playing })
    near(vec3(0, 0, 1), cry.position)
  end)

  it("goes with its owner, but the music stays", function()
    local level, voice, music = {}, nil, nil
    function level.enter() voice, music = audio.play(beep, { loop = true }), audio.music(beep) end
    tycho.scene.push(level)
    tycho.scene.pop()
    assert.same({ false, true }, { voice.playing, music.playing })
    assert.equal(music, audio.music(beep))
    audio.music(nil, 0.25)
    advance(0.25)
    assert.is_false(music.playing)
  end)

  it("is dropped by a skipped task, unless it loops", function()
    local once, loop
    tycho.task.after(1, function() once, loop = audio.play(beep), audio.play(beep, { loop = true }) end):skip()
    assert.same({ false, true }, { once.playing, loop.playing })
  end)

  it("is refused past the limit", function()
    for _ = 1, 4096 do audio.play(beep) end
    assert.equal(4096, audio.voice_count())
    raises(function() audio.play(beep) end, "limit of 4096 voices")
  end)

  it("names what is wrong", function()
    local voice = audio.play(beep)
    raises(function() audio.play(5) end, "audio.play", "sound or path expected, got 5")
    raises(function() audio.play(beep, { volum = 1 }) end, "did you mean 'volume'")
    raises(function() audio.play(beep, { at = vec3(1 / 0) }) end, "'at'", "inf")
    raises(function() audio.play(beep, { rate = 0 }) end, "'rate'", "got 0")
    raises(function() voice.volume = 0 / 0 end, "volume", "nan")
    raises(function() voice.playing = true end, "read-only")
    raises(function() voice.stop() end, "voice expected")
    raises(function() audio.set_spatializer("5.1") end, '"stereo" or "hrtf"')
    raises(function() audio.synth { wave = "sin" } end, '"sine"')
    raises(function() audio.synth { length = 1e9 } end, "1 GiB")
    raises(function() audio.synth { frequency = 30000 } end, "frequency", "24000")
    assert.equal(1, voice.volume)
  end)
end)

describe("the listener", function()
  it("follows a body within the tick that moves it, and stays where the body was removed", function()
    local drone = tycho.world:add { sphere = 1, velocity = vec3(60, 0, 0), facing = 45, pitch = -20 }
    audio.follow(drone)
    tycho.step()
    drone:remove()
    tycho.step()
    local position, facing, pitch = audio.listener()
    near(vec3.X, position)
    assert.same({ 45, -20 }, { facing, pitch })
  end)

  it("turns with a node and with its parents", function()
    local car = tycho.node { position = vec3.X, rotation = tycho.compass.orientation(90) }
    audio.follow(tycho.node { parent = car, rotation = tycho.compass.orientation(30, 20) })
    local position, facing, pitch = audio.listener()
    audio.follow(nil)
    near(vec3.X, position)
    near(vec2(120, 20), vec2(facing, pitch))
  end)

  it("follows position, facing and pitch until it is set", function()
    local head = { position = vec2(1, 2), facing = 90 }
    audio.follow(head)
    head.pitch = 30
    tycho.step()
    assert.same({ vec3(1, 2, 0), 90, 30 }, { audio.listener() })
    audio.set_listener(vec3.Z, 10)
    tycho.step()
    assert.same({ vec3.Z, 10, 0 }, { audio.listener() })
  end)
end)
