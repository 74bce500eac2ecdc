-- Numbers, strings and math values as a person would write them, without the noise of rounding.
local tycho = require "tycho"

local literal = {}

local DIGITS = "%.12g"
local NOISE = 1e-14 -- of the numbers that a value was worked out from
local TINY = 1e-19 -- too small to be what rounding leaves of everyday numbers

---@param x number
local function digits(x)
  if x ~= x then return "nan" end
  local whole = math.abs(x) < 2 ^ 53 and math.tointeger(x)
  return math.type(x) == "integer" and tostring(x) or whole and tostring(whole) or DIGITS:format(x)
end

---@param size number
local function is_all_noise(size) return size > TINY and size < NOISE end

---A float keeps its ".0", as in Lua. One that is all rounding is "~0".
---@param x number
---@return string
function literal.number(x)
  if is_all_noise(math.abs(x + 0.0)) then return "~0" end
  local text = digits(x)
  return math.type(x) == "float" and text:find "^-?%d+$" and text .. ".0" or text
end

---The components of one value, with those that are noise beside the largest as 0.
---@param numbers number[]
---@return string[]
function literal.components(numbers)
  local largest, texts = 0.0, {}
  for _, x in ipairs(numbers) do
    if math.abs(x + 0.0) < math.huge then largest = math.max(largest, math.abs(x + 0.0)) end
  end
  local noise = is_all_noise(largest) and NOISE or math.min(largest * NOISE, 1e-9)
  for i, x in ipairs(numbers) do texts[i] = math.abs(x + 0.0) < noise and "0" or digits(x) end
  return texts
end

---A vector, ivec or quaternion as its constructor.
---@param value any
---@return string
function literal.vector(value)
  return ("%s(%s)"):format(tycho.type(value), table.concat(literal.components { value:unpack() }, ", "))
end

---What a quaternion does, in words.
---@param q quat
---@return string
function literal.turn(q)
  if not q:is_finite() then return "not finite" end
  local axis, degrees = q:to_axis_angle()
  if degrees < 1e-12 then return "no turn" end
  return ("%s degrees about %s"):format(digits(degrees), literal.vector(axis))
end

---A matrix's rows, with their columns lined up.
---@param matrix mat3|mat3x4|mat4
---@return string[]
function literal.rows(matrix)
  local cells, widths, rows = literal.components(matrix:to_rows()), { 0, 0, 0, 0 }, {}
  local columns = #cells == 9 and 3 or 4
  for i, cell in ipairs(cells) do
    local column = (i - 1) % columns + 1
    widths[column] = math.max(widths[column], #cell)
  end
  for i, cell in ipairs(cells) do cells[i] = (" "):rep(widths[(i - 1) % columns + 1] - #cell) .. cell end
  for first = 1, #cells, columns do rows[#rows + 1] = table.concat(cells, ", ", first, first + columns - 1) end
  return rows
end

local ESCAPES = { ["\n"] = "\\n", ["\r"] = "\\r", ["\t"] = "\\t" }

---@param bytes string
local function escape(bytes)
  return ESCAPES[bytes] or bytes:gsub(".", function(byte) return ("\\x%02x"):format(byte:byte()) end)
end

---Text that is safe in a terminal: control codes and bytes that are not UTF-8 are escaped.
---@param text string
---@return string
function literal.printable(text)
  return (text:gsub("[%c\128-\255][\128-\191]*", function(bytes)
    local code = utf8.len(bytes) == 1 and utf8.codepoint(bytes)
    return code and code >= 0xA0 and bytes or escape(bytes)
  end))
end

---A quoted string, cut after `longest` bytes.
---@param text string
---@param longest integer
---@return string
function literal.string(text, longest)
  local kept = #text <= longest and text or text:sub(1, longest):gsub("[\194-\244][\128-\191]*$", "")
  local quoted = '"' .. literal.printable((kept:gsub('["\\]', "\\%0"))) .. '"'
  return #kept == #text and quoted or ("%s... (%d bytes)"):format(quoted, #text)
end

return literal
