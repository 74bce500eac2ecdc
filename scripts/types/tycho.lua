---@meta tycho

---The runtime. The program sets it as a global, and `require "tycho"` gives it anywhere. Modules load on first use.
---@class tycho
---@field vec2 vec2
---@field vec3 vec3
---@field vec4 vec4
---@field ivec2 ivec2
---@field ivec3 ivec3
---@field quat quat
---@field mat3 mat3
---@field mat3x4 mat3x4
---@field mat4 mat4
---@field version string such as `"0.1.0"`
---@field aim tycho.aim
---@field angle tycho.angle
---@field audio tycho.audio
---@field bounce tycho.bounce
---@field check tycho.check
---@field compass tycho.compass
---@field ease tycho.ease
---@field files tycho.files
---@field geom tycho.geom
---@field gfx tycho.gfx
---@field input tycho.input
---@field level tycho.level
---@field listener tycho.listener
---@field menu tycho.menu
---@field model tycho.model
---@field mods tycho.mods
---@field physics tycho.physics
---@field scene tycho.scene
---@field speech tycho.speech
---@field storage tycho.storage
---@field task tycho.task
---@field time tycho.time
---@field turn tycho.turn
---@field y_up tycho.y_up
tycho = {}

---Yours to define: called once, after the main file and the mods have run.
---```lua
---function tycho.load() print("ready") end
---```
function tycho.load() end

---Yours to define: called once a tick, after input and tasks and before physics.
---```lua
---local x = 0
---function tycho.update(dt) x = x + 3 * dt end
---tycho.step()
---x --> 0.05
---```
---@param dt number seconds; always 1 / rate
function tycho.update(dt) end

---Yours to define: called once for each displayed frame.
---```lua
---function tycho.draw() tycho.gfx.circle(100, 100, 20) end
---```
---@param alpha number the part of a tick that has passed since the last one, from 0 to 1
function tycho.draw(alpha) end

---A game's settings.
---@class tycho.Config
---@field id? string names the game's folder of saves
---@field title? string the window's title
---@field width? integer pixels; 960 by default
---@field height? integer pixels; 540 by default
---@field rate? number ticks a second; 60 by default
---@field scaling? "resize"|"fit"|"pixel" a resized window shows more, scales the picture, or scales it by whole numbers
---@field resizable? boolean true by default
---@field fullscreen? boolean false by default
---@field vsync? boolean true by default

---Changes the settings that are given, and returns a copy of them all.
---```lua
---tycho.config { title = "Moon lander", width = 800 }
---tycho.config().width --> 800
---```
---@param changes? tycho.Config
---@return tycho.Config
function tycho.config(changes) end

---Ends the program after this tick.
---```lua
---tycho.on("key", function(key)
---  if key == "escape" then tycho.quit() end
---end)
---```
---@param status? integer the exit status, 0 by default
function tycho.quit(status) end

---Runs one tick: input, tasks, `update`, physics and sound. The program calls it for you; tests and stock Lua call it
---themselves.
---```lua
---local before = tycho.time.tick
---tycho.step()
---tycho.time.tick - before --> 1
---```
function tycho.step() end

---The game's clock.
---```lua
---tycho.time.scale = 0.5
---tycho.time.dt * 60 --> 1
---```
---@class tycho.time
---@field tick integer ticks so far; 1 in the first update
---@field now number seconds of game time
---@field dt number seconds a tick
---@field scale number changes how often ticks come, never `dt`; 0 pauses

---Calls a function at each event of that name. Built in are `update`, `draw`, `key`, `text`, `resize`, `reload`, `quit`
---and the world's events; any other name is yours.
---```lua
---local score = 0
---tycho.on("coin", function(worth) score = score + worth end)
---tycho.emit("coin", 5)
---score --> 5
---```
---@param name string
---@param fn function
---@return tycho.Handler
function tycho.on(name, fn) end

---Calls an event's handlers now, in the order that they came.
---```lua
---tycho.on("door", print)
---tycho.emit("door", "opened")
---```
---@param name string
---@param ... any
function tycho.emit(name, ...) end

---Passes a value through an event's handlers. Each may return another; nil keeps it.
---```lua
---tycho.on("damage", function(amount, kind)
---  if kind == "fire" then return amount * 2 end
---end)
---tycho.filter("damage", 10, "fire") --> 20
---```
---@generic T
---@param name string
---@param value T
---@param ... any
---@return T
function tycho.filter(name, value, ...) end

---The owner of whatever is made now.
---```lua
---local level = tycho.owner():child("level 1")
---level:run(tycho.owner).name --> "level 1"
---```
---@return tycho.Owner
function tycho.owner() end

---Holds handlers, tasks, bodies, voices and pictures, so that they can all be released at once.
---@class tycho.Owner
---@field name string
---@field dropped boolean
local Owner = {}

---A new owner, which is dropped when this one is.
---```lua
---tycho.owner():child("menu").name --> "menu"
---```
---@param name? string
---@return tycho.Owner
function Owner:child(name) end

---Releases all that it and its children hold.
---```lua
---local level = tycho.owner():child()
---level:run(tycho.on, "hit", error)
---level:drop()
---tycho.emit("hit")
---level.dropped --> true
---```
function Owner:drop() end

---Calls a function with this as the owner of what it makes, and returns its results.
---```lua
---local level = tycho.owner():child()
---level:run(function() tycho.on("hit", print) end)
---```
---@param fn function
---@param ... any
---@return any ...
function Owner:run(fn, ...) end

---Becomes the current owner. It returns the one before, which closing makes current again.
---```lua
---local _ <close> = tycho.owner():child("level"):enter()
---tycho.owner().name --> "level"
---```
---@return tycho.Owner
function Owner:enter() end

---Like Lua's `type`, but it names Tycho's values.
---```lua
---tycho.type(vec3()) --> "vec3"
---tycho.type(1) --> "number"
---```
---@param value any
---@return string
function tycho.type(value) end

return tycho
