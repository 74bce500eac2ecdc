---@meta

---In a mod, what the game has given to `tycho.mods.expose`.
---@type table<string, any>
game = {}
