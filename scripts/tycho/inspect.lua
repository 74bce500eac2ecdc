-- Any value as readable text, of a bounded size.
local tycho = require "tycho"
local contents = require "tycho.internal.contents"
local literal = require "tycho.internal.literal"
local check = tycho.check

local COLORS = { number = 33, string = 32, keyword = 35, value = 36, note = 2 }
local BUDGET = 10 -- times `items`, over all the tables of one value
local DEEPEST = 100

---@class tycho.internal.Printer
---@field color? boolean
---@field width number
---@field depth number
---@field items number
---@field budget number items that may still be shown
---@field open table<any, true> the tables being printed
local Printer = {}
Printer.__index = Printer

---@param role string
---@param text string
function Printer:paint(role, text) return self.color and ("\27[%dm%s\27[0m"):format(COLORS[role], text) or text end

---@param text string
local function width_of(text) return utf8.len((text:gsub("\27%[%d+m", ""))) or #text end

---Packs the first `packed` parts into lines, and gives each of the others its own.
---@param parts string[]
---@param packed integer
---@param room number
local function fill_lines(parts, packed, room)
  local lines, used = {}, math.huge
  for i, part in ipairs(parts) do
    local size = i <= packed and not part:find "[\n{]" and width_of(part) + 2 or math.huge
    used = used + size
    if used <= room + 1 and used < math.huge then
      lines[#lines] = lines[#lines] .. ", " .. part
    else
      lines[#lines + 1], used = part, size
    end
  end
  return lines
end

---@param lines string[]
local function block(lines) return "{\n  " .. table.concat(lines, ",\n"):gsub("\n", "\n  ") .. ",\n}" end

---@param key any
---@param level integer
function Printer:key(key, level)
  if type(key) == "string" and #key <= 100 and key:find "^[%a_][%w_]*$" then return key end
  return "[" .. self:any(key, math.max(level, self.depth)) .. "]"
end

---@param found tycho.internal.Contents
---@param level integer
---@return string[]
function Printer:parts(found, level)
  local parts, total = {}, found.length + #found.entries
  while #parts < math.min(total, self.items) and self.budget > 0 do
    self.budget = self.budget - 1
    local entry = found.entries[#parts + 1 - found.length]
    parts[#parts + 1] = entry and self:key(entry.key, level) .. " = " .. self:any(entry.value, level)
      or self:any(found.item(#parts + 1), level)
  end
  if #parts < total or found.partial then
    local count = (found.partial and #found.entries > 0 and "over " or "") .. total - #parts
    parts[#parts + 1] = self:paint("note", ("... %s more"):format(count))
  end
  return parts
end

---@param value table|userdata
---@param level integer
function Printer:braces(value, level)
  if self.open[value] then return self:paint("note", "<cycle>") end
  local found = level < self.depth and contents.of(value)
  if not found then return "{...}" end
  self.open[value] = true
  local parts = self:parts(found, level + 1)
  self.open[value] = nil
  if #parts == 0 then return "{}" end
  local line, room = "{ " .. table.concat(parts, ", ") .. " }", self.width - 2 * level
  if not line:find "\n" and width_of(line) <= room - (level > 0 and 12 or 0) then return line end
  return block(fill_lines(parts, found.length, room - 2))
end

---What the value's own `__tostring` says, if it has one that works.
---@return string?
local function own_text(value)
  if not contents.metafield(value, "__tostring") then return nil end
  local ok, text = pcall(tostring, value)
  return ok and literal.printable(text:sub(1, 2000)) or nil
end

---An object opens only at the top, since its fields lead on to its whole world.
---@param value table|userdata
---@param level integer
function Printer:container(value, level)
  local name, text = contents.metafield(value, "__name"), own_text(value)
  name = type(name) == "string" and literal.printable(name) or type(value) == "userdata" and "userdata" or nil
  if not name and not text then return self:braces(value, level) end
  local label = self:paint("value", text or ("<" .. name .. ">"))
  if type(value) == "table" or level > 0 or not contents.metafield(value, "__members") then return label end
  local inside = self:braces(value, level)
  return inside == "{}" and label or self:paint("value", text or name --[[@as string]]) .. " " .. inside
end

---@param fn function
local function function_text(fn)
  local info = debug and debug.getinfo(fn, "S")
  if not info or info.what == "C" then return "<function>" end
  return ("<function %s:%d>"):format(literal.printable(info.short_src), info.linedefined)
end

local MATH = { vec2 = true, vec3 = true, vec4 = true, ivec2 = true, ivec3 = true, quat = true }
local MATRICES = { mat3 = true, mat3x4 = true, mat4 = true }

---@param value any
---@param level integer how many tables it is inside
---@return string
function Printer:any(value, level)
  local kind = tycho.type(value)
  if kind == "number" then return self:paint(kind, literal.number(value)) end
  if kind == "string" then return self:paint(kind, literal.string(value, level == 0 and 10000 or 200)) end
  if kind == "nil" or kind == "boolean" then return self:paint("keyword", tostring(value)) end
  if kind == "function" then return self:paint("note", function_text(value)) end
  if kind == "thread" then return self:paint("note", ("<%s coroutine>"):format(coroutine.status(value))) end
  if MATRICES[kind] then return self:paint("value", kind .. ".from_rows") .. " " .. block(literal.rows(value)) end
  if not MATH[kind] then return self:container(value, level) end
  local text = self:paint("value", literal.vector(value))
  return kind == "quat" and text .. " " .. self:paint("note", "(" .. literal.turn(value) .. ")") or text
end

---@param options table
---@param key string
---@param default integer
---@return number
local function limit(options, key, default)
  return options[key] == math.huge and math.huge or check.number("tycho.inspect", key, options[key] or default, 0)
end

---@param value any
---@param options? tycho.InspectOptions
---@return string
return function(value, options)
  options = check.options("tycho.inspect", options, { "color", "width", "depth", "items" })
  local items = limit(options, "items", 100)
  local printer = {
    color = options.color, width = limit(options, "width", 80), depth = math.min(limit(options, "depth", 6), DEEPEST),
    items = items, budget = BUDGET * items, open = {},
  }
  return setmetatable(printer, Printer):any(value, 0)
end
