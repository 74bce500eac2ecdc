---@meta

---@class tycho.gfx
local gfx = {}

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
