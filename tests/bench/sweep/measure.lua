-- Runs "calls" or "growth", in the program or in stock Lua. It writes a line for each name, with its figures or the
-- reason that there are none after tabs. What is measured may print, hence the file.
_G.tycho = require "tycho"
for name in ("vec2 vec3 vec4 ivec2 ivec3 quat mat3 mat3x4 mat4"):gmatch "%S+" do _G[name] = tycho[name] end

return function(part, path)
  local file = assert(io.open(path, "w"))
  local function write(...) file:write(table.concat({ ... }, "\t"):match "[^\n]*", "\n"):flush() end
  require(part)(os.getenv "ONLY" or "", write)
  os.exit(0)
end
