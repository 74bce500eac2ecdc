---@meta

---@class tycho.gfx
local gfx = {}

---@class tycho.CameraOptions
---@field view? "top"|"side"|"perspective" `"top"` by default
---@field position? tycho.Point
---@field zoom? number
---@field facing? number
---@field pitch? number
---@field roll? number
---@field fov? number
---@field near? number
---@field far? number
---@field viewport? vec4|number[]

---A view of the world. From the top, north is up. From the side, z is up, and two numbers or a vec2 mean x and z.
---@class tycho.Camera
---@field view "top"|"side"|"perspective"
---@field position vec3 what lies in the middle of the view; in perspective, the eye
---@field zoom number pixels a metre from the top or side; 32 by default
---@field facing number the bearing that is up from the top, and ahead otherwise
---@field pitch number degrees up from level, in perspective
---@field roll number degrees that the right side is lowered, in perspective
---@field fov number degrees from the bottom of a perspective view to its top; 60 by default
---@field near number metres to the nearest thing seen in perspective; 0.1 by default
---@field far number metres to the farthest; 2000 by default
---@field viewport? vec4 x, y, width and height of the part of the screen to use; all of it by default
local Camera = {}

---Calls a function that draws in world coordinates.
---```lua
---local camera = tycho.gfx.camera({ zoom = 50 })
---function tycho.draw()
---  camera:draw(function() tycho.gfx.circle(vec2(2, 1), 0.5) end)
---end
---```
---@param fn function
---@param ... any passed to `fn`
function Camera:draw(fn, ...) end

---Where a point of the world lies on the screen; nil when it is behind a perspective camera.
---```lua
---tycho.gfx.camera({ zoom = 10 }):to_screen(vec2(1, 2)) --> vec2(490, 250)
---```
---@param point tycho.Point
---@return vec2
---@overload fun(self: tycho.Camera, x: number, y: number): vec2
function Camera:to_screen(point) end

---The point of the ground (z = 0) that a pixel shows, or nil when it shows the sky. From the side, the point of the
---upright plane through the origin.
---```lua
---tycho.gfx.camera({ zoom = 10 }):to_world(vec2(490, 250)) --> vec3(1, 2, 0)
---```
---@param pixel tycho.Point
---@return vec3
---@overload fun(self: tycho.Camera, x: number, y: number): vec3
function Camera:to_world(pixel) end

---The line of sight through a pixel, for `world:raycast`. From the top or side it starts `far / 2` metres back.
---```lua
---select(2, tycho.gfx.camera({ view = "perspective" }):ray(480, 270)) --> vec3(0, 1, 0)
---```
---@param pixel tycho.Point
---@return vec3 origin
---@return vec3 direction of length 1
---@overload fun(self: tycho.Camera, x: number, y: number): vec3, vec3
function Camera:ray(pixel) end

---Turns a perspective camera toward a point; from the top or side, moves the point to the middle of the view.
---```lua
---local camera = tycho.gfx.camera({ view = "perspective" })
---camera:look_at(vec3(5, 0, 0))
---camera.facing --> 90
---```
---@param point tycho.Point
function Camera:look_at(point) end

---Makes a camera. It needs no window.
---```lua
---tycho.gfx.camera({ view = "side", position = vec3(0, 0, 2), zoom = 40 }).zoom --> 40
---```
---@param options? tycho.CameraOptions
---@return tycho.Camera
function gfx.camera(options) end

---@class tycho.SolidOptions
---@field rotation? quat
---@field color? tycho.Color
---@field image? tycho.Image a texture
---@field lit? boolean false draws the plain colour

---@class tycho.MeshOptions: tycho.SolidOptions
---@field scale? vec3|number

---As for one mesh, but these may also be arrays with an element for each instance.
---@class tycho.InstancesOptions: tycho.MeshOptions
---@field rotation? quat|tycho.array
---@field scale? vec3|number|tycho.array
---@field color? tycho.Color|tycho.array

---A lit box from its centre and full size, inside `camera:draw`.
---```lua
---local camera = tycho.gfx.camera({ view = "perspective", position = vec3(0, -5, 1) })
---function tycho.draw() camera:draw(tycho.gfx.box, vec3(0, 0, 0.5), vec3(2, 1, 1)) end
---```
---@param center tycho.Point
---@param size vec3|number
---@param options? tycho.SolidOptions
function gfx.box(center, size, options) end

---A lit sphere, inside `camera:draw`.
---```lua
---local camera = tycho.gfx.camera({ view = "perspective", position = vec3(0, -5, 0) })
---function tycho.draw() camera:draw(tycho.gfx.sphere, vec3(), 1, { color = "#e04040" }) end
---```
---@param center tycho.Point
---@param radius number
---@param options? tycho.SolidOptions
function gfx.sphere(center, radius, options) end

---A lit, upright capsule, inside `camera:draw`.
---```lua
---local camera = tycho.gfx.camera({ view = "perspective", position = vec3(0, -5, 0) })
---function tycho.draw() camera:draw(tycho.gfx.capsule, vec3(), 0.4, 1.8) end
---```
---@param center tycho.Point
---@param radius number
---@param height number from tip to tip
---@param options? tycho.SolidOptions
function gfx.capsule(center, radius, height, options) end

---A lit, upright cylinder, inside `camera:draw`.
---```lua
---local camera = tycho.gfx.camera({ view = "perspective", position = vec3(0, -5, 0) })
---function tycho.draw() camera:draw(tycho.gfx.cylinder, vec3(), 0.5, 2) end
---```
---@param center tycho.Point
---@param radius number
---@param height number
---@param options? tycho.SolidOptions
function gfx.cylinder(center, radius, height, options) end

---A lit cone that points up, inside `camera:draw`.
---```lua
---local camera = tycho.gfx.camera({ view = "perspective", position = vec3(0, -5, 0) })
---function tycho.draw() camera:draw(tycho.gfx.cone, vec3(), 0.5, 2) end
---```
---@param center tycho.Point halfway up
---@param radius number
---@param height number
---@param options? tycho.SolidOptions
function gfx.cone(center, radius, height, options) end

---@class tycho.MeshData
---@field vertices tycho.Point[]|tycho.array
---@field indices? integer[] three for each triangle, from 1; without them, each three vertices are one
---@field normals? vec3[]|tycho.array without them, the faces are flat
---@field uvs? vec2[]|tycho.array where each vertex lies in the texture, from (0, 0) at its top left to (1, 1)
---@field colors? tycho.Color[]|tycho.array
---@field smooth? boolean work out normals that round off the edges

---Triangles, ready to draw.
---@class tycho.Mesh
---@field vertex_count integer
---@field triangle_count integer
local Mesh = {}

---Lets go of the mesh now, without waiting for the collector.
---```lua
---tycho.gfx.mesh({ vertices = { vec3.X, vec3.Y, vec3.Z } }):release()
---```
function Mesh:release() end

---Given a table, makes a mesh. Given a mesh, draws it inside `camera:draw`, at a point or under a matrix.
---```lua
---local sail = tycho.gfx.mesh({ vertices = { vec3(0, 0, 0), vec3(1, 0, 0), vec3(0, 0, 2) } })
---local camera = tycho.gfx.camera({ view = "perspective", position = vec3(0, -5, 1) })
---function tycho.draw() camera:draw(tycho.gfx.mesh, sail, vec3(1, 0, 0)) end
---```
---@param data tycho.MeshData
---@return tycho.Mesh
---@overload fun(mesh: tycho.Mesh, at?: tycho.Point|mat3x4|mat4, options?: tycho.MeshOptions)
function gfx.mesh(data) end

---Draws a mesh, or a solid 1 m across, at each element of an array, inside `camera:draw`.
---```lua
---local positions = tycho.array("vec3", { vec3(-1, 0, 0), vec3(1, 0, 0) })
---local camera = tycho.gfx.camera({ view = "perspective", position = vec3(0, -5, 1) })
---function tycho.draw() camera:draw(tycho.gfx.instances, "box", positions, { scale = 0.5 }) end
---```
---@param mesh tycho.Mesh|"box"|"sphere"|"cylinder"|"cone"
---@param positions tycho.array
---@param options? tycho.InstancesOptions
function gfx.instances(mesh, positions, options) end

---A square of evenly spaced lines about the origin: on the ground or, from the side, upright.
---```lua
---local camera = tycho.gfx.camera()
---function tycho.draw() camera:draw(tycho.gfx.grid, 10, 1) end
---```
---@param size? number from edge to edge; 20 by default
---@param step? number between lines; 1 by default
---@param options? tycho.LineOptions
function gfx.grid(size, step, options) end

---Arrows along x (red), y (green) and z (blue), from the origin, a point or a matrix.
---```lua
---local camera = tycho.gfx.camera({ view = "perspective", position = vec3(1, -4, 1) })
---function tycho.draw() camera:draw(tycho.gfx.axes, vec3(), 2) end
---```
---@param at? tycho.Point|mat3x4|mat4
---@param length? number 1 by default
---@overload fun(length: number)
function gfx.axes(at, length) end

---@class tycho.LightOptions
---@field direction? vec3 the way the light travels
---@field color? tycho.Color
---@field ambient? tycho.Color|number the light that reaches every face
---@field fog? tycho.Color what distant solids fade into
---@field fog_distance? number metres at which only fog is left; 0, the default, for no fog

---Sets the sun and the fog for solids drawn next. Keys left out keep their values.
---```lua
---function tycho.draw() tycho.gfx.light({ direction = vec3(1, 1, -2), ambient = 0.3 }) end
---```
---@param options tycho.LightOptions
function gfx.light(options) end
