-- Versions such as "1.2.3" or "2.0-beta.1", and ranges such as ">=1.2 <2", "^1.2", "~1.2", "1.x" or "1 || 2".
local version = {}

---@class tycho.host.Version
---@field [integer] integer as many of its three numbers as were written
---@field tag string? what follows the hyphen

---@param text string
---@return tycho.host.Version?
function version.parse(text)
  local numbers, rest = text:gsub("%+[%w.-]+$", ""):match "^[vV]?([%d.]+)(.*)$"
  local parsed = { tag = rest and rest:match "^%-([%w.-]+)$" }
  if not numbers or (rest ~= "" and not parsed.tag) then return nil end
  for number in (numbers .. "."):gmatch "(%d*)%." do
    if number == "" or #number > 15 or #parsed == 3 then return nil end
    parsed[#parsed + 1] = tonumber(number)
  end
  return parsed
end

---Padding makes "beta.10" follow "beta.9".
---@param tag string
local function sortable(tag)
  return (tag:gsub("%d+", function(digits) return ("0"):rep(20 - #digits) .. digits end))
end

---Below, at or above 0. A version with a tag comes before the same one without.
---@param a tycho.host.Version
---@param b tycho.host.Version
---@return integer
function version.compare(a, b)
  for i = 1, 3 do
    if (a[i] or 0) ~= (b[i] or 0) then return (a[i] or 0) - (b[i] or 0) end
  end
  if a.tag == b.tag then return 0 end
  if not a.tag or not b.tag then return a.tag and -1 or 1 end
  return sortable(a.tag) < sortable(b.tag) and -1 or 1
end

---@param candidate tycho.host.Version
---@param bound tycho.host.Version
---@param count integer how many numbers must be the same
local function at_least_within(candidate, bound, count)
  for i = 1, count do
    if (candidate[i] or 0) ~= bound[i] then return false end
  end
  return version.compare(candidate, bound) >= 0
end

---@type table<string, fun(candidate: tycho.host.Version, bound: tycho.host.Version): boolean>
local OPERATORS = {
  [">="] = function(candidate, bound) return version.compare(candidate, bound) >= 0 end,
  ["<"] = function(candidate, bound) return version.compare(candidate, bound) < 0 end,
  [">"] = function(candidate, bound) return version.compare(candidate, bound) > 0 end,
  ["<="] = function(candidate, bound) return version.compare(candidate, bound) <= 0 end,
  ["="] = function(candidate, bound) return at_least_within(candidate, bound, #bound) end,
  ["~"] = function(candidate, bound) return at_least_within(candidate, bound, math.min(#bound, 2)) end,
  ["^"] = function(candidate, bound)
    local count = 1
    while bound[count] == 0 and count < #bound do count = count + 1 end
    return at_least_within(candidate, bound, count)
  end,
}
OPERATORS[""], OPERATORS["=="] = OPERATORS["="], OPERATORS["="]

---Whether the version meets every condition; nil if one of them makes no sense.
---@param candidate tycho.host.Version
---@param conditions string
---@return boolean?
local function meets_all(candidate, conditions)
  local all = true
  for condition in conditions:gsub("([<>=~^])%s+", "%1"):gmatch "[^%s,]+" do
    if condition ~= "*" then
      local operator, text = condition:match "^([<>=~^]*)(.*)$"
      local test, bound = OPERATORS[operator], version.parse((text:gsub("%.[xX*]", "")))
      if not test or not bound then return nil end
      all = all and test(candidate, bound)
    end
  end
  return all
end

---Nil for a range that makes no sense.
---@param candidate tycho.host.Version
---@param range string
---@return boolean?
function version.satisfies(candidate, range)
  local any = false
  for conditions in (range .. "||"):gmatch "(.-)||" do
    local met = meets_all(candidate, conditions)
    if met == nil then return nil end
    any = any or met
  end
  return any
end

return version
