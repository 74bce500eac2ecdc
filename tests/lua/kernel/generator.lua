-- Writes random Lua functions of (a, b, u, p, q, r, s, k): two numbers, a vec2, two vec3s, a quat, and a float
-- and an integer that are the same for every element. They return values of the first six types.
local generator = {}

-- In a template, N is a number, B a boolean, U a vec2, V a vec3 and Q a quat, each after a dollar sign.
local TEMPLATES = {
  N = {
    "($N + $N)", "($N - $N)", "($N * $N)", "($N / $N)", "($N + $N * $N)", "($N * $N - $N * $N)", "(- $N)",
    "($N - 0)", "($N * -1)", "(1 / $N)", "($N / 4)", "($N ^ 2)", "($N ^ $N)", "($N % 3)", "($N % ($N + 0.0))",
    "($N // 2)", "($N // ($N * 1.0))", "math.min($N, $N)", "math.max($N, $N, $N)", "math.max($N, 0)",
    "math.abs($N)", "math.floor($N)", "math.ceil($N)", "math.sqrt($N)", "math.sin($N)", "math.atan($N, $N)",
    "math.fmod($N, 1.5)", "(math.modf($N))", "second(math.modf($N))", "(math.tointeger($N) or 7)",
    "((math.tointeger(math.floor($N)) or 1) * 73856093 >> 3 ~ k)", "(math.type($N) == 'integer' and 1 or 2.5)",
    "($B and $N or $N)", "($B and 1 or -1)", "tycho.clamp($N, -1, 1)", "tycho.clamp($N, $N, $N)",
    "tycho.lerp($N, $N, $N)", "tycho.smoothstep(0, $N, $N)", "tycho.noise($V)", "tycho.angle.sin($N * 90)",
    "tycho.angle.cos($N)", "tycho.angle.wrap($N)", "tycho.ease.back_in_out($N)", "tycho.ease.bounce_out($N)",
    "tycho.ease.cubic_in_out($N)", "$V:scalar_project($V)",
    "$V.x", "$V.z", "$U.y", "$Q.w", "$V:length()", "$V:dot($V)", "$U:cross($U)", "$V:distance($V)",
    "limit($N, $N)", "sum($N, $N, $N)", "(tycho.geom.ray_plane($V, $V, vec3.ZERO, vec3.Z) or $N)",
    "settings.steps[$B and 1 or 3]",
  },
  B = {
    "($N < $N)", "($N <= $N)", "($N > 0)", "($N >= 1)", "($N == $N)", "($N ~= 0)", "($N > 4.5)", "($B and $B)",
    "($B or $B)", "(not $B)", "($B == $B)", "($V == $V)", "$V:is_finite()", "(s > 0)", "settings.on",
  },
  U = { "($U + $U)", "($U * $N)", "vec2($N, $N)", "$V.zx", "$U:rotate($N)", "$U:perp($B)", "$U:normalize()" },
  V = {
    "($V + $V)", "($V - $V)", "($V * $N)", "($N * $V)", "($V / $N)", "($V * $V)", "(1 - $V)", "(- $V)",
    "($V + $V * s)", "vec3($N, $N, $N)", "$U:to_vec3($N)", "$V:with_y($N)", "$V.yzx", "$V:normalize()",
    "$V:cross($V)", "$V:reflect($V)", "$V:reflect(vec3.Z)", "$V:min($V)", "$V:max($N)", "$V:abs()",
    "$V:clamp_length($N)", "$V:lerp($V, $N)", "($Q * $V)", "(settings.matrix * $V)", "($B and $V or $V)",
    "away($V, $V)", "$V:move_towards($V, $N)", "$V:reject($V)",
  },
  Q = { "($Q * $Q)", "$Q:normalize()", "quat.axis_angle($V, $N)", "($B and $Q or $Q)", "$Q:conjugate()" },
}

local LEAVES = {
  N = { "a", "b", "a", "b", "s", "k", "0", "1", "2", "0.5", "(-0.0)", "settings.gain", "math.maxinteger", "(2 ^ 53)" },
  B = { "(a < b)", "(a > 4)", "(p.z < 0)", "(b == 0)" },
  U = { "u", "u", "vec2.X" },
  V = { "p", "q", "p", "q", "GRAVITY", "vec3.ZERO" },
  Q = { "r", "r", "settings.turn" },
}

local VARIABLES = { N = { "a", "b" }, U = { "u" }, V = { "p", "q" }, Q = { "r" } }

local PRELUDE = [[
local GRAVITY = vec3(0, 0, -9.81)
local settings = { gain = 1.25, on = true, steps = { 3, 0.5, -1 }, turn = quat.euler(10, 20, 30) }
settings.matrix = mat3x4.trs(vec3(1, 2, 3), settings.turn, 2)
local function second(_, x) return x end
local function sum(x, ...) if ... then return x + sum(...) end return x end
local function limit(x, most) if x > most then return most elseif x < -most then return -most end return x end
local function away(from, to)
  local gap = from - to
  if gap:length_squared() > 30 then return vec3() end
  return gap:normalize()
end
]]

local function copy_names(names)
  local copy = {}
  for type, list in pairs(names) do copy[type] = table.move(list, 1, #list, 1, {}) end
  return copy
end

function generator.source(rng)
  local serial = 0

  local function expression(type, depth, names)
    if depth == 0 or rng:chance(0.2) then
      local own = names[type]
      return rng:pick(own and rng:chance(0.5) and own or LEAVES[type])
    end
    return (rng:pick(TEMPLATES[type]):gsub("%$(%u)", function(inner) return expression(inner, depth - 1, names) end))
  end

  local function fill(template, names)
    return (template:gsub("%$(%u)", function(type) return expression(type, rng:random(0, 2), names) end))
  end

  local RESULTS = {
    "return a, b, u, p, q, r", "return b, a, u, q, p, r", "return $N, $N, $U, $V, $V, $Q", "return a, a, u, p, p, r",
  }

  local block

  local function statement(depth, names, in_loop)
    local type, choice = rng:pick { "N", "N", "V", "V", "U", "Q" }, rng:random(depth > 0 and 14 or 6)
    serial = serial + 1
    local name = "t" .. serial
    local function body(loop) return block(depth - 1, copy_names(names), loop or in_loop) end
    if choice <= 4 then return rng:pick(names[type]) .. fill(" = $" .. type, names) end
    if choice <= 6 then
      local text = "local " .. name .. fill(" = $" .. type, names)
      table.insert(names[type], name)
      return text
    end
    if choice <= 8 then return fill("if $B then\n", names) .. body() .. "\nend" end
    if choice == 9 then
      return fill("if $B then\n", names) .. body() .. fill("\nelseif $B then\n", names) .. body()
        .. "\nelse\n" .. body() .. "\nend"
    end
    if choice == 10 then return fill("if $B then " .. (in_loop and "break" or rng:pick(RESULTS)) .. " end", names) end
    if choice == 11 then
      local bounds = rng:pick { "1, 3", "2, 1, -1", "0, 1, 0.5", "1, k", "1, 0" }
      return ("for %s = %s do\nb = b + %s\n%s\nend"):format(name, bounds, name, body(true))
    end
    if choice == 12 then
      return ("local %s = 0\nwhile %s < 2 do\n%s = %s + 1\n%s\nend"):format(name, name, name, name, body(true))
    end
    if choice == 13 then
      return fill("if $B then goto " .. name .. " end\ndo\n", names) .. body() .. "\nend\n::" .. name .. "::"
    end
    local maybe = "local @\nif $B then @ = $V end\nif $B then @ = $V end\nif @ then p = @ end"
    return fill(maybe:gsub("@", name), names)
  end

  function block(depth, names, in_loop)
    local lines = {}
    for i = 1, rng:random(1, 3) do lines[i] = statement(depth, names, in_loop) end
    return table.concat(lines, ";\n")
  end

  local names = copy_names(VARIABLES)
  local body = block(2, names, false) .. ";\n" .. block(1, names, false)
  local ending = fill(rng:pick(RESULTS), names)
  return ("%sreturn function(a, b, u, p, q, r, s, k)\n%s\n%s\nend"):format(PRELUDE, body, ending)
end

return generator
