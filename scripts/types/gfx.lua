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

tycho.gfx = gfx
return gfx
