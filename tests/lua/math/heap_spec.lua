local MAKERS = {
  vec2 = vec2,
  vec3 = vec3,
  vec4 = vec4,
  ivec2 = ivec2,
  ivec3 = ivec3,
  quat = function(n) return quat(n, n, n, n) end,
  mat3 = mat3.scaling,
  mat3x4 = mat3x4.scaling,
  mat4 = mat4.scaling,
}

-- Enough to fill several chunks of any type.
local COUNT = 6000

describe("the heap", function()
  for name, make in pairs(MAKERS) do
    it(("never gives the slot of a live %s to another"):format(name), function()
      local rng, values, numbers = tycho.rng(7), {}, {}
      for round = 1, 4 do
        for i = 1, COUNT do
          if round == 1 or rng:random(3) == 1 then
            numbers[i] = round * COUNT + i
            values[i] = make(numbers[i])
          end
        end
        collectgarbage()
      end
      for i = 1, COUNT do
        if values[i] ~= make(numbers[i]) then error(("%s was made from %d"):format(values[i], numbers[i])) end
      end
    end)
  end
end)
