-- Finds what a name or a value is, for help.
local tycho = require "tycho"
local contents = require "tycho.internal.contents"
local index = require "tycho.manual.index"

local lookup = {}

---A class or, with `fn` or `field`, one member of it.
---@class tycho.manual.Topic
---@field class tycho.manual.Class
---@field fn? tycho.manual.Function
---@field field? tycho.manual.Slot

local root = index.classes[1]

---@param class tycho.manual.Class?
---@param name string
---@return tycho.manual.Topic?
local function member(class, name)
  local fn, field = class and index.member(class, "functions", name), class and index.member(class, "fields", name)
  return (fn or field) and { class = class, fn = fn, field = not fn and field or nil }
end

---For a name such as "gfx.rect", "body:jump", "tycho.task" or "lerp".
---@param name string
---@return tycho.manual.Topic?
function lookup.name(name)
  name = name:match "^%s*(.-)[%s()]*$":gsub("^tycho%.", "")
  local scope, last = name:match "^(.+)[.:]([%w_]+)$"
  if scope then return member(index.class(scope), last) or member(index.object_class(scope), last) end
  local own, class = member(root, name), index.class(name)
  return own and own.fn and own or class and { class = class } or own
end

---The members with that name or, if there are none, with the word in their name or description.
---@param word string
---@return tycho.manual.Topic[]
function lookup.search(word)
  local named, mentioned = {}, {}
  word = word:lower():match "[^.:]*$"
  local function consider(topic, name, text)
    if name:lower() == word then named[#named + 1] = topic end
    if #word > 1 and (name .. " " .. text):lower():find(word, 1, true) then mentioned[#mentioned + 1] = topic end
  end
  for _, class in ipairs(index.classes) do
    for _, fn in ipairs(class.functions) do consider({ class = class, fn = fn }, fn.name, fn.block.text) end
    for _, field in ipairs(class.fields) do consider({ class = class, field = field }, field.name, field.text) end
  end
  return named[1] and named or mentioned
end

---@param value any
---@param holder any
---@param class tycho.manual.Class?
local function held_by(value, holder, class)
  if not class or type(holder) ~= "table" then return nil end
  for _, fn in ipairs(index.members(class, "functions")) do
    if rawequal(rawget(holder, fn.name), value) then return { class = class, fn = fn } end
  end
end

---Only modules that have loaded can have given out a value, so none is loaded to look.
---@param value any
local function in_modules(value)
  if rawequal(value, tycho) then return { class = root } end
  local found = held_by(value, tycho, root)
  for _, field in ipairs(root.fields) do
    local class, module = index.module_of(field), rawget(tycho, field.name)
    found = found or class and rawequal(module, value) and { class = class } or held_by(value, module, class)
  end
  return found
end

---A method of an object: by its line if it is in Lua, and otherwise by the metatable that has it.
---@param value function
local function among_methods(value)
  local info = debug.getinfo(value, "S")
  for _, class in ipairs(index.classes) do
    for _, fn in ipairs(class.functions) do
      if fn.block.line == info.linedefined and info.source:find(fn.file:match "/.*", 1, true) then
        return { class = class, fn = fn }
      end
    end
  end
  for _, metatable in pairs(debug.getregistry()) do
    local name = type(metatable) == "table" and rawget(metatable, "__name")
    local found = name and held_by(value, rawget(metatable, "__members"), index.object_class(name))
    if found then return found end
  end
end

---@param value any
local function among_commands(value)
  for name, command in pairs(package and package.loaded["tycho.host.commands"] or {}) do
    if rawequal(command, value) then return member(index.class "prompt", name) end
  end
end

---@param value any
---@return tycho.manual.Topic?
function lookup.value(value)
  local found = in_modules(value) or among_commands(value)
  if not found and type(value) == "function" and debug then found = among_methods(value) end
  if found then return found end
  local name = contents.metafield(value, "__name")
  local class = type(name) == "string" and index.object_class(name)
  return class and { class = class } or nil
end

return lookup
