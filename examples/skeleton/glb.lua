-- Just enough of a binary glTF writer for make_figure.lua.
local glb = {}

local FORMATS = { f = 5126, H = 5123 } -- string.pack's letters, as glTF's component types
local WIDTHS = { SCALAR = 1, VEC3 = 3, VEC4 = 4, MAT4 = 16 }

local function json(value)
  if type(value) == "string" then return '"' .. value .. '"' end
  if type(value) ~= "table" then return ("%.9g"):format(value) end
  local items = {}
  for key, item in pairs(value) do
    items[#items + 1] = value[1] and json(value[#items + 1]) or json(key) .. ":" .. json(item)
  end
  if value[1] then return "[" .. table.concat(items, ",") .. "]" end
  table.sort(items)
  return "{" .. table.concat(items, ",") .. "}"
end

local function padded(bytes, filler) return bytes .. filler:rep(-#bytes % 4) end

local accessors, views, binary = {}, {}, ""

---Stores a flat list of numbers, and returns the index of its accessor.
---@param kind "SCALAR"|"VEC3"|"VEC4"|"MAT4"
---@param format "f"|"H"
---@param numbers number[]
---@return integer
function glb.store(kind, format, numbers)
  local width, packed, low, high = WIDTHS[kind], {}, {}, {}
  for i, number in ipairs(numbers) do
    packed[i] = string.pack("<" .. format, number)
    local part, stored = (i - 1) % width + 1, string.unpack("<" .. format, packed[i])
    low[part], high[part] = math.min(low[part] or stored, stored), math.max(high[part] or stored, stored)
  end
  local bytes = table.concat(packed)
  views[#views + 1] = { buffer = 0, byteOffset = #binary, byteLength = #bytes }
  local accessor = { bufferView = #views - 1, componentType = FORMATS[format], type = kind, count = #numbers // width }
  accessor.min, accessor.max = low, high
  accessors[#views] = accessor
  binary = binary .. padded(bytes, "\0")
  return #accessors - 1
end

---Writes the description, with all that has been stored.
---@param path string
---@param description table
function glb.write(path, description)
  description.asset = { version = "2.0", generator = "make_figure.lua" }
  description.accessors, description.bufferViews, description.buffers = accessors, views, { { byteLength = #binary } }
  local text = padded(json(description), " ")
  local chunks = string.pack("<I4c4", #text, "JSON") .. text .. string.pack("<I4c4", #binary, "BIN") .. binary
  local file <close> = assert(io.open(path, "wb"))
  assert(file:write(string.pack("<c4I4I4", "glTF", 2, 12 + #chunks), chunks))
end

return glb
