---@meta

---Saved games and settings. They need `tycho.config { id = "my-game" }` or `--save-dir`.
---@class tycho.storage
local storage = {}

---Keeps a value under a name, exactly: plain tables (cycles and sharing too), strings, numbers, booleans and math
---values. Anything else raises with its path. If the save fails in any way, the old one stays.
---```lua
---tycho.config { id = "manual" }
---tycho.storage.save("progress", { level = 3, at = vec2(4, 5) }) --> true
---```
---@param slot string|integer
---@param value any
---@return true? saved
---@return string? reason
function storage.save(slot, value) end

---The value saved under a name, or nil and the reason. For a damaged save it gives the last good one, and says so.
---```lua
---tycho.config { id = "manual" }
---tycho.storage.save("best", 120)
---tycho.storage.load("best") --> 120
---```
---@param slot string|integer
---@return any value
---@return string? problem
function storage.load(slot) end

---The names of the saves, in order.
---```lua
---tycho.config { id = "manual" }
---for _, slot in ipairs(tycho.storage.list()) do print(slot) end
---```
---@return string[] slots nil if the folder cannot be read
---@return string? reason
function storage.list() end

---Removes a save, and the last good copy of it.
---```lua
---tycho.config { id = "manual" }
---tycho.storage.save("old", 1)
---tycho.storage.delete("old") --> true
---```
---@param slot string|integer
---@return true? deleted
---@return string? reason
function storage.delete(slot) end
