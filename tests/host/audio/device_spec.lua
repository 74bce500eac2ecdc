-- SDL's "disk" driver stands in for a sound card: it writes what it plays to a file or a pipe.
local support = require "tests.host.support"
local wav = require "tests.host.audio.wav"

local function card_at(path)
  return { SDL_AUDIODRIVER = "disk", SDL_DISKAUDIOFILE = path }
end

local function is_sounding(path, hertz)
  local bytes = support.read(path) or ""
  local mix = wav.raw(bytes:sub(1, #bytes // 8 * 8))
  return mix.seconds > 0.05 and math.abs(mix:levels(mix.seconds - 0.025, mix.seconds, hertz) - 0.5) < 0.01
end

describe("the sound card", function()
  it("gets all of a sound, even when the ticks run far ahead", function()
    local path = support.path()
    local code = "tycho.time.scale = 50 tycho.audio.play(tycho.audio.synth { length = 0.2, attack = 0, decay = 0 })"
    support.output(support.run { "-e", code, env = card_at(path) })
    local mix = wav.raw(support.read(path))
    assert.near(0.5 * math.sqrt(0.2 / mix.seconds), mix:levels(0, mix.seconds), 1e-3)
  end)

  it("can be missing: the game runs and sounds end on time", function()
    local result = support.run { "-e", [[
      local voice = audio.play(audio.synth { length = 0.1 })
      task.run(function() task.wait_until(function() return not voice.playing end) print(tycho.time.tick) end)
    ]], env = { SDL_AUDIODRIVER = "none" } }
    assert.same({ "7\n", "" }, { support.output(result), result.stderr })
  end)

  it("can be unplugged and come back, while the game is stuck in a long frame", function()
    local pipe = support.path()
    support.shell("mkfifo " .. support.quote(pipe))
    local folder = support.folder { ["a.wav"] = wav.tone(440, 0.25, 8000), ["main.lua"] = [[
      tycho.audio.music "a.wav"
      tycho.task.after(0.05, function() io.open(arg[1]):read() end)
    ]] }
    local release = support.path()
    support.shell("mkfifo " .. support.quote(release))
    local game <close> = support.start { folder, release, env = card_at(pipe) }
    for _ = 1, 2 do
      local card <close> = support.start { program = "cat", pipe }
      support.wait_for(function() return is_sounding(card.stdout_path, 440) end)
      card:stop()
      -- The pipe must stay without a reader until SDL has let go of it.
      local list_files = "ls -l /proc/" .. game:pid() .. "/fd 2>&1; true"
      support.wait_for(function() return not support.shell(list_files):find(pipe, 1, true) end)
    end
    game:signal "KILL"
  end)

  for _, call in ipairs { 'play("a.wav", { loop = true })', 'music "a.wav"' } do
    it("plays a file's new contents after a save, for " .. call, function()
      local path = support.path()
      local folder = support.folder { ["a.wav"] = wav.tone(1000, 0.25, 8000), ["main.lua"] = [[
        print "loading"
        tycho.audio.]] .. call }
      local game <close> = support.start { folder, env = card_at(path) }
      support.wait_for(function() return is_sounding(path, 1000) end)
      support.write(folder .. "/a.wav", "RIFF broken")
      game:expect "'a.wav': it is damaged"
      support.write(folder .. "/a.wav", wav.tone(440, 0.5, 16000))
      support.wait_for(function() return is_sounding(path, 440) end)
      assert.equal("loading\n", (game:output()))
    end)
  end
end)
