-- Tycho's public names, gathered from its annotations. Both help and the reference read this.
local annotations = require "tycho.manual.annotations"
local sources = require "tycho.manual.sources"

local index = {}

---A module, a type of object, a table of options, or an alias.
---@class tycho.manual.Class
---@field name string as annotated: "tycho.gfx", "tycho.Camera", "vec3"
---@field file string
---@field block tycho.manual.Block where it is described
---@field parents string[]
---@field fields tycho.manual.Slot[]
---@field functions tycho.manual.Function[]
---@field alias? string the type that it stands for

---@class tycho.manual.Function
---@field name string
---@field class tycho.manual.Class
---@field is_method boolean
---@field file string
---@field block tycho.manual.Block

---@type table<string, tycho.manual.Class>
local classes = {}

---@param name string
---@param file string
---@param block tycho.manual.Block
local function declare(name, file, block)
  local class = classes[name] or { name = name, file = file, block = block, parents = {}, fields = {}, functions = {} }
  if class.block.text == "" and block.text ~= "" then class.file, class.block = file, block end
  classes[name] = class
  return class
end

---@param file string
---@param block tycho.manual.Block
local function add_class(file, block)
  local name, parents = block.tags.class[1]:gsub("^%b()%s*", ""):match "^([%w_.]+)%s*:?(.*)"
  local class = declare(name, file, block)
  for parent in parents:gmatch "[%w_.]+" do table.insert(class.parents, parent) end
  for _, field in ipairs(annotations.slots(block.tags.field, annotations.named_slot)) do
    table.insert(class.fields, field)
  end
  return class
end

---@param file string
local function read_file(file)
  local by_variable = {}
  for _, block in ipairs(annotations.blocks(sources[file])) do
    for _, tag in ipairs(block.tags.alias or {}) do
      local alias = annotations.named_slot(tag)
      declare(alias.name, file, block).alias = alias.type
    end
    local variable, mark, name = block.code:match "^function ([%w_.]+)([.:])(%a[%w_]*)%("
    local class = variable and (by_variable[variable] or classes[variable])
    if block.tags.class then
      by_variable[block.code:match "([%w_.]+) =" or ""] = add_class(file, block)
    elseif class and not block.tags.private and not block.tags.package then
      table.insert(class.functions, { name = name, class = class, is_method = mark == ":", file = file, block = block })
    end
  end
end

local files = {}
for file in pairs(sources) do files[#files + 1] = file ~= "types/tycho.lua" and file or nil end
table.sort(files)
read_file("types/tycho.lua")
for _, file in ipairs(files) do read_file(file) end

---The classes that a script can meet, starting with `tycho` itself.
---@type tycho.manual.Class[]
index.classes = {}

---The public class whose annotations first mention each one.
---@type table<tycho.manual.Class, tycho.manual.Class>
index.reached_from = {}

---@param text string
---@param from tycho.manual.Class
local function reach(text, from)
  for name in text:gmatch "[%w_.]*%w" do
    local class = classes[name]
    if class and not index.reached_from[class] then
      index.classes[#index.classes + 1], index.reached_from[class] = class, from
    end
  end
end

reach("tycho", classes.tycho)
for _, file in ipairs(files) do
  for name in sources[file]:gmatch "@class ([%w_.]+)" do
    if file:find "^types/" then reach(name, classes.tycho) end
  end
end
for _, class in ipairs(index.classes) do
  reach(table.concat(class.parents, " ") .. " " .. (class.alias or ""), class)
  for _, field in ipairs(class.fields) do reach(field.type, class) end
  for _, fn in ipairs(class.functions) do
    for _, tag in ipairs { "param", "return", "overload" } do
      reach(table.concat(fn.block.tags[tag] or {}, " "), class)
    end
  end
end

---A class by its annotated name, or by what `tycho.type` calls its values.
---@param name string
---@return tycho.manual.Class?
function index.class(name)
  local exact = classes[name] or classes["tycho." .. name]
  if index.reached_from[exact] then return exact end
  local folded = name:lower():gsub("[ _]", "")
  for _, class in ipairs(index.classes) do
    if class.name:lower():match "[^.]*$" == folded then return class end
  end
end

---The class of objects, where a module has the same name: "menu" is `tycho.Menu`.
---@param name string
---@return tycho.manual.Class?
function index.object_class(name) return index.class((name:gsub("^%l", string.upper))) end

---A class's own and inherited fields or functions.
---@param class tycho.manual.Class
---@param kind "fields"|"functions"
---@return table[]
function index.members(class, kind)
  local members, seen = {}, {}
  local function add(from)
    for _, member in ipairs(from[kind]) do
      members[#members + 1], seen[member.name] = not seen[member.name] and member or nil, true
    end
    for _, parent in ipairs(from.parents) do
      if classes[parent] then add(classes[parent]) end
    end
  end
  add(class)
  return members
end

---@param class tycho.manual.Class
---@param kind "fields"|"functions"
---@param name string
---@return table?
function index.member(class, kind, name)
  for _, member in ipairs(index.members(class, kind)) do
    if member.name == name then return member end
  end
end

---The module or math type that a field of `tycho` holds, if it is one.
---@param field tycho.manual.Slot
---@return tycho.manual.Class?
function index.module_of(field)
  return field.type:gsub("^tycho%.", "") == field.name and classes[field.type] or nil
end

return index
