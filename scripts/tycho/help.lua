-- help(anything), from the same annotations that editors read.
local tycho = require "tycho"
local annotations = require "tycho.manual.annotations"
local index = require "tycho.manual.index"
local literal = require "tycho.internal.literal"
local lookup = require "tycho.manual.lookup"
local pages = require "tycho.manual.pages"

local HINT = 'Try help(vec3), help(gfx.rect), help("prompt") or help("any word"). help() lists all.'
local LIBRARIES = { "_G", "coroutine", "debug", "io", "math", "os", "package", "string", "table", "utf8" }

---For a function or a library of Lua's own, given as itself or by name.
---@return string[]?
local function about_lua(subject)
  for _, library in ipairs(LIBRARIES) do
    for key, value in pairs(_G[library] or {}) do
      local name = library == "_G" and key or library .. "." .. tostring(key)
      local is_lua = type(value) == "function" and debug and debug.getinfo(value, "S").what == "C"
      if is_lua and (rawequal(value, subject) or name == subject) then
        return { name .. " is part of Lua: https://www.lua.org/manual/5.4/manual.html#pdf-" .. name }
      end
    end
    if subject == library or rawequal(subject, _G[library] or library) then
      return { library .. " is part of Lua: https://www.lua.org/manual/5.4/manual.html#6" }
    end
  end
end

---One of the game's files or, failing that, one on disk.
---@param path string
---@return string?
local function read_source(path)
  local is_games, text = pcall(function() return tycho.files.read(path) end)
  if is_games and text then return text end
  local file <close> = io and io.open(path) or nil
  return file and file:read "a"
end

---@param info debuginfo
---@return tycho.manual.Block?
local function own_annotations(info)
  local text = info.source:find "^@" and read_source(info.source:sub(2))
  for _, block in ipairs(annotations.blocks(text or "")) do
    if block.line == info.linedefined then return block end
  end
end

---A function of the game's: its annotations if it has any, and else the names of its parameters.
---@param fn function
---@return string[]
local function about_own_function(fn)
  local info = debug.getinfo(fn, "Su")
  if info.what == "C" then return { "A function in C, with no description." } end
  local block = own_annotations(info) or annotations.blocks("function ")[1]
  if not block.tags.param then
    block.tags.param = {}
    for i = 1, info.nparams do block.tags.param[i] = (debug.getlocal(fn, i) or "_") .. " any" end
    if info.isvararg then table.insert(block.tags.param, "... any") end
  end
  local page = pages.call(block.code:match "function ([%w_.:]+)" or "function", block)
  page[#page + 1] = ("\nDefined at %s:%d"):format(info.short_src, info.linedefined)
  return page
end

---@param name string
---@return string[]
local function about_name(name)
  local topic = #name <= 100 and lookup.name(name)
  local page = topic and pages.topic(topic) or about_lua(name)
  if page then return page end
  local topics, quoted = #name <= 100 and lookup.search(name) or {}, literal.string(name, 60)
  if #topics > 1 then return pages.matches(quoted, topics) end
  return topics[1] and pages.topic(topics[1]) or { ("Nothing is known of %s."):format(quoted), HINT }
end

---@return string[]
local function about_value(value)
  if value == nil then return { "That is nil; is the name spelled right?", HINT } end
  local topic = lookup.value(value)
  return topic and pages.topic(topic) or about_lua(value)
    or type(value) == "function" and debug and about_own_function(value)
    or { ("A %s: %s"):format(tycho.type(value), tycho.inspect(value, { depth = 1, items = 20 })) }
end

local function help(_, ...)
  local subject = ...
  local page
  if select("#", ...) == 0 then
    page = pages.topic { class = index.classes[1] }
    page[#page + 1] = "\n" .. HINT
  else
    page = type(subject) == "string" and about_name(subject) or about_value(subject)
  end
  print((table.concat(page, "\n"):gsub("[^\n]+", literal.printable)))
end

-- A table, so that typing its bare name at the prompt says how to use it.
return setmetatable({}, { __call = help, __tostring = function() return HINT end })
