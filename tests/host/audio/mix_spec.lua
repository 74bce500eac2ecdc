local support = require "tests.host.support"
local wav = require "tests.host.audio.wav"

local A, B = wav.tone(440, 0.25, 44100), wav.tone(1000, 0.25, 8000)

describe("--wav", function()
  it("holds every tick, also silent ones, at any tick rate", function()
    local mix = wav.run({ ["main.lua"] = "tycho.config { rate = 144 } function tycho.update() end" }, "--frames", 72)
    assert.same({ 0.5, 0, 0 }, { mix.seconds, mix:levels(0, 0.5) })
  end)

  it("has a file at its pitch and level from its tick on, and the script ends with the sound", function()
    local mix = wav.run { ["Töne/a b.WAV"] = A, ["main.lua"] = [[
      tycho.task.after(0.5, function() tycho.audio.play "Töne/a b.WAV" end)
    ]] }
    assert.equal(0, (mix:levels(0, 29 / 60)))
    assert.near(0.5, mix:levels(0.5, 0.7, 440), 1e-3)
    assert.near(0.75, mix.seconds, 0.04)
  end)

  it("follows the listener's facing and pitch", function()
    local mix = wav.run({ ["a.wav"] = A, ["main.lua"] = [[
      local head = { position = vec3(), facing = 90 }
      tycho.audio.follow(head)
      tycho.audio.play("a.wav", { at = vec3(0, -2, 0), loop = true })
      tycho.task.after(0.2, function() head.facing, head.pitch = 180, 90 end)
    ]] }, "--frames", 24)
    local left, right = mix:levels(0.05, 0.15)
    assert.near(0.25 * 0.9939, right, 1e-3)
    assert.near(9, right / left, 1e-3)
    left, right = mix:levels(0.25, 0.35)
    assert.equal(left, right)
    assert.near(0.25 * 0.85 * math.sqrt(0.5), left, 1e-3)
  end)

  it("cross-fades streamed music at a steady power, and loops it", function()
    local mix = wav.run({ ["a.wav"] = A, ["b.wav"] = B, ["main.lua"] = [[
      tycho.audio.music "a.wav"
      tycho.task.after(0.5, function() tycho.audio.music("b.wav", 1) end)
    ]] }, "--frames", 120)
    assert.near(0.5, mix:levels(0.2, 0.3, 440), 1e-3)
    assert.near(0.354, mix:levels(0.95, 1.05, 440), 0.01)
    assert.near(0.354, mix:levels(0.95, 1.05, 1000), 0.01)
    assert.near(0, mix:levels(1.6, 1.9, 440), 1e-4)
    assert.near(0.5, mix:levels(1.6, 1.9, 1000), 0.005)
  end)

  it("seeks in music, which ends on time when it does not loop", function()
    local mix, result = wav.run { ["a.wav"] = A, ["main.lua"] = [[
      local music = tycho.audio.music("a.wav", 0, { loop = false })
      music:seek(0.15)
      tycho.task.run(function()
        tycho.task.wait_until(function() return not music.playing end)
        print(tycho.time.tick)
      end)
    ]] }
    assert.equal("7\n", result.stdout)
    assert.near(0.5, mix:levels(0.02, 0.095, 440), 0.01)
    assert.near(0, mix:levels(0.11, mix.seconds), 1e-4)
  end)

  it("is the same file each run, with HRTF, music and rendered speech", function()
    local game = support.folder { ["a.wav"] = A, ["main.lua"] = [[
      tycho.audio.set_spatializer "hrtf"
      tycho.audio.music("a.wav", 0, { volume = 0.01 })
      tycho.audio.play(tycho.speech.render "hello", { at = vec3(1, 0, 0) })
    ]] }
    local paths, runs = { support.path ".wav", support.path ".wav" }, {}
    for i, path in ipairs(paths) do runs[i] = support.start { game, "--headless", "--frames", 30, "--wav", path } end
    for _, run in ipairs(runs) do support.output(run:finish()) end
    assert.is_true(support.read(paths[1]) == support.read(paths[2]))
    local left, right = wav.read(paths[1]):levels(0, 0.5)
    assert.is_true(right > 0.05 and right > 1.3 * left and right < 5 * left) -- stereo would be 9 to 1
  end)

  it("reports a file that cannot be written", function()
    local result = support.script("", "--wav", support.path() .. "/missing/x.wav")
    assert.equal(2, result.status)
    support.contains(result.stderr, "missing/x.wav")
  end)
end)

describe("a sound file", function()
  it("that is missing, empty, cut off or something else gives an error with its path", function()
    local files = { ["empty.ogg"] = "", ["cut.wav"] = A:sub(1, 5000), ["page.mp3"] = "<html>Not found</html>" }
    files["main.lua"] = [[
      for _, path in ipairs { "none.wav", "empty.ogg", "cut.wav", "page.mp3" } do
        print(select(2, pcall(tycho.audio.load, path)))
        print(select(2, pcall(tycho.audio.music, path)))
      end
    ]]
    local output = support.output(support.run { support.folder(files), "--headless" })
    for _, reason in ipairs { "'none.wav': there is no such file", "'empty.ogg': it is empty",
      "'cut.wav': it is cut off", "'page.mp3': it is not a WAV" } do
      support.contains(output, "cannot load the sound " .. reason)
      support.contains(output, "cannot play the music " .. reason)
    end
  end)

  it("plays from a zip as from a folder", function()
    local files = { ["a.wav"] = A, ["b.wav"] = B, ["main.lua"] = 'tycho.audio.music "a.wav" tycho.audio.play "b.wav"' }
    assert.is_true(wav.run(files, "--frames", 40).bytes == wav.run(support.zip(files), "--frames", 40).bytes)
  end)
end)

describe("headless speech", function()
  it("prints each line at once, as one harmless line", function()
    local result = support.script [[tycho.speech.say "one\r\n\27[2Jtwo" tycho.speech.say "%s\0é" print "end"]]
    assert.equal("speech: one [2Jtwo\nspeech: %s é\nend\n", support.output(result))
  end)

  it("is captioned over the game, unless that is turned off", function()
    local function strip(code)
      local path = support.path ".png"
      local game = 'function tycho.draw() tycho.gfx.clear(0, 0, 1) end tycho.speech.say "Caption" '
      support.output(support.script(game .. code, "--frames", 2, "--screenshot", path))
      local image, reddest, darkest = support.image(path), 0, 255
      for x = 400, 560 do
        local r, _, b = image:pixel(x, 480)
        reddest, darkest = math.max(reddest, r), math.min(darkest, b)
      end
      return { reddest > 200, darkest < 80 }
    end
    assert.same({ true, true }, strip "")
    assert.same({ false, false }, strip "tycho.speech.captions = false")
  end)
end)
