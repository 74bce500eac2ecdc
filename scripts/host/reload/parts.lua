-- Cuts a file's top level into parts that can be compared with those of another version. A part either
-- gives one place its value (a local, a global, a field, an entry of a table being made), or is an action.
local code = require "tycho.host.code"

---@class host.Part
---@field key string the same in each version
---@field line integer
---@field shape string its tokens, with the bodies of functions left out
---@field functions table[] those functions
---@field range? table its value, or the whole action; none for `local x`
---@field target? table the range that names the place; true for what the file returns; none for an action
---@field path? string Lua text that leads on from the target
---@field is_table? boolean its value is a new table, whose entries are the parts that follow

local function shape_of(outline, range)
  local words, functions, at = {}, {}, range.first
  while at <= range.last do
    local fn = outline.functions[at]
    words[#words + 1], functions[#functions + 1] = fn and "<function>" or outline.words[at], fn
    at = (fn and fn.last or at) + 1
  end
  return table.concat(words, " "), functions
end

local function add(parts, outline, part)
  local count = (parts.counts[part.key] or 0) + 1
  parts.counts[part.key], part.key = count, part.key .. " #" .. count
  part.line = outline.lines[(part.range or part.target).first]
  if not part.shape then part.shape, part.functions = shape_of(outline, part.range) end
  parts[#parts + 1], parts.by_key[part.key] = part, part
end

local function add_value(parts, outline, name, target, path, range)
  local part = { key = name .. path, target = target, path = path, range = range }
  local constructor = range and outline.constructors[range.first]
  part.is_table = constructor and constructor.last == range.last
  if part.is_table or not range then part.shape, part.functions = range and "{}" or "nil", {} end
  add(parts, outline, part)
  for _, field in ipairs(part.is_table and constructor.fields or {}) do
    add_value(parts, outline, name, target, path .. field.key, field)
  end
end

local function add_statement(parts, outline, statement)
  local targets, values = statement.targets, statement.values
  if statement.kind == "return" and #values == 1 then
    add_value(parts, outline, "return", true, "", values[1])
  elseif statement.kind and statement.kind ~= "return" and (#values == #targets or #values == 0) then
    for i, target in ipairs(targets) do
      local name = statement.kind .. " " .. code.plain(outline, target):gsub(":", ".")
      target.is_target = true
      add_value(parts, outline, name, target, "", values[i])
    end
  else
    add(parts, outline, { key = shape_of(outline, statement), range = statement })
  end
end

---@param outline host.Outline
---@return {[integer]: host.Part, by_key: table<string, host.Part>}
return function(outline)
  local parts = { by_key = {}, counts = {} }
  for _, statement in ipairs(outline.statements) do add_statement(parts, outline, statement) end
  return parts
end
