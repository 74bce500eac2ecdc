---@meta

---The keyboard, the mouse and gamepads. Input changes only between ticks, so read it in `update`.
---A `key` is a key's name, such as "a", "space", "mouse1" or "pad_a", or an action made by `bind`.
---```lua
---local position = vec2()
---function tycho.update(dt)
---  position = position + tycho.input.movement() * 5 * dt
---end
---```
---@class tycho.input
tycho.input = {}

---Whether the key is down.
---```lua
---tycho.input.simulate("down space")
---tycho.step()
---tycho.input.held("space") --> true
---```
---@param key string
---@return boolean
function tycho.input.held(key) end

---Whether the key went down in this tick.
---```lua
---tycho.input.simulate("down space")
---tycho.step()
---tycho.input.pressed("space") --> true
---tycho.step()
---tycho.input.pressed("space") --> false
---```
---@param key string
---@return boolean
function tycho.input.pressed(key) end

---Whether the key came up in this tick. An action is released with the last of its keys.
---```lua
---tycho.input.simulate("down space")
---tycho.input.simulate("up space")
---tycho.step()
---tycho.input.released("space") --> true
---```
---@param key string
---@return boolean
function tycho.input.released(key) end

---True when the key is pressed, and again and again while it is held, as for moving through a menu.
---```lua
---tycho.input.simulate("down down")
---tycho.step()
---tycho.input.repeating("down", 0.3, 0.05) --> true
---```
---@param key string
---@param delay? number seconds before the first repeat; 0.4 by default
---@param every? number seconds between repeats; 0.1 by default
---@return boolean
function tycho.input.repeating(key, delay, every) end

---Two keys that pull against each other, as -1, 0 or 1.
---```lua
---tycho.input.simulate("down left")
---tycho.step()
---tycho.input.axis("left", "right") --> -1
---```
---@param negative string
---@param positive string
---@return integer
function tycho.input.axis(negative, positive) end

---Names an action, which then works wherever a key does. Binding it again replaces its keys.
---```lua
---tycho.input.bind("jump", { "space", "pad_a" })
---tycho.input.pressed("jump") --> false
---```
---@param action string
---@param keys string[]
function tycho.input.bind(action, keys) end

---The keys that an action is bound to.
---```lua
---tycho.input.bind("jump", { "space", "pad_a" })
---table.concat(tycho.input.keys("jump"), " or ") --> space or pad_a
---```
---@param action string
---@return string[]
function tycho.input.keys(action) end

---What was typed in this tick, as UTF-8 in the player's own keyboard layout.
---```lua
---tycho.input.simulate("text é")
---tycho.step()
---tycho.input.text() --> é
---```
---@return string
function tycho.input.text() end

---The arrows, WASD, the left stick and the direction pad as one vector, never longer than 1. Up is +y.
---```lua
---tycho.input.simulate("down w")
---tycho.step()
---tycho.input.movement() --> vec2(0, 1)
---```
---@return vec2
function tycho.input.movement() end

---`movement` with height: Page Up, E or the right shoulder for +z, and Page Down, Q or the left for -z.
---```lua
---tycho.input.simulate("down pageup")
---tycho.step()
---tycho.input.movement_3d() --> vec3(0, 0, 1)
---```
---@return vec3
function tycho.input.movement_3d() end

---Where the pointer is on the screen, in pixels.
---```lua
---tycho.input.simulate("mouse 412 96")
---tycho.step()
---tycho.input.mouse() --> vec2(412, 96)
---```
---@return vec2
function tycho.input.mouse() end

---How far the mouse moved in this tick, in pixels, with y down.
---```lua
---tycho.input.simulate("motion 3 -2")
---tycho.step()
---tycho.input.mouse_delta() --> vec2(3, -2)
---```
---@return vec2
function tycho.input.mouse_delta() end

---Hides the pointer and holds it in the window, so that `mouse_delta` never meets an edge.
---```lua
---tycho.input.capture_mouse(true)
---```
---@param captured boolean
function tycho.input.capture_mouse(captured) end

---How many notches the wheel turned in this tick: away from the player, or with "x" to the right.
---```lua
---tycho.input.simulate("wheel 2")
---tycho.step()
---tycho.input.wheel() == 2 --> true
---```
---@param axis? "x"|"y"
---@return number
function tycho.input.wheel(axis) end

---A gamepad's stick: zero near the centre, never longer than 1, with up as +y.
---```lua
---tycho.input.simulate("stick right 1 0")
---tycho.step()
---tycho.input.stick("right") --> vec2(1, 0)
---```
---@param side? "left"|"right" "left" by default
---@return vec2
function tycho.input.stick(side) end

---How far a gamepad's trigger is pulled, from 0 to 1.
---```lua
---tycho.input.simulate("trigger right 0.5")
---tycho.step()
---tycho.input.trigger("right") --> 0.5
---```
---@param side? "left"|"right" "left" by default
---@return number
function tycho.input.trigger(side) end

---Queues an event for the next tick, written as in a replay but without the tick: for tests and demos.
---```lua
---tycho.input.simulate("down mouse1")
---tycho.step()
---tycho.input.held("mouse1") --> true
---```
---@param event string
function tycho.input.simulate(event) end
