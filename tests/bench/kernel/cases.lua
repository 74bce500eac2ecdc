-- Each case twice: as a kernel, and written out by component and without branches for LuaJIT, where $name is
-- that component of the element. LuaJIT's versions leave out Tycho's care for tiny, huge and zero vectors.
-- Each array has a name, a kind, and the range of its starting values.
local FALL = [[function(p, v)
  v = v + GRAVITY * dt
  if p.z < 0 and v.z < 0 then v = v:reflect(vec3.Z) * 0.8 end
  return p + v * dt, v
end]]

local FALL_BY_HAND = [[
  local pz, vz = $pz, $vz - 9.81 * dt
  local hit = min(max(max(pz, vz) * -1e300, 0), 1)
  local slow = 1 - 0.2 * hit
  local vx, vy = $vx * slow, $vy * slow
  vz = vz * (1 - 1.8 * hit)
  $vx, $vy, $vz = vx, vy, vz
  $px, $py, $pz = $px + vx * dt, $py + vy * dt, pz + vz * dt
]]

return {
  {
    name = "fall",
    arrays = { { "p", "vec3", 0, 10 }, { "v", "vec3", -5, 5 } },
    kernel = FALL,
    by_hand = FALL_BY_HAND,
  },
  {
    name = "fall_resting",
    arrays = { { "p", "vec3", -0.01, 0.01 }, { "v", "vec3", -0.5, 0.5 } },
    kernel = FALL,
    by_hand = FALL_BY_HAND,
  },
  {
    name = "steer",
    arrays = { { "p", "vec3", -50, 50 }, { "v", "vec3", -5, 5 } },
    kernel = [[function(p, v)
      local wanted = (TARGET - p):normalize() * 8
      v = v + (wanted - v):clamp_length(3) * dt
      return p + v * dt, v
    end]],
    by_hand = [[
      local px, py, pz, vx, vy, vz = $px, $py, $pz, $vx, $vy, $vz
      local dx, dy, dz = 1 - px, 2 - py, 3 - pz
      local speed = 8 / sqrt(dx * dx + dy * dy + dz * dz)
      dx, dy, dz = dx * speed - vx, dy * speed - vy, dz * speed - vz
      local force = min(1, 3 / sqrt(dx * dx + dy * dy + dz * dz)) * dt
      vx, vy, vz = vx + dx * force, vy + dy * force, vz + dz * force
      $vx, $vy, $vz = vx, vy, vz
      $px, $py, $pz = px + vx * dt, py + vy * dt, pz + vz * dt
    ]],
  },
  {
    name = "transform",
    arrays = { { "p", "vec3", -50, 50 } },
    kernel = "function(p) return MATRIX * p end",
    by_hand = [[
      local x, y, z = $px, $py, $pz
      $px = 0.36 * x + 0.48 * y - 0.8 * z + 1
      $py = -0.8 * x + 0.6 * y + 0.01 * z + 2
      $pz = 0.48 * x + 0.64 * y + 0.6 * z + 3
    ]],
  },
  {
    name = "rotate",
    arrays = { { "p", "vec3", -50, 50 }, { "q", "quat", -1, 1 } },
    kernel = "function(p, q) return q * p end",
    by_hand = [[
      local x, y, z, qw, qx, qy, qz = $px, $py, $pz, $qw, $qx, $qy, $qz
      local sx, sy, sz = qy * z - qz * y, qz * x - qx * z, qx * y - qy * x
      local twice = 2 / (qx * qx + qy * qy + qz * qz + qw * qw)
      $px = x + (qy * sz - qz * sy + sx * qw) * twice
      $py = y + (qz * sx - qx * sz + sy * qw) * twice
      $pz = z + (qx * sy - qy * sx + sz * qw) * twice
    ]],
  },
  {
    name = "ease",
    arrays = { { "s", "number", 0, 1 }, { "t", "number", -1, 1 } },
    kernel = [[function(_, t)
      t = t + dt * 0.5
      return 10 + 90 * ease.cubic_in_out(t), t
    end]],
    by_hand = [[
      local t = $t + dt * 0.5
      $t = t
      local early, late = min(max(t, 0), 0.5), min(max(1 - t, 0), 0.5)
      $s = 10 + 90 * (4 * early * early * early + 0.5 - 4 * late * late * late)
    ]],
  },
  {
    name = "spring",
    arrays = { { "p", "vec3", -1, 1 }, { "v", "vec3", -1, 1 }, { "r", "vec3", -1, 1 } },
    kernel = [[function(p, v, rest)
      v = v + ((rest - p) * 40 - v * 0.5) * dt
      return p + v * dt, v
    end]],
    by_hand = [[
      local px, py, pz, vx, vy, vz = $px, $py, $pz, $vx, $vy, $vz
      vx = vx + (($rx - px) * 40 - vx * 0.5) * dt
      vy = vy + (($ry - py) * 40 - vy * 0.5) * dt
      vz = vz + (($rz - pz) * 40 - vz * 0.5) * dt
      $vx, $vy, $vz = vx, vy, vz
      $px, $py, $pz = px + vx * dt, py + vy * dt, pz + vz * dt
    ]],
  },
}
