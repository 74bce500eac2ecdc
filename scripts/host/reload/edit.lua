-- Applies a saved edit to the running game, or finds that it needs a restart. The file never runs again:
-- its two versions are compared part by part, and only what differs is touched.
local code = require "tycho.host.code"
local functions = require "tycho.host.reload.functions"
local parts_of = require "tycho.host.reload.parts"
local sources = require "tycho.host.sources"
local values = require "tycho.host.reload.values"

local edit = {}

local MOST_WARNINGS = 3

local function stop(outcome, message) error({ outcome = outcome, message = message }) end

local function restart(place, what) stop("restart", ("%s:%d: %s"):format(place.source.path, place.part.line, what)) end

-- A variable is the same one if as many of its name come before it.
local function inherit_variables(old, new)
  local queues = {}
  for _, variable in ipairs(old.variables) do
    queues[variable.name] = queues[variable.name] or {}
    table.insert(queues[variable.name], variable)
  end
  for _, variable in ipairs(new.variables) do
    local earlier = table.remove(queues[variable.name] or {}, 1)
    variable.cell = earlier and earlier.cell or code.new_cell()
  end
end

---Sorts the parts into those kept, those changed or added (in `steps`), and those removed.
local function compare(source, outline)
  local olds, news = parts_of(source.outline), parts_of(outline)
  local plan = { kept = {}, steps = {}, removed = {}, parts = news }
  local last_action = 0
  for _, part in ipairs(news) do
    local old, place = olds.by_key[part.key], { source = source, outline = outline, part = part }
    if old and old.shape == part.shape then
      table.insert(plan.kept, { old = old, new = part })
      if not part.target and old.range.first < last_action then restart(place, "a statement has moved") end
      if not part.target then last_action = old.range.first end
    elseif not part.target then
      restart(place, "this statement is new or changed")
    else
      place.old = old and { source = source, outline = source.outline, part = old }
      plan.steps[part] = place
    end
  end
  for i = #olds, 1, -1 do
    local place = { source = source, outline = source.outline, part = olds[i] }
    if not news.by_key[olds[i].key] then table.insert(plan.removed, place) end
  end
  return plan
end

local function old_value(place)
  local outcome, value = values.evaluate(place)
  return { value = value, known = outcome == "ok" }
end

-- Constants worked out from others, in any file, follow them. Those that the game has set since do not.
local function derived_places(source, outline, plan)
  local places = {}
  for _, other in ipairs(sources.files) do
    local its_outline = other == source and outline or other.outline
    for _, part in ipairs(other == source and plan.parts or its_outline and parts_of(its_outline) or {}) do
      local place = plan.steps[part]
      if not place and values.is_derived(its_outline, part) and not part.shape:find "^require " then
        place = { source = other, outline = its_outline, part = part, is_derived = true }
      end
      places[#places + 1] = place
    end
  end
  return places
end

local function follow(place, undo)
  local variable = values.variable(place)
  if not place.before.known or variable and variable.assigned then return end
  local outcome, value = values.evaluate(place)
  if outcome == "ok" and not values.same(value, place.before.value) and values.holds(place, place.before.value) then
    values.write(place, value, undo)
  end
end

local function is_constant(place)
  local variable = values.variable(place.old)
  if not place.before.known then return false end
  if variable and not variable.assigned then return type(place.before.value) ~= "table" end
  return values.holds(place.old, place.before.value)
end

local function apply(place, undo)
  local outcome, value = values.evaluate(place)
  if outcome == "failed" then stop("failed", tostring(value)) end
  if outcome == "impure" then restart(place, "this is neither a function nor a constant") end
  if place.old and not place.part.is_table and values.refill(place, place.before.value, value, undo) then return end
  local is_free = not place.old and (place.part.shape == "<function>" or values.holds(place, nil))
  if not (is_free or place.old and is_constant(place) or values.holds(place, value)) then
    restart(place, "this is the start of a value that the game has changed")
  end
  if not values.write(place, value, undo) then restart(place, "this cannot be set in the running game") end
end

-- Only an entry of a table may go, and only one that served as a constant.
local function remove(place, undo)
  local is_entry = place.part.target and place.part.path ~= "" and not place.part.functions[1]
  local before = is_entry and old_value(place)
  if not (before and before.known and values.holds(place, before.value) and values.write(place, nil, undo)) then
    restart(place, "what was here is gone")
  end
end

local function changes_a_constant(plan)
  for _, place in pairs(plan.steps) do
    if place.old then return true end
  end
  return plan.removed[1] ~= nil
end

-- Values are worked out before functions are swapped, so helpers can serve only if none of those was edited.
local function allow_helpers(source, outline, plan)
  for _, parts in ipairs(plan.kept) do
    for i, fn in ipairs(parts.old.functions) do
      if code.plain(source.outline, fn) ~= code.plain(outline, parts.new.functions[i]) then return end
    end
  end
  for _, place in pairs(plan.steps) do
    place.may_use_helpers = true
    if place.old then place.old.may_use_helpers = true end
  end
end

local function update_values(source, outline, plan, undo)
  local places = {}
  for _, part in ipairs(plan.parts) do places[#places + 1] = plan.steps[part] end
  if changes_a_constant(plan) then places = derived_places(source, outline, plan) end
  for _, place in ipairs(places) do
    if place.old or place.is_derived then place.before = old_value(place.old or place) end
  end
  for _, place in ipairs(plan.removed) do remove(place, undo) end
  for _, place in ipairs(places) do (place.is_derived and follow or apply)(place, undo) end
end

-- What the top level made from a constant is not made again, which may look as if the edit had not worked.
local function warn_of_old_uses(outline, plan, warnings)
  local changed = {}
  for _, place in pairs(plan.steps) do
    local variable = place.old and values.variable(place)
    if variable then changed[variable.name] = true end
  end
  for _, parts in ipairs(next(changed) and plan.kept or {}) do
    local part = parts.new
    for name in part.shape:gmatch "%f[%w_][%a_][%w_]*" do
      if changed[name] and (not part.target or values.evaluate { outline = outline, part = part } == "impure") then
        warnings[("line %d used the old %s, and runs again only at a restart"):format(part.line, name)] = true
      end
    end
  end
end

local function swap(source, text, undo)
  local outline = source.outline and source.finished and sources.outline(source, text)
  if not outline then stop("restart", source.path .. " has changed") end
  inherit_variables(source.outline, outline)
  local plan, warnings = compare(source, outline), {}
  allow_helpers(source, outline, plan)
  update_values(source, outline, plan, undo)
  warn_of_old_uses(outline, plan, warnings)
  functions.swap(source, outline, plan.kept, warnings)
  source.outline, source.text = outline, text
  local lines = {}
  for warning in pairs(warnings) do lines[#lines + 1] = warning end
  table.sort(lines)
  return table.concat({ "reloaded " .. source.path, table.unpack(lines, 1, math.min(#lines, MOST_WARNINGS)) }, "\n  ")
end

---@param path string
---@param text string
---@return "same"|"swapped"|"restart"|"failed" outcome
---@return string? message
function edit.apply(path, text)
  local source, undo = sources.files[path], {}
  if text == source.text then return "same" end
  local compiled, message = load(text, source.name, "t")
  if not compiled then return "failed", message end
  local ok, result = pcall(swap, source, text, undo)
  if ok then return "swapped", result end
  for i = #undo, 1, -1 do undo[i]() end
  if type(result) == "table" then return result.outcome, result.message end
  return "restart", ("%s cannot be swapped in (%s)"):format(path, result)
end

return edit
