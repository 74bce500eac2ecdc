-- Swaps edited functions into the running game. The versions of one function are a family. Each closure of
-- an edited one, wherever the game keeps it, gives way to a new closure with the same variables.
local code = require "tycho.host.code"
local loops = require "tycho.host.reload.loops"
local native = require "tycho.host.native"

local functions = {}

---@class host.Family
---@field piece host.Piece its newest code
---@field changed? boolean in the last edit
---@field loops table see loops.redirect

---For each source, every version that was ever compiled: by its last line, then by its code.
---@type table<host.Source, table<integer, table<string, {piece: host.Piece, family: host.Family}>>>
local versions = setmetatable({}, { __mode = "k" })

---@param outline host.Outline
local function record(source, outline)
  local by_line = versions[source]
  for _, fn in pairs(outline.functions) do
    local piece, line = code.function_piece(outline, fn), outline.lines[fn.last]
    local family = fn.family or { loops = {} }
    family.changed = family.piece and (family.piece.source ~= piece.source or family.piece.line ~= piece.line)
    fn.family, family.piece = family, piece
    by_line[line] = by_line[line] or {}
    by_line[line][piece.source] = { piece = piece, family = family }
    loops.redirect(outline, fn, family.loops)
  end
end

-- Ways to know an inner function again, surest first: its text, what leads up to it, its place among the rest.
---@type (fun(outline: host.Outline, fn: table, count: integer): any)[]
local LIKENESSES = {
  function(outline, fn) return code.plain(outline, { first = fn.context, last = fn.last }) end,
  function(outline, fn) return code.plain(outline, { first = math.max(fn.context, fn.first - 8), last = fn.first }) end,
  function(outline, fn) return code.plain(outline, fn) end,
  function(_, _, count) return count end,
}

local function unpaired(fns, paired)
  local rest = {}
  for _, fn in ipairs(fns) do
    if not paired[fn] then rest[#rest + 1] = fn end
  end
  return rest
end

local function pair(old_outline, old, new_outline, new)
  new.family = old.family
  local paired = {}
  for _, likeness in ipairs(LIKENESSES) do
    local olds, news, queues = unpaired(old.children, paired), unpaired(new.children, paired), {}
    for _, fn in ipairs(olds) do
      local key = likeness(old_outline, fn, #olds)
      queues[key] = queues[key] or {}
      table.insert(queues[key], fn)
    end
    for _, fn in ipairs(news) do
      local match = table.remove(queues[likeness(new_outline, fn, #news)] or {}, 1)
      if match then
        paired[match], paired[fn] = true, true
        pair(old_outline, match, new_outline, fn)
      end
    end
  end
end

-- Compiled alone, a function differs from its twin in the file only in where its upvalues come from.
local function difference(closure, piece)
  local twin, count = code.unlinked(piece), 0
  local a, b = string.dump(closure, true), string.dump(twin, true)
  for i = 1, math.max(#a, #b) do count = count + (a:byte(i) == b:byte(i) and 0 or 1) end
  for i = 1, debug.getinfo(closure, "u").nups do
    if debug.getupvalue(closure, i) ~= debug.getupvalue(twin, i) then count = count + #a end
  end
  return count
end

---Lua tells only the line that a closure ends on. Where several functions have ended there, its code decides.
---@return host.Family?
local function family_of(closure, candidates, known)
  local first = assert(select(2, next(candidates)))
  local is_ambiguous, any_changed = false, false
  for _, version in pairs(candidates) do
    is_ambiguous, any_changed = is_ambiguous or version.family ~= first.family, any_changed or version.family.changed
  end
  if not is_ambiguous or not any_changed then return first.family end
  local key = string.dump(closure)
  if not known[key] then
    local least = math.huge
    for _, version in pairs(candidates) do
      local count = difference(closure, version.piece)
      if count < least then least, known[key] = count, version.family end
    end
  end
  return known[key]
end

---@param source host.Source with its old outline
---@param outline host.Outline the new one
---@param kept {old: host.Part, new: host.Part}[] the parts that differ at most in their functions
---@param warnings table<string, true> gains one for each function that could not be swapped
function functions.swap(source, outline, kept, warnings)
  if not versions[source] then
    versions[source] = {}
    record(source, source.outline)
  end
  for _, fn in pairs(source.outline.functions) do fn.family.changed = false end
  for _, parts in ipairs(kept) do
    for i, fn in ipairs(parts.old.functions) do pair(source.outline, fn, outline, parts.new.functions[i]) end
  end
  record(source, outline)

  local known = {}
  native.replace_functions(source.name, function(closure, last_line)
    local candidates = not code.cells[closure] and versions[source][last_line]
    local family = candidates and family_of(closure, candidates, known)
    if not (family and family.changed) then return nil end
    local new, missing = code.close(family.piece, closure)
    if not new then
      warnings[("copies made earlier of the function on line %d have no '%s', so they keep the old code"):format(
        family.piece.line, missing)] = true
    end
    return new
  end)
end

return functions
