---@meta

---The game's own files, alike in a folder, a zip and a packed game. Paths start at the game's folder, and
---cannot leave it.
---```lua
---for _, name in ipairs(tycho.files.list()) do print(name) end
---```
---@class tycho.files
tycho.files = {}

---A file's exact bytes. Raises if it cannot be read.
---```lua
---if tycho.files.exists("terrain.bin") then print(#tycho.files.read("terrain.bin")) end
---```
---@param path string
---@return string
function tycho.files.read(path) end

---A text file, without any byte-order mark and with "\n" ending its lines, however it was saved.
---```lua
---if tycho.files.exists("credits.txt") then print(tycho.files.read_text("credits.txt")) end
---```
---@param path string
---@return string
function tycho.files.read_text(path) end

---The names in a folder, sorted by their bytes.
---```lua
---type(tycho.files.list()) --> table
---```
---@param folder? string the game's own by default
---@return string[]
function tycho.files.list(folder) end

---Whether there is a file or folder of exactly this name.
---```lua
---tycho.files.exists("no/such/file.png") --> false
---```
---@param path string
---@return boolean
function tycho.files.exists(path) end

---Whether the path names a folder.
---```lua
---tycho.files.is_folder(".") --> true
---```
---@param path string
---@return boolean
function tycho.files.is_folder(path) end
