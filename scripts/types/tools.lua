---@meta

---@class tycho.InspectOptions
---@field color? boolean paint it for a terminal
---@field width? number of a line; 80 by default
---@field depth? number how many tables deep to go; 6 by default
---@field items? number how many to show of each table; 100 by default, and ten times that in all

---A value as the prompt prints it: tables in order, matrices as grids, and 12 digits with no rounding noise.
---```lua
---tycho.inspect({ 1, 2, at = vec2(0.1 + 0.2, 1e-17) }) --> "{ 1, 2, at = vec2(0.3, 0) }"
---```
---@param value any
---@param options? tycho.InspectOptions
---@return string
function tycho.inspect(value, options) end

---Prints the signature, the description and an example of a function, a module or a value, given as itself or by name.
---Any other word is searched for. With nothing, it lists all of Tycho.
---```lua
---tycho.help(vec3.cross)
---tycho.help("camera:ray")
---```
---@param subject? any
function tycho.help(subject) end

---@class tycho.PictureOptions
---@field save? string writes a PNG to this path, and opens no window
---@field size? vec2|ivec2 of the PNG; 960 by 540 by default

---@class tycho.ShowOptions: tycho.PictureOptions
---@field facing? number where the camera looks at first
---@field pitch? number

---Draws vectors, rotations, matrices, lists of points, nodes, bodies and worlds in a window, with an orbiting camera.
---A table's keys name what it holds, and a function is asked again in each frame. With nothing, it closes the view.
---```lua
---local v, turn = vec3(1, 2, 3), quat.axis_angle(vec3.Z, 90)
---tycho.show { v = v, turn = turn, turned = turn * v }
---```
---@param ... any and last, if wanted, the path of a PNG or ShowOptions
function tycho.show(...) end

---@class tycho.PlotOptions: tycho.PictureOptions
---@field from? number the least x; 0 by default, or 1 for a list
---@field to? number the greatest x; 1 by default, or a list's length
---@field low? number the least y that shows
---@field high? number the greatest y that shows

---Graphs functions, easings by name, and lists or arrays, in a window. Vectors give a curve for each component, and a
---table's keys name its curves. With nothing, it closes the view.
---```lua
---tycho.plot("bounce_out", tycho.ease.back_in_out)
---tycho.plot(tycho.angle.sin, tycho.angle.cos, 0, 360)
---```
---@param ... any and last, if wanted, `from, to`, then the path of a PNG or PlotOptions
function tycho.plot(...) end

---What a line at the prompt has besides the globals. It also sees each field of `tycho` by its bare name, and `wait`,
---`wait_until` and `tween` from `tycho.task`.
---@class tycho.prompt
---@field _ any the last result
---@field pause fun() stops the game's ticks
---@field resume fun() lets the game go on, after `pause` or an error
---@field step fun(count?: integer) pauses the game, and runs one tick or that many
---@field restart fun() starts the game again from its files
---@field overlay fun() shows or hides the timings and the bodies' shapes
---@field exit fun(status?: integer) ends the program, as `quit` does
