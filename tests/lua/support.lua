-- Loaded before each Lua spec: gives stock Lua the globals that the program has.
local tycho = require "tycho"

_G.tycho = tycho
for _, name in ipairs { "vec2", "vec3", "vec4", "ivec2", "ivec3", "quat", "mat3", "mat3x4", "mat4" } do
  _G[name] = tycho[name]
end
