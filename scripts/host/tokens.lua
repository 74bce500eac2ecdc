-- Splits Lua source into tokens. The source must have compiled.
local byte, find, sub = string.byte, string.find, string.sub

local OPERATORS = {}
for operator in ("== ~= <= >= // :: << >> .."):gmatch "%S+" do
  OPERATORS[operator] = true
end

local function long_bracket_end(source, start)
  local _, last, level = find(source, "^%[(=*)%[", start)
  return last and select(2, find(source, "]" .. level .. "]", last + 1, true))
end

local function string_end(source, start)
  local stop = "[\\" .. sub(source, start, start) .. "]"
  local at = find(source, stop, start + 1)
  while byte(source, at) == byte "\\" do
    at = find(source, stop, at + 2)
  end
  return at
end

local function number_end(source, start)
  local exponent = find(source, "^0[xX]", start) and "^[pP][+-]" or "^[eE][+-]"
  local _, last = find(source, "^[%w.]*", start)
  if find(source, exponent, last) then
    _, last = find(source, "^%w*", last + 2)
  end
  return last
end

-- The last byte of the token or comment at `start`, and true for a comment.
local function token_end(source, start)
  local _, last = find(source, "^[%a_][%w_]*", start)
  if last then
    return last
  end
  local two = sub(source, start, start + 1)
  if two == "--" then
    return long_bracket_end(source, start + 2) or (find(source, "\n", start, true) or #source + 1) - 1, true
  elseif OPERATORS[two] then
    return sub(source, start, start + 2) == "..." and start + 2 or start + 1
  elseif find(two, "^%.?%d") then
    return number_end(source, start)
  elseif find(two, "^['\"]") then
    return string_end(source, start)
  end
  return long_bracket_end(source, start) or start
end

---@param source string
---@return string[] words each token's text
---@return integer[] lines the line that each begins on
return function(source)
  source = source:gsub("\r\n?", "\n")
  local words, lines, count = {}, {}, 0
  local line, line_end = 1, find(source, "\n", 1, true)
  local start = find(source, "%S")
  while start do
    local last, is_comment = token_end(source, start)
    while line_end and line_end < start do
      line, line_end = line + 1, find(source, "\n", line_end + 1, true)
    end
    if not is_comment then
      count = count + 1
      words[count], lines[count] = sub(source, start, last), line
    end
    start = find(source, "%S", last + 1)
  end
  return words, lines
end
