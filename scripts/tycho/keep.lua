local tycho = require "tycho"
local kept = require "tycho.internal.kept"

return function(name, init)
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
