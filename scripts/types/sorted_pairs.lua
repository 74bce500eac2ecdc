---@meta

---As `pairs`, in an order that is the same in every run: booleans, numbers, strings, then bodies as they were made.
---Use it for a table keyed by bodies, so that replays hold.
---```lua
---for name, score in tycho.sorted_pairs { bo = 7, al = 9 } do print(name, score) end
---```
---@generic K, V
---@param map table<K, V>
---@param less? fun(a: K, b: K): boolean for another order, or other kinds of key
---@return fun(): K, V
function tycho.sorted_pairs(map, less) end
