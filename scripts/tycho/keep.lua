local tycho = require "tycho"
local kept = require "tycho.internal.kept"

---A table that outlives the restarts that edits cause. The first call for a name gives `init`, or what `init`
---returns; later ones give the same table, with any fields that are new in `init`.
---```lua
---local progress = tycho.keep("progress", { level = 1 })
---progress.level = 4
---tycho.keep("progress", { level = 1 }).level --> 4
---```
---@generic T: table
---@param name string
---@param init? T|fun(): T
---@return T
function tycho.keep(name, init)
  tycho.check.type("tycho.keep", 1, name, "string")
  tycho.check.type("tycho.keep", 2, init, "table, function or nil")
  if not kept.tables[name] then
    if type(init) == "function" then init = tycho.check.type("tycho.keep", "result of init", init(), "table") end
    kept.tables[name], kept.fields[name] = init or {}, {}
  end
  local result, seen = kept.tables[name], kept.fields[name]
  for key, value in next, type(init) == "table" and init or {} do
    if not seen[key] and rawget(result, key) == nil then rawset(result, key, value) end
    seen[key] = true
  end
  if kept.on_use then kept.on_use() end
  return result
end

return tycho.keep
