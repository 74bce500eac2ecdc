-- Reads the LuaLS annotations of a Lua file.
local annotations = {}

---A parameter, a result or a field.
---@class tycho.manual.Slot
---@field name string "" for a result without one
---@field type string
---@field text string
---@field optional? boolean

---One run of `---` lines, and the line of code after it.
---@class tycho.manual.Block
---@field text string
---@field examples {code: string, line: integer}[]
---@field tags table<string, string[]> what follows each `@tag`
---@field code string
---@field line integer of the code

---Splits "fun(a: b): c | d rest" after the type.
---@param text string
---@return string type
---@return string rest
function annotations.split_type(text)
  local at = 1
  while at <= #text do
    local group = text:match("^%b()", at) or text:match("^%b{}", at) or text:match("^%b<>", at)
      or text:match('^"[^"]*"', at) or text:match("^[:|] +", at) or text:match("^ +|", at)
    if not group and text:find("^%s", at) then break end
    at = at + (group and #group or 1)
  end
  return text:sub(1, at - 1), text:match("^[%s#]*(.*)", at)
end

---Reads "name? type text".
---@param tag string
---@return tycho.manual.Slot
function annotations.named_slot(tag)
  local name, mark, rest = tag:match "^([^%s?]+)(%??)%s*(.*)"
  local kind, text = annotations.split_type(rest or "")
  return { name = name or "", type = kind, text = text, optional = mark == "?" }
end

-- A result's description may follow its type with no name between.
local NOT_NAMES = { from = true, degrees = true, zero = true, the = true, a = true, whether = true, ["nil"] = true }

---Reads "type name text".
---@param tag string
---@return tycho.manual.Slot
function annotations.result_slot(tag)
  local kind, rest = annotations.split_type(tag)
  local name, text = (rest .. " "):match "^([%a_.][%w_.]*) (.-) ?$"
  if not name or (NOT_NAMES[name] and text ~= "") then name, text = "", rest end
  return { name = name, type = kind, text = text }
end

---@param lines string[] without their dashes
---@param last integer the number of the line after them
---@param code string
---@return tycho.manual.Block
local function read_block(lines, last, code)
  local block = { examples = {}, tags = {}, code = code, line = last }
  local prose, example, values = {}, nil, nil
  for i, line in ipairs(lines) do
    local tag, value = line:match "^@(%a+)%s*(.*)"
    if line:find "^```" then
      example = not example and { code = "", line = last - #lines + i } or nil
      block.examples[#block.examples + 1] = example
    elseif example then
      example.code = example.code .. line .. "\n"
    elseif tag then
      values = block.tags[tag] or {}
      block.tags[tag], values[#values + 1] = values, value
    elseif values and line:find "^[%s|]" then
      values[#values] = values[#values] .. " " .. line:match "^%s*(.*)"
    else
      prose[#prose + 1] = line:match "^%s*(.-)%s*$"
    end
  end
  block.text = table.concat(prose, " "):gsub("  +", " ")
  return block
end

---Every block of a file in order. A function with no annotations gets an empty one.
---@param source string
---@return tycho.manual.Block[]
function annotations.blocks(source)
  local blocks, lines, number = {}, {}, 0
  for line in (source .. "\n\n"):gmatch "([^\n]*)\n" do
    number = number + 1
    local comment = line:match "^%s*%-%-%-(.-)\r?$"
    if lines[1] and (not comment or comment:find "^@class" and table.concat(lines, "\n"):find "@class") then
      blocks[#blocks + 1], lines = read_block(lines, number, comment and "" or line), {}
    elseif line:find "^function " then
      blocks[#blocks + 1] = read_block({}, number, line)
    end
    lines[#lines + 1] = comment
  end
  return blocks
end

---@param tags string[]?
---@param read fun(tag: string): tycho.manual.Slot
---@return tycho.manual.Slot[]
function annotations.slots(tags, read)
  local slots = {}
  for _, tag in ipairs(tags or {}) do
    local hidden = tag:find "^private " or tag:find "^package " or tag:find "^protected "
    if not hidden then slots[#slots + 1] = read((tag:gsub("^public ", ""))) end
  end
  return slots
end

return annotations
