---@meta

---Drawing, from `tycho.draw`, a `draw` handler or `canvas:draw`. Wherever a point or a size is taken, give a
---vector or two numbers. The screen is in pixels from the top left, y down; inside `camera:draw` it is the world,
---in metres. Angles are degrees and turn +x toward +y.
---@class tycho.gfx
local gfx = {}

---`"#rgb"`, `"#rrggbb"`, `"#rrggbbaa"`, a vec3 or vec4, or a list `{r, g, b, a}`, with parts from 0 to 1.
---@alias tycho.Color string|vec3|vec4|number[]

---@alias tycho.Point vec2|vec3|ivec2|ivec3

---@class tycho.ShapeOptions
---@field outline? boolean draw the edge and not the inside
---@field color? tycho.Color for this shape alone
---@field width? number the line's width in pixels, for this shape alone

---@class tycho.RectOptions: tycho.ShapeOptions
---@field radius? number rounds the corners

---@class tycho.LineOptions
---@field color? tycho.Color
---@field width? number pixels

---@class tycho.ArrowOptions: tycho.LineOptions
---@field head? number the head's length in pixels

---@class tycho.TextOptions
---@field align? "left"|"center"|"right" about x or, with `wrap`, within that width from x
---@field valign? "top"|"middle"|"baseline"|"bottom" what lies at y; the top by default
---@field wrap? number the longest line, in pixels
---@field font? tycho.Font
---@field size? number pixels, in place of the font's own size
---@field line_height? number a multiple of the font's own
---@field color? tycho.Color

---@class tycho.ImageOptions
---@field filter? "linear"|"nearest" `"nearest"` keeps pixel art crisp
---@field frame_size? vec2|ivec2|number[]|number cuts a sheet into frames, counted from 1 along each row
---@field mipmaps? boolean smooths a picture that is drawn much smaller than it is

---@class tycho.CanvasOptions: tycho.ImageOptions
---@field antialias? boolean smooths the edges of 3D drawing

---@class tycho.SpriteOptions
---@field region? vec4|number[] x, y, width and height of the part to draw, in the image's pixels
---@field frame? integer which frame of a sheet
---@field origin? vec2|number[]|"center"|"bottom" the pixel of the part that lands on the point; the top left by default
---@field size? vec2|number[]|number width and height, or the width alone; metres inside a camera
---@field scale? vec2|number multiplies the size
---@field rotation? number degrees about the origin
---@field flip_x? boolean
---@field flip_y? boolean
---@field color? tycho.Color multiplies the picture

---As for one sprite, but these may also be arrays with an element for each sprite.
---@class tycho.SpritesOptions: tycho.SpriteOptions
---@field frame? integer|tycho.array
---@field size? vec2|number[]|number|tycho.array
---@field scale? vec2|number|tycho.array
---@field rotation? number|tycho.array
---@field color? tycho.Color|tycho.array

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

---Fills the screen, or the canvas being drawn to, with one colour. Each frame starts black; called outside
---drawing, this sets the colour that frames start with.
---```lua
---function tycho.draw() tycho.gfx.clear(0.1, 0.1, 0.2) end
---```
---@param r? number|tycho.Color
---@param g? number
---@param b? number
---@param a? number
function gfx.clear(r, g, b, a) end

---Sets the colour of what is drawn next, which also tints sprites. Each frame starts white.
---```lua
---function tycho.draw()
---  tycho.gfx.color(1, 0.5, 0)
---  tycho.gfx.color("#ff8000", 0.5) -- the same, half transparent
---end
---```
---@param r number
---@param g number
---@param b number
---@param a? number
---@overload fun(color: tycho.Color, alpha?: number)
function gfx.color(r, g, b, a) end

---Sets the width of lines and outlines in pixels, whatever a camera's zoom. Each frame starts with 1.
---```lua
---function tycho.draw() tycho.gfx.line_width(3) end
---```
---@param width number
function gfx.line_width(width) end

---A rectangle from a corner and a size.
---```lua
---function tycho.draw()
---  tycho.gfx.rect(10, 10, 200, 80)
---  tycho.gfx.rect(vec2(10, 100), vec2(200, 80), { outline = true, radius = 12 })
---end
---```
---@param x number
---@param y number
---@param width number
---@param height number
---@param options? tycho.RectOptions
---@overload fun(corner: tycho.Point, size: tycho.Point, options?: tycho.RectOptions)
---@overload fun(corner: tycho.Point, width: number, height: number, options?: tycho.RectOptions)
function gfx.rect(x, y, width, height, options) end

---A disc, or a ring when outlined.
---```lua
---function tycho.draw() tycho.gfx.circle(100, 100, 40, { color = "#4080ff" }) end
---```
---@param x number
---@param y number
---@param radius number
---@param options? tycho.ShapeOptions
---@overload fun(center: tycho.Point, radius: number, options?: tycho.ShapeOptions)
function gfx.circle(x, y, radius, options) end

---A slice of a disc between two angles, or only its curve when outlined.
---```lua
---function tycho.draw() tycho.gfx.arc(100, 100, 40, 0, 90, { outline = true }) end
---```
---@param x number
---@param y number
---@param radius number
---@param from number degrees from +x
---@param to number degrees; less than `from` goes the other way round
---@param options? tycho.ShapeOptions
---@overload fun(center: tycho.Point, radius: number, from: number, to: number, options?: tycho.ShapeOptions)
function gfx.arc(x, y, radius, from, to, options) end

---A line through two or more points, given one by one, as a list or as an array.
---```lua
---function tycho.draw()
---  tycho.gfx.line(10, 10, 200, 50)
---  tycho.gfx.line({ vec2(10, 60), vec2(100, 120), vec2(200, 60) }, { width = 4 })
---end
---```
---@param ... number|tycho.Point|number[]|tycho.Point[]|tycho.array|tycho.LineOptions
function gfx.line(...) end

---A shape with these corners, given as for `line`. It may be concave, and its edges may cross.
---```lua
---function tycho.draw() tycho.gfx.polygon({ vec2(10, 90), vec2(50, 10), vec2(90, 90), vec2(50, 60) }) end
---```
---@param ... number|tycho.Point|number[]|tycho.Point[]|tycho.array|tycho.ShapeOptions
function gfx.polygon(...) end

---A line with a head at its second point.
---```lua
---function tycho.draw() tycho.gfx.arrow(vec2(10, 10), vec2(100, 60), { width = 2 }) end
---```
---@param from tycho.Point
---@param to tycho.Point
---@param options? tycho.ArrowOptions
---@overload fun(x1: number, y1: number, x2: number, y2: number, options?: tycho.ArrowOptions)
function gfx.arrow(from, to, options) end

---Draws UTF-8 text. Inside a camera it stays upright and keeps its size in pixels.
---```lua
---function tycho.draw() tycho.gfx.text("Grüße, мир", 480, 20, { align = "center", size = 32 }) end
---```
---@param text string|number
---@param x number
---@param y number
---@param options? tycho.TextOptions
---@overload fun(text: string|number, at: tycho.Point, options?: tycho.TextOptions)
function gfx.text(text, x, y, options) end

---The width and height in pixels that `text` would cover, and the number of lines.
---```lua
---select(3, tycho.gfx.text_size("one\ntwo")) --> 2
---```
---@param text string|number
---@param options? tycho.TextOptions
---@return number width
---@return number height
---@return integer lines
function gfx.text_size(text, options) end

---A typeface at one size.
---@class tycho.Font
---@field size number pixels to the em
---@field line_height number pixels from one line to the next
local Font = {}

---Lets go of the font now, without waiting for the collector.
---```lua
---tycho.gfx.font(20):release()
---```
function Font:release() end

---Loads a TrueType or OpenType font or, with no path, gives the built-in one. While drawing, it also becomes the
---current font. Given a font, this makes it current. Each frame starts with the built-in font at 16 pixels.
---```lua
---local large = tycho.gfx.font(32)
---function tycho.draw()
---  tycho.gfx.font(large)
---  tycho.gfx.text("Game over", 20, 20)
---end
---```
---@param path? string
---@param size? number pixels; 16 by default
---@param options? { filter: "linear"|"nearest" } `"nearest"` draws hard pixels
---@return tycho.Font
---@overload fun(size: number, options?: { filter: "linear"|"nearest" }): tycho.Font
---@overload fun(font: tycho.Font): tycho.Font
function gfx.font(path, size, options) end

---A picture.
---@class tycho.Image
---@field width integer
---@field height integer
---@field size vec2
---@field frames integer how many frames the sheet has; 1 without `frame_size`
local Image = {}

---The colour of a pixel, counted from 0 at the top left.
---```lua
---select(4, tycho.gfx.image(2, 2):get_pixel(0, 0)) --> 0
---```
---@param x integer
---@param y integer
---@return number r
---@return number g
---@return number b
---@return number a
---@overload fun(self: tycho.Image, at: tycho.Point): number, number, number, number
function Image:get_pixel(x, y) end

---Changes a pixel. Other images loaded from the same file stay as they are.
---```lua
---local dot = tycho.gfx.image(1, 1)
---dot:set_pixel(0, 0, "#ff0000")
---```
---@param x integer
---@param y integer
---@param r number|tycho.Color
---@param g? number
---@param b? number
---@param a? number
function Image:set_pixel(x, y, r, g, b, a) end

---Writes the picture as a PNG, to a path on disk. Mods may not.
---```lua
---local path = os.tmpname()
---tycho.gfx.image(8, 8):save(path)
---os.remove(path)
---```
---@param path string
function Image:save(path) end

---Lets go of the picture now, without waiting for the collector.
---```lua
---tycho.gfx.image(64, 64):release()
---```
function Image:release() end

---Loads a PNG or JPEG from the game's files or, given a size, makes a transparent picture.
---```lua
---tycho.gfx.image(64, 16, { filter = "nearest", frame_size = 16 }).frames --> 4
---```
---@param path string
---@param options? tycho.ImageOptions
---@return tycho.Image
---@overload fun(width: integer, height: integer, options?: tycho.ImageOptions): tycho.Image
function gfx.image(path, options) end

---Draws a picture, or a part of one. Inside a camera it stays upright, and is as many pixels large as the
---picture unless it has a `size`. With a sheet, the first frame is the default.
---```lua
---local tile = tycho.gfx.image(1, 1)
---tile:set_pixel(0, 0, "#40c040")
---function tycho.draw() tycho.gfx.sprite(tile, 100, 100, { size = 50, origin = "center", rotation = 30 }) end
---```
---@param image tycho.Image
---@param x number
---@param y number
---@param options? tycho.SpriteOptions
---@overload fun(image: tycho.Image, at: tycho.Point, options?: tycho.SpriteOptions)
function gfx.sprite(image, x, y, options) end

---Draws a sprite at each element of a vec2 or vec3 array.
---```lua
---local spark = tycho.gfx.image(1, 1)
---spark:set_pixel(0, 0, "#ffffff")
---local positions = tycho.array("vec2", { vec2(10, 10), vec2(30, 20) })
---function tycho.draw() tycho.gfx.sprites(spark, positions, { size = 4 }) end
---```
---@param image tycho.Image
---@param positions tycho.array
---@param options? tycho.SpritesOptions
function gfx.sprites(image, positions, options) end

---Saves the transform, colour, line width, font, blend mode, clip, shader and light until the matching `pop`.
---```lua
---function tycho.draw()
---  tycho.gfx.push()
---  tycho.gfx.translate(100, 100)
---  tycho.gfx.rect(0, 0, 20, 20)
---  tycho.gfx.pop()
---end
---```
function gfx.push() end

---Returns to what the last `push` saved.
---```lua
---function tycho.draw()
---  tycho.gfx.push()
---  tycho.gfx.pop()
---end
---```
function gfx.pop() end

---Moves the origin.
---```lua
---function tycho.draw() tycho.gfx.translate(480, 270) end
---```
---@param x number
---@param y number
---@overload fun(offset: tycho.Point)
function gfx.translate(x, y) end

---Turns what is drawn next about the origin, by degrees from +x toward +y or by a quaternion.
---```lua
---function tycho.draw() tycho.gfx.rotate(45) end
---```
---@param rotation number|quat
function gfx.rotate(rotation) end

---Enlarges what is drawn next, lines and text included.
---```lua
---function tycho.draw() tycho.gfx.scale(2) end
---```
---@param x number|tycho.Point
---@param y? number
function gfx.scale(x, y) end

---Applies a matrix, such as a node's `world_matrix`, to what is drawn next.
---```lua
---function tycho.draw() tycho.gfx.transform(mat3x4.translation(vec3(10, 20, 0))) end
---```
---@param matrix mat3x4|mat3|mat4
function gfx.transform(matrix) end

---Sets how new colour meets what is there. Each frame starts with `"alpha"`.
---```lua
---function tycho.draw() tycho.gfx.blend("add") end
---```
---@param mode? "alpha"|"add"|"subtract"|"multiply"|"screen"|"erase"|"replace"
function gfx.blend(mode) end

---Keeps drawing within a rectangle, and within any clip from before the last `push`. With no arguments, lifts it.
---```lua
---function tycho.draw()
---  tycho.gfx.clip(10, 10, 50, 50)
---  tycho.gfx.circle(10, 10, 60)
---  tycho.gfx.clip()
---end
---```
---@param x? number
---@param y? number
---@param width? number
---@param height? number
---@overload fun(corner: tycho.Point, size: tycho.Point)
function gfx.clip(x, y, width, height) end

---A picture that can be drawn to, and keeps what was drawn.
---@class tycho.Canvas: tycho.Image
local Canvas = {}

---Calls a function with its drawing sent to the canvas, from the default colour and transform. Works outside
---`tycho.draw` too.
---```lua
---local canvas = tycho.gfx.canvas(8, 8)
---canvas:draw(function() tycho.gfx.clear(1, 0, 0) end)
---(canvas:get_pixel(4, 4)) --> 1
---```
---@param fn function
---@param ... any passed to `fn`
function Canvas:draw(fn, ...) end

---Makes a transparent canvas, by default as large as the screen.
---```lua
---tycho.gfx.canvas(320, 180, { filter = "nearest" }).width --> 320
---```
---@param width? integer
---@param height? integer
---@param options? tycho.CanvasOptions
---@return tycho.Canvas
---@overload fun(size: tycho.Point, options?: tycho.CanvasOptions): tycho.Canvas
function gfx.canvas(width, height, options) end

---GLSL that decides the colour of each pixel drawn.
---@class tycho.Shader
local Shader = {}

---Gives a uniform its value, for what is drawn from now on.
---```lua
---local fade = tycho.gfx.shader([[
---  uniform float amount;
---  vec4 effect(vec4 color, vec2 uv, vec2 pixel) { return vec4(color.rgb * amount, color.a); }
---]])
---fade:set("amount", 0.5)
---```
---@param name string
---@param value number|boolean|vec2|vec3|vec4|mat3|mat4|tycho.Image|string|table a list for an array
function Shader:set(name, value) end

---Calls a function with this shader in use.
---```lua
---local invert = tycho.gfx.shader("vec4 effect(vec4 c, vec2 uv, vec2 pixel) { return vec4(1 - c.rgb, c.a); }")
---function tycho.draw() invert:draw(tycho.gfx.circle, 50, 50, 20) end
---```
---@param fn function
---@param ... any passed to `fn`
function Shader:draw(fn, ...) end

---Lets go of the shader now, without waiting for the collector.
---```lua
---tycho.gfx.shader("vec4 effect(vec4 c, vec2 uv, vec2 pixel) { return c; }"):release()
---```
function Shader:release() end

---Compiles a shader from a game file or from GLSL that defines `vec4 effect(vec4 color, vec2 uv, vec2 pixel)`.
---Given a shader, this uses it; given nothing, it goes back to none.
---```lua
---local grey = tycho.gfx.shader("vec4 effect(vec4 c, vec2 uv, vec2 pixel) { return vec4(c.ggg, c.a); }")
---function tycho.draw()
---  tycho.gfx.shader(grey)
---  tycho.gfx.circle(50, 50, 20, { color = "#ff8000" })
---  tycho.gfx.shader()
---end
---```
---@param source? string|tycho.Shader
---@return tycho.Shader
function gfx.shader(source) end

---The size in pixels of the screen, or of the canvas being drawn to.
---```lua
---(tycho.gfx.size()) --> 960
---```
---@return integer width
---@return integer height
function gfx.size() end

---How many of the monitor's pixels one pixel of the screen covers: 2 on many high-DPI monitors.
---```lua
---tycho.gfx.pixel_scale() --> 1
---```
---@return number
function gfx.pixel_scale() end

---Tells whether the window fills the monitor, after changing that if asked.
---```lua
---tycho.gfx.fullscreen() --> false
---```
---@param on? boolean
---@return boolean
function gfx.fullscreen(on) end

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

tycho.gfx = gfx
return gfx
