---@meta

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
function tycho.keep(name, init) end
