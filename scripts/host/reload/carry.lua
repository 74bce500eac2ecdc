-- Carries the tables of tycho.keep over a restart, from one Lua state to the next, as Lua text.
local tycho = require "tycho"
local kept = require "tycho.internal.kept"
local sources = require "tycho.host.sources"

local carry = {}

---The tables and functions that the next state will have too, by a name that finds them there.
---@return table<string, any>
local function landmarks()
  local found = {}
  local function add(name, value, deeper)
    if type(value) == "table" or type(value) == "function" then found[name] = value end
    for key, member in next, deeper and type(value) == "table" and value or {} do
      if type(key) == "string" then add(name .. "." .. key, member) end
    end
  end
  for name, value in next, _G do add("global " .. tostring(name), value) end
  for path, source in pairs(sources.files) do
    if type(path) == "string" then
      add(path, source.result, true)
      for name, variable in pairs(sources.variables(source)) do
        add(path .. " " .. name, select(2, debug.getupvalue(variable.cell, 1)))
      end
    end
  end
  return found
end

local Writer = {}
Writer.__index = Writer

function Writer:list(items)
  for i = 1, #items do items[i] = self:value(items[i]) end
  return table.concat(items, ",")
end

function Writer:userdata(value)
  local kind = tycho.type(value)
  if kind:find "^i?vec%d$" or kind == "quat" then return ("tycho.%s(%s)"):format(kind, self:list { value:unpack() }) end
  if kind:find "^mat%d" then return ("tycho.%s.from_rows{%s}"):format(kind, self:list(value:to_rows())) end
  if kind == "array" then
    return self:shared(value, ("tycho.array(%q,{%s})"):format(value.kind, self:list(value:to_table())))
  end
  if kind == "grid" then return self:shared(value, "tycho.grid()", true) end
end

-- For a value that may be reached by more than one way. Its entries wait, so that depth costs no stack.
function Writer:shared(value, maker, has_entries)
  self.count = self.count + 1
  self.names[value] = ("t[%d]"):format(self.count)
  table.insert(self.lines, self.names[value] .. "=" .. maker)
  if has_entries then table.insert(self.unfilled, value) end
  return self.names[value]
end

---Lua text for the value; nil, with a note in `lost`, for one that belongs to the old game.
function Writer:value(value)
  local kind = type(value)
  if kind == "number" or kind == "string" or kind == "boolean" then return ("%q"):format(value) end
  local text = self.names[value] or kind == "table" and self:shared(value, "{}", true)
    or kind == "userdata" and self:userdata(value)
  if not text then self.lost[tycho.type(value)] = true end
  return text or nil
end

function Writer:fill(container)
  local name, is_table = self.names[container], type(container) == "table"
  for key, value in (is_table and function(t) return next, t end or pairs)(container) do
    local key_text = self:value(key)
    local landmark = type(value) == "function" and self.landmarks[value]
    local text = not landmark and self:value(value)
    if key_text and landmark then table.insert(self.lines, ("link(%s,%q,%s)"):format(name, landmark, key_text)) end
    if key_text and text then table.insert(self.lines, ("%s[%s]=%s"):format(name, key_text, text)) end
  end
  local metatable = is_table and debug.getmetatable(container)
  if metatable and not self.landmarks[metatable] then self.lost.metatable = true end
  if metatable and self.landmarks[metatable] then
    table.insert(self.lines, ("link(%s,%q)"):format(name, self.landmarks[metatable]))
  end
end

---@return string text
---@return string? lost the kinds of value that were left behind
function carry.pack()
  local writer = setmetatable({ lines = {}, names = {}, unfilled = {}, lost = {}, landmarks = {}, count = 0 }, Writer)
  for name, value in pairs(landmarks()) do writer.landmarks[value] = name end
  local top = writer:value { tables = kept.tables, fields = kept.fields }
  while writer.unfilled[1] do writer:fill(table.remove(writer.unfilled)) end
  local lost = {}
  for kind in pairs(writer.lost) do lost[#lost + 1] = kind end
  table.sort(lost)
  local text = ("local t, tycho, link = {}, ...\n%s\nreturn %s"):format(table.concat(writer.lines, "\n"), top)
  return text, lost[1] and table.concat(lost, ", ")
end

local links = {}

---Gives kept tables those of their metatables and functions that the new game has made by now.
function carry.relink()
  local found, waiting = links[1] and landmarks(), {}
  for _, link in ipairs(links) do
    local value = found[link.name]
    if link.key ~= nil and value then link.table[link.key] = value end
    if link.key == nil and type(value) == "table" then debug.setmetatable(link.table, value) end
    if not value then waiting[#waiting + 1] = link end
  end
  links = waiting
end

---@param text string
function carry.unpack(text)
  local function link(container, name, key) links[#links + 1] = { table = container, name = name, key = key } end
  local top = assert(load(text, "=(kept tables)", "t", {}))(tycho, link)
  kept.tables, kept.fields, kept.on_use = top.tables, top.fields, carry.relink
end

return carry
