---@meta

---Easings, with the shapes of easings.net. Each clamps `t` from 0 to 1, and is exactly 0 and 1 at the ends. Wherever
---an easing is taken, its name or any function will do.
---@class tycho.ease
local ease = {}

---An even pace.
---```lua
---tycho.ease.linear(0.25) --> 0.25
---```
---@param t number
---@return number
function ease.linear(t) end

---Makes an easing from two control points, as `cubic-bezier` does in CSS.
---```lua
---tycho.ease.bezier(0.42, 0, 0.58, 1)(0.5) --> 0.5
---```
---@param x1 number from 0 to 1
---@param y1 number
---@param x2 number from 0 to 1
---@param y2 number
---@return fun(t: number): number
function ease.bezier(x1, y1, x2, y2) end

---Speeds up as a square.
---```lua
---tycho.ease.quad_in(0.5) --> 0.25
---```
---@param t number
---@return number
function ease.quad_in(t) end

---Slows down as a square.
---```lua
---tycho.ease.quad_out(0.5) --> 0.75
---```
---@param t number
---@return number
function ease.quad_out(t) end

---Speeds up and slows down as a square.
---```lua
---tycho.ease.quad_in_out(0.25) --> 0.125
---```
---@param t number
---@return number
function ease.quad_in_out(t) end

---Speeds up as a cube.
---```lua
---tycho.ease.cubic_in(0.5) --> 0.125
---```
---@param t number
---@return number
function ease.cubic_in(t) end

---Slows down as a cube.
---```lua
---tycho.ease.cubic_out(0.5) --> 0.875
---```
---@param t number
---@return number
function ease.cubic_out(t) end

---Speeds up and slows down as a cube.
---```lua
---tycho.ease.cubic_in_out(0.25) --> 0.0625
---```
---@param t number
---@return number
function ease.cubic_in_out(t) end

---Speeds up as a fourth power.
---```lua
---tycho.ease.quart_in(0.5) --> 0.0625
---```
---@param t number
---@return number
function ease.quart_in(t) end

---Slows down as a fourth power.
---```lua
---tycho.ease.quart_out(0.5) --> 0.9375
---```
---@param t number
---@return number
function ease.quart_out(t) end

---Speeds up and slows down as a fourth power.
---```lua
---tycho.ease.quart_in_out(0.25) --> 0.03125
---```
---@param t number
---@return number
function ease.quart_in_out(t) end

---Speeds up as a fifth power.
---```lua
---tycho.ease.quint_in(0.5) --> 0.03125
---```
---@param t number
---@return number
function ease.quint_in(t) end

---Slows down as a fifth power.
---```lua
---tycho.ease.quint_out(0.5) --> 0.96875
---```
---@param t number
---@return number
function ease.quint_out(t) end

---Speeds up and slows down as a fifth power.
---```lua
---tycho.ease.quint_in_out(0.25) --> 0.015625
---```
---@param t number
---@return number
function ease.quint_in_out(t) end

---Speeds up along a sine wave.
---```lua
---tycho.ease.sine_in(0.5) --> 0.2928932188
---```
---@param t number
---@return number
function ease.sine_in(t) end

---Slows down along a sine wave.
---```lua
---tycho.ease.sine_out(0.5) --> 0.7071067812
---```
---@param t number
---@return number
function ease.sine_out(t) end

---Speeds up and slows down along a sine wave.
---```lua
---tycho.ease.sine_in_out(0.25) --> 0.1464466094
---```
---@param t number
---@return number
function ease.sine_in_out(t) end

---Speeds up exponentially.
---```lua
---tycho.ease.expo_in(0.5) --> 0.03125
---```
---@param t number
---@return number
function ease.expo_in(t) end

---Slows down exponentially.
---```lua
---tycho.ease.expo_out(0.5) --> 0.96875
---```
---@param t number
---@return number
function ease.expo_out(t) end

---Speeds up and slows down exponentially.
---```lua
---tycho.ease.expo_in_out(0.25) --> 0.015625
---```
---@param t number
---@return number
function ease.expo_in_out(t) end

---Speeds up along a circle.
---```lua
---tycho.ease.circ_in(0.5) --> 0.1339745962
---```
---@param t number
---@return number
function ease.circ_in(t) end

---Slows down along a circle.
---```lua
---tycho.ease.circ_out(0.5) --> 0.8660254038
---```
---@param t number
---@return number
function ease.circ_out(t) end

---Speeds up and slows down along a circle.
---```lua
---tycho.ease.circ_in_out(0.25) --> 0.06698729811
---```
---@param t number
---@return number
function ease.circ_in_out(t) end

---Pulls back before it goes.
---```lua
---tycho.ease.back_in(0.5) --> -0.0876975
---```
---@param t number
---@return number
function ease.back_in(t) end

---Overshoots, then settles.
---```lua
---tycho.ease.back_out(0.5) --> 1.0876975
---```
---@param t number
---@return number
function ease.back_out(t) end

---Pulls back at the start and overshoots at the end.
---```lua
---tycho.ease.back_in_out(0.25) --> -0.09968184375
---```
---@param t number
---@return number
function ease.back_in_out(t) end

---Winds up like a spring.
---```lua
---tycho.ease.elastic_in(0.5) --> -0.015625
---```
---@param t number
---@param period? number the length of a swing, 0.3 by default
---@return number
function ease.elastic_in(t, period) end

---Settles like a spring.
---```lua
---tycho.ease.elastic_out(0.5) --> 1.015625
---```
---@param t number
---@param period? number the length of a swing, 0.3 by default
---@return number
function ease.elastic_out(t, period) end

---Springs at both ends.
---```lua
---tycho.ease.elastic_in_out(0.25) --> 0.01196944442
---```
---@param t number
---@param period? number the length of a swing, 0.45 by default
---@return number
function ease.elastic_in_out(t, period) end

---Bounces higher and higher.
---```lua
---tycho.ease.bounce_in(0.5) --> 0.234375
---```
---@param t number
---@return number
function ease.bounce_in(t) end

---Bounces to rest like a dropped ball.
---```lua
---tycho.ease.bounce_out(0.5) --> 0.765625
---```
---@param t number
---@return number
function ease.bounce_out(t) end

---Bounces at both ends.
---```lua
---tycho.ease.bounce_in_out(0.25) --> 0.1171875
---```
---@param t number
---@return number
function ease.bounce_in_out(t) end
