---@meta

---The value a fraction of the way to another: exactly `from` at 0 and `to` at 1, and on along the line outside them.
---Rotations go the short way.
---```lua
---tycho.lerp(10, 20, 0.25) --> 12.5
---```
---@generic T: number|vec2|vec3|vec4|quat
---@param from T
---@param to T
---@param t number
---@return T
---@overload fun(from: number, to: number, t: number): number
function tycho.lerp(from, to, t) end

---Closes in on a target smoothly, and alike at any frame rate. The gap shrinks to 1/e in `1 / rate` seconds.
---```lua
---tycho.damp(0, 10, math.log(2), 1) --> 5
---```
---@generic T: number|vec2|vec3|vec4|quat
---@param from T
---@param to T
---@param rate number a second
---@param dt number seconds
---@return T
---@overload fun(from: number, to: number, rate: number, dt: number): number
function tycho.damp(from, to, rate, dt) end

---Keeps a number, or each component of a vector, within limits. Integers stay integers.
---```lua
---tycho.clamp(12, 0, 10) --> 10
---```
---@generic T: number|vec2|vec3|vec4
---@param value T
---@param low T
---@param high T
---@return T
function tycho.clamp(value, low, high) end

---How far a value lies from one number to another, as a fraction.
---```lua
---tycho.inverse_lerp(10, 20, 12.5) --> 0.25
---```
---@param from number
---@param to number
---@param value number
---@return number 0 if the ends are equal
function tycho.inverse_lerp(from, to, value) end

---Carries a value from one range to another. It does not clamp.
---```lua
---tycho.remap(5, 0, 10, 100, 200) --> 150
---```
---@param value number
---@param from_low number
---@param from_high number
---@param to_low number
---@param to_high number
---@return number
function tycho.remap(value, from_low, from_high, to_low, to_high) end

---0 up to `low`, 1 from `high`, and an S curve between.
---```lua
---tycho.smoothstep(0, 10, 2.5) --> 0.15625
---```
---@param low number
---@param high number
---@param value number
---@return number
function tycho.smoothstep(low, high, value) end

---Moves a number up to `step` toward another, and never past it.
---```lua
---tycho.move_towards(9, 10, 3) --> 10
---```
---@param from number
---@param to number
---@param step number
---@return number
function tycho.move_towards(from, to, step) end

---Smooth gradient noise, with features about 1 apart. The same place always gives the same value.
---```lua
---math.abs(tycho.noise(3.7, 1.2)) <= 1 --> true
---```
---@param x number
---@param y? number
---@param z? number
---@return number from -1 to 1
---@overload fun(point: vec2|vec3): number
function tycho.noise(x, y, z) end
