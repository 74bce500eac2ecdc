-- Writes small PNG files for the drawing tests and benchmarks.
local pictures = {}

local function crc32(bytes)
  local crc = 0xFFFFFFFF
  for i = 1, #bytes do
    crc = crc ~ bytes:byte(i)
    for _ = 1, 8 do
      crc = (crc >> 1) ~ (0xEDB88320 & -(crc & 1))
    end
  end
  return crc ~ 0xFFFFFFFF
end

local function chunk(kind, bytes)
  return (">I4"):pack(#bytes) .. kind .. bytes .. (">I4"):pack(crc32(kind .. bytes))
end

-- One block of zlib, not compressed.
local function stored(bytes)
  local a, b = 1, 0
  for i = 1, #bytes do
    a = (a + bytes:byte(i)) % 65521
    b = (b + a) % 65521
  end
  return "\x78\x01\x01" .. ("<I2I2"):pack(#bytes, #bytes ~ 0xFFFF) .. bytes .. (">I2I2"):pack(b, a)
end

local COLORS = {
  r = "\255\0\0\255", g = "\0\255\0\255", b = "\0\0\255\255", w = "\255\255\255\255", ["."] = "\0\0\0\0",
}

-- From rows of letters: r, g, b, w, and a dot for a clear pixel. The header may claim another size.
function pictures.png(rows, width, height)
  local header = (">I4I4BBBBB"):pack(width or #rows[1], height or #rows, 8, 6, 0, 0, 0)
  local pixels = ("\0" .. table.concat(rows, "\0")):gsub("[^\0]", COLORS)
  return "\137PNG\r\n\26\n" .. chunk("IHDR", header) .. chunk("IDAT", stored(pixels)) .. chunk("IEND", "")
end

return pictures
