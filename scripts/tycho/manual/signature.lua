-- How names, calls and types are written for a reader.
local annotations = require "tycho.manual.annotations"

local signature = {}

---@param kind string
---@return string
function signature.type(kind) return (kind:gsub("tycho%.", "")) end

---"tycho.gfx" for a module, and "Camera" for a type of object.
---@param class tycho.manual.Class
---@return string
function signature.class(class) return class.name:match "^tycho%.(%u.*)" or class.name end

---@param fn tycho.manual.Function
---@param class? tycho.manual.Class one that inherits it
---@return string
function signature.name(fn, class)
  return signature.class(class or fn.class) .. (fn.is_method and ":" or ".") .. fn.name
end

---@param block tycho.manual.Block
---@return tycho.manual.Slot[] parameters without `self`
---@return tycho.manual.Slot[] results
function signature.slots(block)
  local parameters = annotations.slots(block.tags.param, annotations.named_slot)
  if parameters[1] and parameters[1].name == "self" then table.remove(parameters, 1) end
  return parameters, annotations.slots(block.tags["return"], annotations.result_slot)
end

---@param slots tycho.manual.Slot[]
local function listed(slots)
  local parts = {}
  for i, slot in ipairs(slots) do
    parts[i] = slot.name == "" and slot.type or ("%s%s: %s"):format(slot.name, slot.optional and "?" or "", slot.type)
  end
  return table.concat(parts, ", ")
end

---Replaces each generic by what it may be; that of `self`, by the class.
---@param text string
---@param block tycho.manual.Block
---@param class? tycho.manual.Class
local function without_generics(text, block, class)
  local own = (block.tags.param and block.tags.param[1] or ""):match "^self (%S+)"
  for _, tag in ipairs(block.tags.generic or {}) do
    local name, bound = tag:match "^(%w+)%s*:?%s*(%S*)"
    local meaning = name == own and class and class.name or bound ~= "" and bound or "any"
    text = text:gsub("%f[%w]" .. name .. "%f[%W]", meaning)
  end
  return text
end

---Each way to call it, a line each.
---@param name string
---@param block tycho.manual.Block
---@param class? tycho.manual.Class
---@return string[]
function signature.calls(name, block, class)
  local lines = {}
  if not block.tags.class then
    local parameters, results = signature.slots(block)
    lines[1] = ("(%s)%s"):format(listed(parameters), results[1] and " -> " .. listed(results) or "")
  end
  for _, overload in ipairs(block.tags.overload or {}) do
    local parameters, results = overload:match "^fun(%b()):?%s*(.*)"
    lines[#lines + 1] = parameters:gsub("^%(self:[^,)]*,? ?", "(") .. (results ~= "" and " -> " .. results or "")
  end
  for i, line in ipairs(lines) do lines[i] = name .. signature.type(without_generics(line, block, class)) end
  return lines
end

local SYMBOLS = { add = "+", sub = "-", mul = "*", div = "/", idiv = "//", mod = "%", concat = "..", len = "#" }

---The calls and operators of a class's values.
---@param class tycho.manual.Class
---@return string[]
function signature.uses(class)
  local name = signature.class(class)
  if class.alias then return { ("%s = %s"):format(name, signature.type(class.alias)) } end
  local lines = signature.calls(name, class.block)
  for _, tag in ipairs(class.block.tags.operator or {}) do
    local event, operand, result = tag:match "^(%a+)%(?(.-)%)?:%s*(%S+)$"
    local symbol = SYMBOLS[event] or "-"
    local use = operand == "" and symbol .. name or ("%s %s %s"):format(name, symbol, operand)
    lines[#lines + 1] = signature.type(use .. " -> " .. result)
  end
  return lines
end

---The parameters and results that have something said about them.
---@param block tycho.manual.Block
---@return {name: string, text: string}[]
function signature.notes(block)
  local notes = {}
  for _, slots in ipairs { signature.slots(block) } do
    for _, slot in ipairs(slots) do
      local name = slot.name ~= "" and slot.name or "result"
      if slot.text ~= "" then notes[#notes + 1] = { name = name, text = slot.text } end
    end
  end
  return notes
end

---@param text string
---@return string
function signature.first_sentence(text) return text:match "^(.-%.) [%u`]" or text end

return signature
