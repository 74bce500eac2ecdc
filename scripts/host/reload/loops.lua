-- A task that loops for ever never calls its function again, so it would never meet an edit. Such loops
-- get a check at their top, where the task can cross over to the new code, taking its variables along.
local code = require "tycho.host.code"
local native = require "tycho.host.native"

local loops = {}

local WAITS = { wait = true, wait_until = true, tween = true, yield = true }
local EXITS = { ["break"] = true, ["return"] = true, ["goto"] = true }
local CALLS = { ["("] = true, ["{"] = true }
local CHECK = "do if __tycho[%d] then local __rest = __tycho[%d](function() return %s end) "
  .. "if __rest then return __rest() end end;"

local last_id = 0

local function mentions(outline, range, words)
  for i = range.first, range.last do
    if words[outline.words[i]] then return true end
  end
  return false
end

-- Crossing over tests the condition again, so it must call nothing.
local function can_cross(outline, fn, loop)
  if fn.is_vararg or fn.has_close or mentions(outline, loop.condition, CALLS) then return false end
  if mentions(outline, { first = loop.first, last = fn.last }, { ["goto"] = true }) then return false end
  local is_endless = code.plain(outline, loop.condition) == "true" and not mentions(outline, loop, EXITS)
  return is_endless or mentions(outline, loop, WAITS)
end

local function add_check(outline, fn, loop)
  local carried = {}
  for _, variable in ipairs((select(2, code.outer_variables(outline, fn)))) do
    if not variable.file_level then carried[#carried + 1] = variable end
  end
  table.move(loop.locals, 1, #loop.locals, #carried + 1, carried)
  last_id = last_id + 1
  loop.id, loop.carried, outline.loops[loop.first] = last_id, carried, loop
  outline.rewrites[loop.condition.last + 1] = CHECK:format(last_id, last_id, code.names(carried))
end

---@param outline host.Outline
function loops.prepare(outline)
  for _, fn in pairs(outline.functions) do
    for _, loop in ipairs(fn.loops) do
      if can_cross(outline, fn, loop) then add_check(outline, fn, loop) end
    end
  end
end

local function crossing(outline, loop, rest, id)
  local piece = code.piece(outline, rest, "function()", "")
  return function(variables)
    local closure, missing = code.close(piece, variables)
    if closure then return closure end
    outline.link[id] = nil
    native.notice(("%s:%d: a task that is already in this loop has no '%s', so it keeps the old code"):format(
      outline.name:sub(2), outline.lines[loop.first], missing))
  end
end

---Sends tasks that are in the loops of a function's earlier versions to those of `fn`.
---@param outline host.Outline
---@param earlier table<integer, table<integer, string>> for each loop in turn, each version's text by its id
function loops.redirect(outline, fn, earlier)
  for number, loop in ipairs(fn.loops) do
    local versions, rest = earlier[number] or {}, { first = loop.first, last = fn.last }
    earlier[number] = versions
    if loop.id then
      local text = code.plain(outline, rest)
      for id, old_text in pairs(versions) do
        outline.link[id] = old_text ~= text and crossing(outline, loop, rest, id) or nil
      end
      versions[loop.id] = text
    end
  end
end

return loops
