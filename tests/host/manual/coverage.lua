-- Compares the names that the program has with those that are annotated. Runs in the program.
local index = require "tycho.manual.index"

local CALLBACKS = { load = true, update = true, draw = true }
local problems = {}

local function report(...) problems[#problems + 1] = string.format(...) end

local function is_annotated(class, name)
  return index.member(class, "functions", name) or index.member(class, "fields", name)
end

local function compare(class, members)
  for name in pairs(members) do
    local is_public = type(name) == "string" and name:find "^%a"
    if is_public and not is_annotated(class, name) then report("%s.%s has no annotation", class.name, name) end
  end
end

local function check_exists(class, holder)
  for _, fn in ipairs(index.members(class, "functions")) do
    local ok, value = pcall(function() return holder[fn.name] end)
    local is_callback = class.name == "tycho" and CALLBACKS[fn.name]
    if not (ok and value or is_callback) then report("%s.%s is annotated, and does not exist", class.name, fn.name) end
  end
end

local function check_modules()
  local root = index.classes[1]
  local names = {}
  for _, holder in ipairs { tycho, getmetatable(tycho).__modules } do
    for name in pairs(holder) do names[name] = true end
  end
  compare(root, names)
  check_exists(root, tycho)
  for _, field in ipairs(root.fields) do
    local class, module = index.module_of(field), tycho[field.name]
    if module == nil then report("tycho.%s is annotated, and does not exist", field.name) end
    if class and module then
      compare(class, type(module) == "table" and module or getmetatable(module).__members)
      check_exists(class, module)
    end
  end
end

-- An object's metatable is in the registry once one has been made, as the examples see to.
local function check_objects()
  for _, metatable in pairs(debug.getregistry()) do
    local members = type(metatable) == "table" and rawget(metatable, "__members")
    if members and next(members) then
      local class = index.object_class(metatable.__name)
      if class then compare(class, members) else report("the type %s has no @class", metatable.__name) end
      if class and not class.parents[1] then check_exists(class, members) end
    end
  end
end

local function check_descriptions()
  for _, class in ipairs(index.classes) do
    for _, fn in ipairs(class.functions) do
      local place = ("scripts/%s:%d: %s"):format(fn.file, fn.block.line, fn.name)
      if fn.block.text == "" then report("%s has no description", place) end
      if not fn.block.examples[1] then report("%s has no example", place) end
    end
  end
end

return function()
  problems = {}
  check_modules()
  check_objects()
  check_descriptions()
  table.sort(problems)
  return problems
end
