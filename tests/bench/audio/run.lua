-- The mixer against OpenAL Soft's loopback device, and the memory that streamed music takes.
local report = require "tests.bench.report"
local build = arg[1]

local function mix(name, voices, kind, distance, seconds, target)
  local ms = report.measure(("%s/bench/audio_mix %d %s %d %d"):format(build, voices, kind, distance, seconds))
  assert(distance > 0 or math.abs(math.log(ms.tycho_level / ms.openal_level)) < 0.7, "the two mixes differ in level")
  report.row(name, ms.tycho, ms.openal, target)
  return ms
end

-- Runs a headless game that prints lines of "name number".
local function play(folder, code, options)
  local file <close> = assert(io.open(folder .. "/main.lua", "w"))
  file:write(code):flush()
  return report.measure(("%s/tycho %s --headless %s"):format(build, folder, options))
end

local folder = report.run("mktemp -d"):match "[^\n]+"

-- The scene of scene.h as a whole game, whose voices follow bodies. Turning the head moves all of them each tick.
local GAME = [[
  local audio, sounds = tycho.audio, {}
  for i = 1, 16 do sounds[i] = audio.synth { wave = "noise", length = 1, volume = 0.1, sample_rate = 44100 } end
  local head = tycho.world:add { kind = "kinematic", sphere = 0.1 }
  for i = 0, 199 do
    local place = (vec2.from_angle(i * 137.5) * (2 + i %% 20)):to_vec3(5 * math.sin(i))
    local body = tycho.world:add { kind = "kinematic", sphere = 0.1, position = place, velocity = vec3(0.1, 0, 0) }
    if %s then audio.play(sounds[i %% 16 + 1], { at = body, loop = true, rate = 0.75 + i * 37 %% 100 * 0.0075 }) end
  end
  audio.follow(head)
  audio.set_spatializer(%q)
  local start
  function tycho.update()
    head:turn(1)
    if tycho.time.tick == 2 then start = os.clock() end
    if tycho.time.tick == 602 then print("ms", 1000 * (os.clock() - start)) tycho.quit() end
  end
]]

local function through_lua(name, kind, peer)
  local function best(sounding)
    local ms = math.huge
    for _ = 1, 3 do ms = math.min(ms, play(folder, GAME:format(sounding, kind), "--wav /dev/null").ms) end
    return ms
  end
  report.row(name, best(true) - best(false), peer.openal, 2)
end

report.heading("CPU for 10 s of moving, resampled voices, ms", "OpenAL Soft")
local stereo = mix("200 in stereo", 200, "stereo", 0, 5, 2)
local hrtf = mix("200 with HRTF", 200, "hrtf", 0, 2, 2)
through_lua("200 in stereo, from Lua, less a silent game", "stereo", stereo)
through_lua("200 with HRTF, from Lua, less a silent game", "hrtf", hrtf)
mix("8 in stereo", 8, "stereo", 0, 5)
mix("8 with HRTF", 8, "hrtf", 0, 5)
mix("2,000 in stereo", 2000, "stereo", 0, 1)
mix("2,000 out of earshot", 2000, "stereo", 200, 1)

-- An hour of 48 kHz stereo, as a sparse file.
local HOUR_BYTES = 3600 * 48000 * 4
local header = string.pack("<c4I4c8s4c4I4", "RIFF", HOUR_BYTES + 36, "WAVEfmt ",
  string.pack("<I2I2I4I4I2I2", 1, 2, 48000, 4 * 48000, 4, 16), "data", HOUR_BYTES)
local music = assert(io.open(folder .. "/hour.wav", "wb"))
music:write(header):seek("set", #header + HOUR_BYTES - 1)
music:write("\0"):close()

local PEAK = [[
  tycho.config { rate = 1 }
  function tycho.update() end
  tycho.on("quit", function() print("kb", io.open("/proc/self/status"):read("a"):match "VmHWM:%s*(%d+)") end)
]]
local with = play(folder, PEAK .. 'tycho.audio.music "hour.wav"', "--frames 3600").kb
report.heading("Peak memory over a silent game, MB", "")
report.figure("streaming an hour of music to its end", (with - play(folder, PEAK, "--frames 3600").kb) / 1024, 10)
os.execute("rm -r " .. folder)
