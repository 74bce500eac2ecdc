local tycho = require "tycho"

local RANKS = { boolean = 1, number = 2, string = 3, body = 4 }

---@param a any
---@param b any
---@return boolean
local function comes_first(a, b)
  local first, second = RANKS[tycho.type(a)], RANKS[tycho.type(b)]
  if first ~= second then return first < second end
  if first == RANKS.boolean then return b and not a end
  return a < b
end

return function(map, less)
  tycho.check.type("tycho.sorted_pairs", 1, map, "table")
  tycho.check.type("tycho.sorted_pairs", 2, less, "function or nil")
  local keys, place = {}, 0
  for key in pairs(map) do
    if not less and not RANKS[tycho.type(key)] then
      tycho.check.refuse("tycho.sorted_pairs", "key", key, "boolean, number, string or body")
    end
    keys[#keys + 1] = key
  end
  table.sort(keys, less or comes_first)
  return function()
    repeat place = place + 1 until keys[place] == nil or map[keys[place]] ~= nil
    if keys[place] ~= nil then return keys[place], map[keys[place]] end
  end
end
