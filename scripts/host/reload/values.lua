-- Brings the values that a file's top level gives into the running game.
local code = require "tycho.host.code"
local pure = require "tycho.host.reload.pure"

local values = {}

---@class host.Place a part of one version of a file
---@field source? host.Source
---@field outline host.Outline
---@field part host.Part
---@field may_use_helpers? boolean see pure.lua

local function same(a, b)
  if a == b then return math.type(a) == math.type(b) end
  if type(a) ~= "table" or type(b) ~= "table" or getmetatable(a) or getmetatable(b) then return a ~= a and b ~= b end
  return next(a) == nil and next(b) == nil
end

---@param place host.Place
---@return "ok"|"impure"|"failed", any
function values.evaluate(place)
  local outline, part = place.outline, place.part
  if not part.range then return "ok", nil end
  if part.is_table then return "ok", {} end
  if part.shape == "<function>" then return "ok", (code.close(code.function_piece(outline, part.range))) end
  if part.shape:find("...", 1, true) and (" " .. part.shape .. " "):find(" ... ", 1, true) then return "impure" end
  local expression = code.close(code.piece(outline, part.range, "function() return (", ") end"))
  if not expression then return "impure" end
  -- A module runs only once, so asking for one makes nothing twice.
  if part.shape:find "^require %(? ?['\"][^'\"]*['\"] ?%)?$" then
    local ok, module = pcall(expression)
    return ok and "ok" or "failed", module
  end
  return pure(expression, place.may_use_helpers)
end

-- A function that runs `before`, the place's name, `after`; a new value is its `...`.
---@param place host.Place
local function accessor(place, before, after)
  local outline, target, path = place.outline, place.part.target, place.part.path
  if target == true then
    if path == "" then return error end
    return assert(load(("local result = ...; return function(...) %s result%s %s end"):format(before, path, after)))(
      place.source.result)
  end
  ---@cast target table
  local colon = target.last - 1
  local is_method = colon > target.first and outline.words[colon] == ":"
  if is_method then outline.rewrites[colon] = "." end
  local piece = code.piece(outline, target, "function(...) " .. before, ("%s %s end"):format(path, after))
  if is_method then outline.rewrites[colon] = nil end
  return code.close(piece) or error
end

---@param place host.Place
---@return boolean ok, any value
function values.read(place) return pcall(accessor(place, "return", "")) end

---Sets the place, and adds to `undo` a function that puts it back.
---@param place host.Place
---@param undo function[]
---@return boolean ok
function values.write(place, value, undo)
  local write, _, old = accessor(place, "", "= ..."), values.read(place)
  local ok = pcall(write, value)
  if ok then undo[#undo + 1] = function() write(old) end end
  return ok
end

---The file-level local that the place is, if it is one.
---@param place host.Place
---@return host.Variable?
function values.variable(place)
  local part = place.part
  return part.path == "" and part.key:find "^local " and place.outline.meanings[part.target.first] or nil
end

---Whether the place still holds the value that the file gave it, and so has served as a constant.
---@param place host.Place
function values.holds(place, value)
  local ok, current = values.read(place)
  return ok and same(current, value)
end

local function has_all(a, b)
  for key, value in next, b do
    if not same(rawget(a, key), value) then return false end
  end
  return true
end

local function fill(target, entries)
  for key in next, target do target[key] = nil end
  for key, value in next, entries do target[key] = value end
end

---For a local that holds a plain table of its own, still as a helper made it, such as a colour: changes its entries,
---so that whatever shares the table follows. `old` and `new` are what the two versions give.
---@param place host.Place
---@param undo function[]
---@return boolean ok
function values.refill(place, old, new, undo)
  local variable, _, current = values.variable(place), values.read(place)
  for _, value in ipairs { current or false, old or false, new or false } do
    if type(value) ~= "table" or getmetatable(value) then return false end
  end
  local is_own = variable and not variable.assigned and current ~= old and new ~= select(2, values.evaluate(place))
  if not (is_own and has_all(current, old) and has_all(old, current)) then return false end
  fill(current, new)
  undo[#undo + 1] = function() fill(current, old) end
  return true
end

---Whether a value worked out again can differ: it uses some name, and is no function or table of its own.
---@param part host.Part
function values.is_derived(outline, part)
  if not part.target or not part.range or part.is_table or part.functions[1] then return false end
  for i = part.range.first, part.range.last do
    if outline.meanings[i] ~= nil then return true end
  end
  return false
end

values.same = same

return values
