---@meta

---Models from glTF and OBJ files.
---@class tycho.model
local model = {}

---Meshes with their colours and textures, the tree of nodes that they hang from, and clips that move it.
---@class tycho.Model
---@field skeleton tycho.Skeleton a bone for each node of the file
---@field clips table<integer|string, tycho.Clip> in the file's order, and by name
---@field min vec3 the lowest corner of a box round it at rest
---@field max vec3 the highest corner
---@field vertex_count integer
---@field triangle_count integer
local Model = {}

---All its triangles in its own space, as `gfx.mesh` and a body's `mesh` take them.
---```lua
---if tycho.files.exists("level.glb") then
---  tycho.world:add({ kind = "fixed", mesh = { tycho.model.load("level.glb"):triangles() } })
---end
---```
---@param pose? tycho.Pose
---@return tycho.array vertices
---@return integer[] indices three for each triangle, from 1
function Model:triangles(pose) end

---Lets go of its meshes and textures now, without waiting for the collector. Its skeleton and clips stay usable.
---```lua
---if tycho.files.exists("ship.glb") then tycho.model.load("ship.glb"):release() end
---```
function Model:release() end

---@class tycho.LoadModelOptions
---@field materials? boolean false reads no material files or textures, and leaves it white

---Reads a .gltf, .glb or .obj file of the game, and the files that it names. It is turned so that z is up.
---```lua
---if tycho.files.exists("ship.glb") then print(tycho.model.load("ship.glb").triangle_count) end
---```
---@param path string
---@param options? tycho.LoadModelOptions
---@return tycho.Model
function model.load(path, options) end

---@class tycho.ModelOptions: tycho.MeshOptions
---@field pose? tycho.Pose of the model's skeleton

---@class tycho.gfx
local gfx = {}

---Draws a model inside `camera:draw`, at a point or under a matrix. `color` tints it; `image` replaces its textures.
---```lua
---local ship = tycho.files.exists("ship.glb") and tycho.model.load("ship.glb")
---local camera = tycho.gfx.camera({ view = "perspective", position = vec3(0, -5, 1) })
---function tycho.draw()
---  if ship then camera:draw(tycho.gfx.model, ship, vec3(1, 0, 0), { scale = 2 }) end
---end
---```
---@param loaded tycho.Model
---@param at? tycho.Point|mat3x4|mat4
---@param options? tycho.ModelOptions
---@overload fun(loaded: tycho.Model, options: tycho.ModelOptions)
function gfx.model(loaded, at, options) end

return model
