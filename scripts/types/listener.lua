---@meta tycho.listener

---The model of hearing that the mixer uses, as a pure function: for what a guard hears, or for tests.
---@class tycho.listener
local listener = {}

---How a sound fades with distance.
---@class tycho.Falloff
---@field min_distance? number The gain is 1 within it; 1 metre by default.
---@field max_distance? number The gain fades to nothing over its last quarter; 100 metres by default.
---@field rolloff? number The gain is `(min_distance / distance) ^ rolloff`; 1 by default.

---How a source is heard: `left² + right² = gain²`.
---@class tycho.Hearing
---@field left number The gain in the left ear.
---@field right number The gain in the right ear.
---@field gain number From 0 to 1.
---@field cutoff number Hz: 20,000 when clear, about 7,000 from below and 2,500 from behind.

---How a head at a position, facing and pitched so, hears a source.
---```lua
---local heard = tycho.listener.hear(vec3(), 0, 0, vec3(0, -2, 0))
---heard.gain --> 0.35
---heard.cutoff --> 2500
---```
---@param position vec2|vec3
---@param yaw number
---@param pitch number?
---@param source vec2|vec3
---@param options? tycho.Falloff
---@return tycho.Hearing
function listener.hear(position, yaw, pitch, source, options) end

return listener
