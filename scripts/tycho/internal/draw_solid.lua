-- Draws a body's shape in three dimensions.
local tycho = require "tycho"

local gfx = tycho.gfx

---By a body's triangles. A mesh goes with the owner that first drew it, and is then made again.
---@type table<table, {mesh: any, owner: tycho.Owner}>
local meshes = setmetatable({}, { __mode = "k" })

---@param body any
---@param at vec3
---@param options table?
return function(body, at, options)
  local shape = body.shape
  if shape == "sphere" then return gfx.sphere(at, body.sphere, options) end
  if shape == "box" then return gfx.box(at, body.box, options) end
  if shape == "capsule" then return gfx.capsule(at, body.capsule[1], body.capsule[2], options) end
  local triangles = body:triangles()
  if not meshes[triangles] or meshes[triangles].owner.dropped then
    meshes[triangles] = { mesh = gfx.mesh(triangles), owner = tycho.owner() }
  end
  gfx.mesh(meshes[triangles].mesh, at, options)
end
