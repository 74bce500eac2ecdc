-- Writes sound files for games to load, and measures the ones that the program writes.
local support = require "tests.host.support"

local wav = {}

wav.RATE = 48000

-- The bytes of a 16-bit mono file with a sine of level 0.5.
function wav.tone(hertz, seconds, rate)
  local samples = {}
  for i = 1, seconds * rate // 1 do
    samples[i] = string.pack("<i2", math.floor(16384 * math.sin(2 * math.pi * hertz * (i - 1) / rate) + 0.5))
  end
  local format = string.pack("<I2I2I4I4I2I2", 1, 1, rate, 2 * rate, 2, 16)
  return string.pack("<c4s4", "RIFF", string.pack("<c8s4c4s4", "WAVEfmt ", format, "data", table.concat(samples)))
end

local Mix = {}
Mix.__index = Mix

-- Bare 48 kHz stereo floats.
function wav.raw(bytes)
  return setmetatable({ bytes = bytes, seconds = #bytes // 8 / wav.RATE }, Mix)
end

function wav.read(path)
  local bytes, chunks, at = assert(support.read(path)), {}, 13
  while at < #bytes do
    local name, body
    name, body, at = string.unpack("<c4s4", bytes, at)
    chunks[name] = body
  end
  local float_stereo = string.pack("<I2I2I4I4I2I2", 3, 2, wav.RATE, 8 * wav.RATE, 8, 32)
  assert(chunks["fmt "]:sub(1, 16) == float_stereo, "it has another format")
  return wav.raw(chunks.data)
end

-- Runs a headless game. Gives its mix and its result.
function wav.run(files, ...)
  local path = support.path ".wav"
  local game = type(files) == "table" and support.folder(files) or files
  local result = support.run { game, "--headless", "--no-draw", "--wav", path, ... }
  support.output(result)
  return wav.read(path), result
end

-- The peak of a sine with the power that each ear gets between two times; with `hertz`, at that frequency alone.
function Mix:levels(from, to, hertz)
  local first, count = math.floor(from * wav.RATE + 0.5), math.floor((to - from) * wav.RATE + 0.5)
  local function level(ear)
    local power, along, across = 0, 0, 0
    for i = first, first + count - 1 do
      local sample = string.unpack("<f", self.bytes, 8 * i + 4 * ear + 1)
      local angle = 2 * math.pi * (hertz or 0) * i / wav.RATE
      power, along, across = power + sample ^ 2, along + sample * math.sin(angle), across + sample * math.cos(angle)
    end
    return hertz and 2 * math.sqrt(along ^ 2 + across ^ 2) / count or math.sqrt(2 * power / count)
  end
  return level(0), level(1)
end

return wav
