-- Finds the public functions, and learns good arguments for them by watching the examples of the annotations.
local annotations = require "tycho.manual.annotations"
local index = require "tycho.manual.index"
local sources = require "tycho.manual.sources"

local calls = {}

local EXAMPLE = "=example"

local function sorted_names(holder)
  local names = {}
  for name in next, holder do names[#names + 1] = type(name) == "string" and name or nil end
  table.sort(names)
  return names
end
calls.sorted_names = sorted_names

-- The name of every function found so far, and those functions in the order found.
calls.names, calls.functions = {}, {}

local function add(name, fn)
  if type(fn) ~= "function" or calls.names[fn] then return end
  calls.names[fn] = name
  table.insert(calls.functions, fn)
end

-- The keys of the tables of options that the annotated functions take, by their bare names.
local annotated, classes = {}, {}
for _, class in ipairs(index.classes) do classes[class.name] = class end
for _, class in ipairs(index.classes) do
  for _, fn in ipairs(class.functions) do
    local keys, parameters = annotated[fn.name] or {}, table.concat(fn.block.tags.param or {}, " ")
    for key in parameters:gmatch "([%w_]+)%??:" do keys[#keys + 1] = key end
    for name in parameters:gmatch "tycho%.[%w_.]+" do
      for _, field in ipairs(classes[name] and index.members(classes[name], "fields") or {}) do
        keys[#keys + 1] = field.name
      end
    end
    annotated[fn.name] = keys
  end
end

function calls.option_keys(fn) return annotated[calls.names[fn]:match "[%w_]*$"] or {} end

-- The metatable that a Lua method expects of `self`, which Lua code by custom does not check.
calls.class_of = {}

local function members_of(value)
  local metatable = getmetatable(value)
  if type(value) == "userdata" then return rawget(metatable, "__members") or {}, metatable end
  local class, members = rawget(metatable, "__index"), {}
  for name, fn in next, type(class) == "table" and class or {} do
    if annotated[name] and type(fn) == "function" then members[name], calls.class_of[fn] = fn, metatable end
  end
  return members, { __call = metatable.__call }
end

-- The functions that take this value first, which are its methods and metamethods, and the names of its fields.
function calls.of_object(value)
  local methods, fields = {}, {}
  for _, holder in ipairs { members_of(value) } do
    for _, name in ipairs(sorted_names(holder)) do
      add(tycho.type(value) .. ":" .. name, holder[name])
      if type(holder[name]) == "function" then
        methods[#methods + 1] = holder[name]
      elseif type(value) == "userdata" and not name:find "^__" then
        fields[#fields + 1] = name
      end
    end
  end
  return methods, fields
end

function calls.is_object(value)
  return (type(value) == "userdata" or type(value) == "table") and type(getmetatable(value)) == "table"
    and value ~= tycho and not io.type(value)
end

function calls.find_modules()
  for _, name in ipairs(sorted_names(getmetatable(tycho).__modules)) do pcall(require, "tycho." .. name) end
  for _, name in ipairs(sorted_names(tycho)) do
    local module = tycho[name]
    add(name, module)
    for _, key in ipairs(type(module) == "table" and sorted_names(module) or {}) do
      add(name .. "." .. key, module[key])
    end
    if calls.is_object(module) then calls.of_object(module) end
  end
end

-- A temporary file has a relative name, so that no spoiled form of it leads out of the current folder.
local scratch_os = setmetatable({ tmpname = function() return "scratch" end }, { __index = os })

function calls.compile(code)
  code = code:gsub("([^\n]-)%-%->[^\n]*", function(line)
    return load("return " .. line) and ("keep(%s);"):format(line) or line
  end)
  local chunk = assert(load("local keep, os = ...;" .. code, EXAMPLE))
  return function() chunk(function() end, scratch_os) end
end

-- Every example, as a function.
function calls.examples()
  local list = {}
  for _, file in ipairs(sorted_names(sources)) do
    for _, block in ipairs(annotations.blocks(sources[file])) do
      for _, example in ipairs(block.examples) do list[#list + 1] = calls.compile(example.code) end
    end
  end
  return list
end

-- The values that the function at that level of the stack is being called with, or is returning.
local function transferred(level)
  local info, list = debug.getinfo(level + 1, "r"), {}
  for i = 1, info.ntransfer do list[i] = select(2, debug.getlocal(level + 1, info.ftransfer + i - 1)) end
  list.n = info.ntransfer
  while debug.getlocal(level + 1, info.ntransfer - list.n - 1) do
    list[list.n + 1], list.n = select(2, debug.getlocal(level + 1, info.ntransfer - list.n - 1)), list.n + 1
  end
  return list
end

-- Runs a function. Returns the public calls that examples made meanwhile, as {fn, arguments}, and the objects in them.
function calls.watch(run)
  local made, objects, seen = {}, {}, {}
  debug.sethook(function(event)
    local caller = debug.getinfo(3, "S")
    if event == "tail call" or not caller or caller.source ~= EXAMPLE then return end
    local fn, list = debug.getinfo(2, "f").func, transferred(2)
    for i = 1, list.n do
      if calls.is_object(list[i]) and not seen[list[i]] then
        seen[list[i]], objects[#objects + 1] = true, list[i]
        calls.of_object(list[i])
      end
    end
    if event == "call" and calls.names[fn] and not seen[fn] then
      seen[fn], made[#made + 1] = true, { fn = fn, arguments = list }
    end
  end, "cr")
  pcall(run)
  debug.sethook()
  return made, objects
end

return calls
