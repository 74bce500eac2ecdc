-- Seeded random input for the math specs.
local samples = { ORDERS = { "xyz", "xzy", "yxz", "yzx", "zxy", "zyx" }, MATRICES = { mat3, mat3x4, mat4 } }

local rng

-- Calls the function that many times, with the same input on every run.
function samples.times(count, fn)
  rng = tycho.rng(2024)
  for _ = 1, count do fn() end
end

function samples.number(low, high) return rng:range(low, high) end
function samples.whole(low, high) return rng:random(low, high) end
function samples.angle() return rng:range(-720, 720) end
function samples.vec2() return rng:range(vec2(-10), vec2(10)) end
function samples.vec3() return rng:range(vec3(-10), vec3(10)) end
function samples.vec4() return samples.vec3():to_vec4(rng:range(-10, 10)) end
function samples.direction() return rng:direction_3d() end
function samples.quat() return rng:rotation() end
function samples.scale() return rng:range(vec3(0.2), vec3(5)) end

-- Compares quaternions or matrices by where they take the axes.
function samples.assert_same_turn(expected, actual, tolerance)
  for _, axis in ipairs { vec3.X, vec3.Y, vec3.Z } do
    if not (expected * axis):near(actual * axis, tolerance or 1e-12) then
      error(("expected the turn of %s, got %s"):format(expected, actual), 2)
    end
  end
end

return samples
