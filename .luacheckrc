std = "lua54"
max_line_length = 120

local values = { "vec2", "vec3", "vec4", "ivec2", "ivec3", "quat", "mat3", "mat3x4", "mat4" }
stds.tycho = { globals = { "tycho" }, read_globals = values }

files["docs"] = { std = "+tycho" }
files["examples"] = { std = "+tycho" }
files["scripts/templates"] = { std = "+tycho" }
files["examples/*/mods"] = { globals = { "game" } }
files["tests/bench/limits/mods"] = { globals = { "game" } }
files["tests"] = { std = "+tycho+busted" }
-- Stubs declare globals, and functions with no bodies.
files["scripts/types/game.lua"] = { globals = { "game" } }
files["scripts/types"] = { std = "+tycho", globals = values, unused = false, unused_args = false, ignore = { "241" } }
