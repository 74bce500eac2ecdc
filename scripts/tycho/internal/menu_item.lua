-- One line of a menu: a button, a switch, a list of choices or a number.
local check = require("tycho").check

local menu_item = {}

local KEYS = { "label", "action", "value", "choices", "min", "max", "step", "disabled" }

---@param item tycho.MenuItem
---@return integer?
local function choice_index(item)
  for i, choice in ipairs(item.choices) do
    if choice == item.value then return i end
  end
end

---@param item tycho.MenuItem
local function check_value(item)
  if item.choices then
    if not check.type("menu.new", "choices", item.choices, "table")[1] then check.fail("menu.new: no choices") end
    if item.value == nil then item.value = item.choices[1] end
    if not choice_index(item) then check.refuse("menu.new", "value", item.value, "one of the choices") end
  elseif type(check.type("menu.new", "value", item.value, "boolean, number or nil")) == "number" then
    item.min = check.number("menu.new", "min", item.min or 0)
    item.max = check.number("menu.new", "max", item.max or 10, item.min)
    item.step = check.number("menu.new", "step", item.step or 1, 0)
    check.number("menu.new", "value", item.value)
  end
end

---A checked copy, in which `{ "Play", play }` has become `label` and `action`.
---@param given table
---@param number integer
---@return tycho.MenuItem
function menu_item.read(given, number)
  local item = {}
  for key, value in pairs(check.type("menu.new", "item " .. number, given, "table")) do
    item[key == 1 and "label" or key == 2 and "action" or key] = value
  end
  check.options("menu item", item, KEYS)
  check.type("menu.new", "label", item.label, "string")
  check.type("menu.new", "action", item.action, "function or nil")
  check_value(item)
  return item
end

---@param item tycho.MenuItem
---@return string?
function menu_item.value_text(item)
  if type(item.value) == "boolean" then return item.value and "on" or "off" end
  if type(item.value) == "number" then return ("%.10g"):format(item.value) end
  return item.value ~= nil and tostring(item.value) or nil
end

---The value one step on or back. Choices go round; numbers stop at their ends.
---@param item tycho.MenuItem
---@param direction integer 1 or -1
function menu_item.stepped(item, direction)
  if item.choices then return item.choices[((choice_index(item) or 1) + direction - 1) % #item.choices + 1] end
  if type(item.value) == "boolean" then return not item.value end
  local value = item.value + direction * item.step
  -- Rounded at the size of the step, so that 0.3 less three steps of 0.1 is 0.
  if math.type(value) == "float" then value = tonumber(("%.9f"):format(value)) + 0 end
  return math.max(item.min, math.min(item.max, value))
end

return menu_item
