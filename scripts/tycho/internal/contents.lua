-- What a table or an object holds, in an order for reading and in bounded time.
local contents = {}

local MOST_KEYS = 10000 -- that are looked at

---@class tycho.internal.Contents
---@field length integer of the list that comes first
---@field item fun(index: integer): any
---@field entries {key: any, value: any}[] the other keys
---@field partial? boolean there may be more keys

---@param value any
---@param name string
function contents.metafield(value, name)
  local metatable = getmetatable(value)
  return type(metatable) == "table" and rawget(metatable, name) or nil
end

local RANKS = { number = 1, string = 2, boolean = 3 }

local function by_key(a, b)
  local rank, other = RANKS[type(a.key)] or 4, RANKS[type(b.key)] or 4
  if rank ~= other then return rank < other end
  if rank <= 2 then return a.key < b.key end
  return a.place < b.place
end

---@param length integer keys from 1 to this are left out
local function gather(length, ...)
  local entries, seen = {}, 0
  for key, value in ... do
    seen = seen + 1
    if seen > MOST_KEYS then return entries, true end
    if math.type(key) ~= "integer" or key < 1 or key > length then
      entries[#entries + 1] = { key = key, value = value, place = seen }
    end
  end
  return entries, false
end

---How far a table runs without a hole. Only the start of a long one is searched.
---@param list table
local function list_length(list)
  for i = 1, MOST_KEYS do
    if rawget(list, i) == nil then return i - 1 end
  end
  return math.max(rawlen(list), MOST_KEYS)
end

---The fields of one of Tycho's objects. Those that it refuses, as a removed body does, are left out.
local function fields(object)
  local values = {}
  for name, member in pairs(contents.metafield(object, "__members") or {}) do
    local ok, value = pcall(function() return object[name] end)
    if ok and type(member) ~= "function" then values[name] = value end
  end
  return values
end

---@param value table|userdata
---@return tycho.internal.Contents
local function read(value)
  local found = { length = 0, entries = {}, item = function(index) return value[index] end }
  if type(value) == "userdata" and contents.metafield(value, "__len") and pcall(found.item, 1) then
    found.length = #value
  elseif contents.metafield(value, "__pairs") then
    found.entries, found.partial = gather(0, pairs(value --[[@as table]]))
  elseif type(value) == "table" then
    found.length = list_length(value)
    found.entries, found.partial = gather(found.length, next, value)
  else
    found.entries = gather(0, next, fields(value))
  end
  table.sort(found.entries, by_key)
  return found
end

---Nil when the value's own code raises.
---@param value table|userdata
---@return tycho.internal.Contents?
function contents.of(value)
  local ok, found = pcall(read, value)
  return ok and found or nil
end

return contents
