-- Each case must succeed or, with `refused`, raise those words. `prepare` is not timed.
local cases = {}

local function within(name, run, prepare) cases[#cases + 1] = { name = name, run = run, prepare = prepare } end

local function past(name, refused, run, prepare)
  cases[#cases + 1] = { name = name, refused = refused, run = run, prepare = prepare }
end

local function given(fn, ...)
  local arguments = { ... }
  return function() return fn(table.unpack(arguments)) end
end

local function steps(world)
  for _ = 1, 10 do world:step(1 / 60) end
end

local function crowd(count, spacing)
  local world = tycho.physics.world()
  for i = 0, count - 1 do
    world:add { sphere = 0.4, position = vec3(i % 1000, i // 1000, 0) * spacing, velocity = vec3(i % 3, i % 5, 0) }
  end
  return world
end

within("add 100000 bodies", given(crowd, 100000, 2))
within("add 1000000 bodies", given(crowd, 1000000, 2))
within("10 steps of 100000 bodies", steps, given(crowd, 100000, 2))
within("10 steps of 1000000 bodies", steps, given(crowd, 1000000, 2))
within("10 steps of 1000 bodies on one spot", steps, given(crowd, 1000, 0))
within("10 steps of 10000 bodies on one spot", steps, given(crowd, 10000, 0))
past("one more body", "1000000", function(world) world:add { sphere = 1 } end, given(crowd, 1000000, 2))

within("a body leaving at 1e9 m", function()
  local body = tycho.world:add { sphere = 1, position = vec3(1e9), velocity = vec3(1e8) }
  steps(tycho.world)
  assert(body.position == vec3(1e9))
end)
past("a body past 1e9 m", "1e9", function() tycho.world:add { sphere = 1, position = vec3(1e9 + 1) } end)

local function choir(count)
  local sound = tycho.audio.synth { length = 1 }
  for i = 1, count do tycho.audio.play(sound, { at = vec3(i % 64, i // 64, 0), loop = true }) end
  return sound
end

within("60 ticks of 4096 voices", function()
  for _ = 1, 60 do tycho.step() end
end, given(choir, 4096))
past("one more voice", "4096", function(sound) tycho.audio.play(sound) end, given(choir, 4096))
within("a sound of nearly 1 GiB", function() tycho.audio.synth { length = 5500, wave = "square" } end)
past("a sound past 1 GiB", "1 GiB", function() tycho.audio.synth { length = 5600 } end)

-- Its 8-bit samples are a hole in the file, which takes no room on the disk.
local function wav_of(frames)
  local file <close> = assert(io.open(arg[0]:gsub("/main%.lua$", "") .. "/long.wav", "wb"))
  local format = ("<I4I2I2I4I4I2I2"):pack(16, 1, 1, 48000, 48000, 1, 8)
  file:write("RIFF", ("<I4"):pack(frames + 36), "WAVEfmt ", format, "data", ("<I4"):pack(frames))
  file:seek("cur", frames - 1)
  file:write "\0"
  return "long.wav"
end

local function load_sound(path) tycho.audio.load(path) end
within("decode nearly 1 GiB", load_sound, given(wav_of, (1 << 28) - 4096))
past("decode past 1 GiB", "1 GiB", load_sound, given(wav_of, (1 << 28) + 2))

local function numbers(count) return tycho.array("number", count) end

within("a kernel over 2^26 numbers", function(array)
  tycho.kernel(function(x) return x + 1 end):apply(array)
  assert(array:sum() == 1 << 26)
end, given(numbers, 1 << 26))
within("push 10000000 numbers", function(array)
  for i = 1, 10000000 do array:push(i) end
end, given(numbers, 0))
past("an array past 2^26", "67108864", given(numbers, (1 << 26) + 1))
past("one more element", "67108864", function(array) array:push(1) end, given(numbers, 1 << 26))

within("an image of 16384 a side", function() tycho.gfx.image(16384, 16384):set_pixel(0, 0, 1, 1, 1) end)
past("an image past 16384", "16384", function() tycho.gfx.image(16385, 1) end)
past("a canvas past 16384", "16384", function() tycho.gfx.canvas(1, 16385) end)

within("a file of 1 GiB", function() assert(#tycho.files.read "full.bin" == 1 << 30) end)
past("a file past 1 GiB", "1 GiB", function() tycho.files.read "over.bin" end)

local function save(value) assert(tycho.storage.save("slot", value)) end

local function save_and_load(value)
  save(value)
  assert(#tycho.storage.load "slot" == #value)
end

local function records(count)
  local list = {}
  for i = 1, count do list[i] = { id = i, at = vec2(i, i) } end
  return list
end

local function nested(levels) return levels > 0 and { nested(levels - 1) } or nil end

within("a save of 1000000 records", save_and_load, given(records, 1000000))
within("a save of nearly 256 MiB", save_and_load, given(string.rep, "12345678", (32 << 20) - 8))
past("a save past 256 MiB", "256 MiB", save, given(string.rep, "12345678", 32 << 20))
within("a save 200 deep", save_and_load, given(nested, 200))
past("a save 201 deep", "200", save, given(nested, 201))

local function cross(value) assert(#tycho.filter("nest", value) == #value) end
within("100000 records to a mod and back", cross, given(records, 100000))
within("200 deep to a mod and back", cross, given(nested, 200))
past("201 deep from a mod", "200", function() error(tycho.filter("send", 201), 0) end)

return cases
