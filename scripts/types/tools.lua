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
