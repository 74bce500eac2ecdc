-- The game's Lua files as they were loaded, with their file-level variables, for reload and the prompt.
local code = require "tycho.host.code"
local loops = require "tycho.host.reload.loops"
local outline_of = require "tycho.host.outline"

local sources = {}

-- Bytes. A larger file is data, and not worth the time to outline; an edit to it restarts the game.
local LARGEST = 256 * 1024

---@class host.Source
---@field path string
---@field name string the chunk's
---@field text string
---@field link table
---@field outline? host.Outline
---@field helpers table<integer, boolean> by last line: whether all that ever ended there were helpers
---@field result? any what the file returned
---@field finished? boolean whether it has run to its end

---By path, and as a list in the order that they finished running.
---@type table<string|integer, host.Source>
sources.files = {}

---@param source host.Source
---@param text string
---@return host.Outline?
function sources.outline(source, text)
  if #text > LARGEST then return nil end
  local outline = outline_of(text, source.name, source.link)
  loops.prepare(outline)
  for _, fn in pairs(outline.functions) do
    local line = outline.lines[fn.last]
    source.helpers[line] = source.helpers[line] ~= false and not (fn.writes_outside or fn.children[1])
  end
  return outline
end

---Gives the function to run in place of `compiled`, which is the same text compiled as it stands.
---@param compiled function
---@param text string
---@param name string
---@param path string
function sources.track(compiled, text, name, path)
  local source = { path = path, name = name, text = text, link = { globals = _G }, helpers = {} }
  local outline = sources.outline(source, text)
  local rewritten = outline and code.file(outline)
  source.outline = rewritten and outline
  sources.files[path] = source
  return rewritten or compiled
end

---@param path string
function sources.set_main(path) sources.main = sources.files[path] end

---@param path string
function sources.has(path) return sources.files[path] ~= nil end

---@param path string
function sources.finish(path, result)
  local source = sources.files[path]
  source.result, source.finished = result, true
  table.insert(sources.files, source)
end

---Whether a function is one of the game's that assigns only to its own locals, and makes no closure.
---@param info debuginfo
---@return boolean
function sources.is_helper(info)
  for _, source in pairs(sources.files) do
    if source.name == info.source and info.what == "Lua" then
      return source.helpers[info.lastlinedefined] == true
    end
  end
  return false
end

---A file's top-level locals by name.
---@param source host.Source?
---@return table<string, host.Variable>
function sources.variables(source)
  local by_name = {}
  for _, variable in ipairs(source and source.outline and source.outline.variables or {}) do
    if variable.cell and not (variable.is_in_block and by_name[variable.name]) then
      by_name[variable.name] = variable
    end
  end
  return by_name
end

return sources
