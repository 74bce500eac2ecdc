-- Which mods can load, and in what order: each after those it needs, and otherwise by name.
local version = require "tycho.host.mods.version"

local order = {}

---@alias tycho.host.Mods table<string, tycho.host.Mod>
---@alias tycho.host.Refusals table<tycho.host.Mod, string>

---Of two with one name the higher version wins, and of equals the one found later.
---@param mods tycho.host.Mod[]
---@param refusals tycho.host.Refusals
---@return tycho.host.Mods
local function choose(mods, refusals)
  local chosen = {}
  for _, mod in ipairs(mods) do
    local rival = chosen[mod.name]
    if mod.manifest and (not rival or version.compare(mod.manifest.parsed, rival.manifest.parsed) >= 0) then
      chosen[mod.name] = mod
    end
  end
  for _, mod in ipairs(mods) do
    local winner = chosen[mod.name]
    if mod.manifest and winner ~= mod then
      refusals[mod] = ("version %s in '%s' is used instead of '%s'")
        :format(winner.manifest.version, winner.path, mod.path)
    end
  end
  return chosen
end

---@param cycle tycho.host.Mod[]
---@param refusals tycho.host.Refusals
local function refuse_cycle(cycle, refusals)
  for first, mod in ipairs(cycle) do
    local names = {}
    for step = 0, #cycle do names[#names + 1] = cycle[(first + step - 1) % #cycle + 1].name end
    refusals[mod] = refusals[mod] or ("its dependencies form a cycle: " .. table.concat(names, " -> "))
  end
end

---@param need tycho.host.Need
---@param other tycho.host.Mod?
---@param refusals tycho.host.Refusals
---@return string?
local function why_unmet(need, other, refusals)
  if not other then return ("it depends on '%s', which is missing"):format(need.name) end
  if not version.satisfies(other.manifest.parsed, need.range) then
    return ("it depends on '%s' %s, but that has version %s"):format(need.name, need.range, other.manifest.version)
  end
  return refusals[other] and ("it depends on '%s', which cannot load"):format(need.name)
end

---@param sorted tycho.host.Mod[]
---@param chosen tycho.host.Mods
---@param refusals tycho.host.Refusals
local function refuse_unmet(sorted, chosen, refusals)
  local path, place = {}, {}
  local function visit(mod)
    if place[mod] == nil then
      path[#path + 1] = mod
      place[mod] = #path
      for _, need in ipairs(mod.manifest.depends) do
        if chosen[need.name] then visit(chosen[need.name]) end
        refusals[mod] = refusals[mod] or why_unmet(need, chosen[need.name], refusals)
      end
      path[#path], place[mod] = nil, false
    elseif place[mod] then
      refuse_cycle(table.move(path, place[mod], #path, 1, {}), refusals)
    end
  end
  for _, mod in ipairs(sorted) do visit(mod) end
end

---The mods that it builds on, by name. An optional one counts only if it can load and its version will do.
---@param mod tycho.host.Mod
---@param chosen tycho.host.Mods
---@param refusals tycho.host.Refusals
---@return tycho.host.Mods
local function find_bases(mod, chosen, refusals)
  local bases = {}
  for _, needs in ipairs { mod.manifest.depends, mod.manifest.optional } do
    for _, need in ipairs(needs) do
      local other = chosen[need.name]
      if other ~= mod and not why_unmet(need, other, refusals) then bases[need.name] = other end
    end
  end
  return bases
end

---@param from tycho.host.Mod
---@param to tycho.host.Mod
---@param seen table<tycho.host.Mod, boolean>
local function reaches(from, to, seen)
  if from == to then return true end
  if seen[from] then return false end
  seen[from] = true
  for _, base in pairs(from.bases) do
    if reaches(base, to, seen) then return true end
  end
  return false
end

---@param mod tycho.host.Mod
---@param placed table<tycho.host.Mod, boolean>
---@param breaks_cycles boolean whether it may go before optional mods that wait for it in turn
local function is_ready(mod, placed, breaks_cycles)
  for _, need in ipairs(mod.manifest.depends) do
    if not placed[mod.bases[need.name]] then return false end
  end
  for _, base in pairs(mod.bases) do
    if not placed[base] and not (breaks_cycles and reaches(base, mod, setmetatable({}, { __index = placed }))) then
      return false
    end
  end
  return true
end

---@param waiting tycho.host.Mod[]
---@param placed table<tycho.host.Mod, boolean>
---@return tycho.host.Mod?
local function take_next(waiting, placed)
  for _, breaks_cycles in ipairs { false, true } do
    for i, mod in ipairs(waiting) do
      if is_ready(mod, placed, breaks_cycles) then return table.remove(waiting, i) end
    end
  end
end

---Also sets the `bases` of each.
---@param mods tycho.host.Mod[] as they were found
---@return tycho.host.Mod[] ordered all of them; those that cannot load come last
---@return tycho.host.Refusals refusals
function order.plan(mods)
  local refusals, sorted, usable = {}, table.move(mods, 1, #mods, 1, {}), {}
  local chosen = choose(mods, refusals)
  table.sort(sorted, function(a, b) return a.name < b.name end)
  for _, mod in ipairs(sorted) do usable[#usable + 1] = chosen[mod.name] == mod and mod or nil end
  refuse_unmet(usable, chosen, refusals)

  local waiting, placed, ordered = {}, {}, {}
  for _, mod in ipairs(sorted) do
    mod.bases = mod.manifest and find_bases(mod, chosen, refusals) or {}
    if mod.manifest and not refusals[mod] then waiting[#waiting + 1] = mod end
  end
  for mod in function() return take_next(waiting, placed) end do
    ordered[#ordered + 1], placed[mod] = mod, true
  end
  for _, mod in ipairs(sorted) do ordered[#ordered + 1] = not placed[mod] and mod or nil end
  return ordered, refusals
end

return order
