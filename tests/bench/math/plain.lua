-- Two peers in one: vectors as Lua tables and, under LuaJIT, as FFI structs.
local has_ffi, ffi = pcall(require, "ffi")
local setmetatable, getmetatable, sqrt = setmetatable, getmetatable, math.sqrt

local Vec, Quat, Mat = {}, {}, {}
Vec.__index = Vec
local vec3, quat, mat4, is_vec

function Vec.__add(a, b) return vec3(a.x + b.x, a.y + b.y, a.z + b.z) end
function Vec.__sub(a, b) return vec3(a.x - b.x, a.y - b.y, a.z - b.z) end
function Vec.__mul(a, s) return vec3(a.x * s, a.y * s, a.z * s) end
function Vec.dot(a, b) return a.x * b.x + a.y * b.y + a.z * b.z end
function Vec.length(a) return sqrt(a.x * a.x + a.y * a.y + a.z * a.z) end

function Vec.normalize(a)
  local x, y, z = a.x, a.y, a.z
  local s = 1 / sqrt(x * x + y * y + z * z)
  return vec3(x * s, y * s, z * s)
end

function Quat.__mul(a, b)
  local w, x, y, z, bx, by, bz = a.w, a.x, a.y, a.z, b.x, b.y, b.z
  if is_vec(b) then
    local i, j, k = 2 * (y * bz - z * by), 2 * (z * bx - x * bz), 2 * (x * by - y * bx)
    return vec3(bx + w * i + y * k - z * j, by + w * j + z * i - x * k, bz + w * k + x * j - y * i)
  end
  local bw = b.w
  return quat(w * bw - x * bx - y * by - z * bz, w * bx + x * bw + y * bz - z * by,
    w * by + y * bw + z * bx - x * bz, w * bz + z * bw + x * by - y * bx)
end

-- Matrices have the fields a to p, by rows.
local function row(x, y, z, w, m)
  return x * m.a + y * m.e + z * m.i + w * m.m, x * m.b + y * m.f + z * m.j + w * m.n,
    x * m.c + y * m.g + z * m.k + w * m.o, x * m.d + y * m.h + z * m.l + w * m.p
end

function Mat.__mul(m, other)
  if is_vec(other) then
    local x, y, z = other.x, other.y, other.z
    local s = 1 / (m.m * x + m.n * y + m.o * z + m.p)
    return vec3((m.a * x + m.b * y + m.c * z + m.d) * s, (m.e * x + m.f * y + m.g * z + m.h) * s,
      (m.i * x + m.j * y + m.k * z + m.l) * s)
  end
  local a, b, c, d = row(m.a, m.b, m.c, m.d, other)
  local e, f, g, h = row(m.e, m.f, m.g, m.h, other)
  local i, j, k, l = row(m.i, m.j, m.k, m.l, other)
  return mat4(a, b, c, d, e, f, g, h, i, j, k, l, row(m.m, m.n, m.o, m.p, other))
end

if has_ffi then
  vec3 = ffi.metatype("struct { double x, y, z; }", Vec)
  quat = ffi.metatype("struct { double w, x, y, z; }", Quat)
  mat4 = ffi.metatype("struct { double a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p; }", Mat)
  function is_vec(value) return ffi.istype(vec3, value) end
else
  function vec3(x, y, z) return setmetatable({ x = x, y = y, z = z }, Vec) end
  function quat(w, x, y, z) return setmetatable({ w = w, x = x, y = y, z = z }, Quat) end
  function mat4(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p)
    return setmetatable({
      a = a, b = b, c = c, d = d, e = e, f = f, g = g, h = h, i = i, j = j, k = k, l = l, m = m, n = n, o = o, p = p,
    }, Mat)
  end
  function is_vec(value) return getmetatable(value) == Vec end
end

local unpack = table.unpack or rawget(_G, "unpack")
return { vec3 = vec3, quat = quat, from_rows = function(list) return mat4(unpack(list)) end }
