-- Checks what a mod.lua has returned. That is the mod's word, so nothing about it is assumed.
local tycho = require "tycho"
local version = require "tycho.host.mods.version"

local manifest = {}

---@class tycho.host.Need
---@field name string
---@field range string

---@class tycho.host.Manifest
---@field name string
---@field version string
---@field parsed tycho.host.Version
---@field depends tycho.host.Need[] by name
---@field optional tycho.host.Need[]
---@field title string?
---@field description string?
---@field author string?

local LONGEST_NAME, LONGEST_RANGE, LONGEST_TEXT, MOST_NEEDS = 64, 200, 10000, 1000
local KEYS = { name = true, version = true, depends = true, optional = true }
local TEXTS = { "title", "description", "author", "license", "url" }
for _, key in ipairs(TEXTS) do KEYS[key] = true end

---@return string
local function show(value)
  if type(value) == "string" then return ("%q"):format(value:sub(1, LONGEST_NAME)) end
  return (type(value) == "table" or type(value) == "function") and "a " .. type(value) or tostring(value)
end

---@param format string
local function refuse(format, ...) error(format:format(...), 0) end

---It also names a folder, that of the mod's storage.
---@param what string
local function check_name(name, what)
  if type(name) == "string" and #name <= LONGEST_NAME and name:find "^[%w_\128-\255][%w_.\128-\255-]*$" then
    return name
  end
  refuse("%s must be up to %d letters, digits, '_', '-' and '.', not %s", what, LONGEST_NAME, show(name))
end

---Either `"base >= 1.2"` in a list, or `base = ">= 1.2"`.
---@param field string
---@return tycho.host.Need
local function read_need(key, value, field)
  if type(value) ~= "string" or #value > LONGEST_RANGE then
    refuse("each entry of %s must be a text such as \"base >= 1.2\", not %s", field, show(value))
  end
  local name, range = key, value
  if math.type(key) == "integer" then name, range = value:match "^%s*([^%s<>=~^]*)%s*(.*)$" end
  check_name(name, "a name in " .. field)
  if version.satisfies({}, range) == nil then
    refuse("%s is no range of versions for '%s'; write one such as \">=1.2 <2\"", show(range), name)
  end
  return { name = name, range = range }
end

---@param field string
---@return tycho.host.Need[]
local function read_needs(entries, field)
  local needs = {}
  if entries ~= nil and type(entries) ~= "table" then refuse("%s must be a table, not %s", field, show(entries)) end
  for key, value in pairs(entries or {}) do
    if #needs == MOST_NEEDS then refuse("%s has more than %d entries", field, MOST_NEEDS) end
    needs[#needs + 1] = read_need(key, value, field)
  end
  table.sort(needs, function(a, b) return a.name < b.name end)
  return needs
end

---@return tycho.host.Manifest
local function read(given)
  if type(given) ~= "table" then
    refuse("it must return a table such as {name = \"lasers\", version = \"1.0\"}, not %s", show(given))
  end
  for key in pairs(given) do
    if not KEYS[key] then
      refuse("%s", select(2, pcall(tycho.check.key, "key", key, KEYS)):match "unknown key.*":sub(1, LONGEST_RANGE))
    end
  end
  local text = type(given.version) == "number" and tostring(given.version) or given.version or "0"
  local result = { name = check_name(given.name, "name"), version = text }
  result.parsed = type(text) == "string" and #text <= LONGEST_NAME and version.parse(text)
    or refuse("version must be a text such as \"1.2.0\", not %s", show(text))
  result.depends, result.optional = read_needs(given.depends, "depends"), read_needs(given.optional, "optional")
  for _, key in ipairs(TEXTS) do
    if given[key] ~= nil and type(given[key]) ~= "string" then refuse("%s must be a text", key) end
    result[key] = given[key] and given[key]:sub(1, LONGEST_TEXT)
  end
  return result
end

---@return tycho.host.Manifest? manifest
---@return string? problem
function manifest.check(given)
  local ok, result = pcall(read, given)
  if ok then return result end
  return nil, tostring(result)
end

return manifest
