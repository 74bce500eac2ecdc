-- The field. Creeps come in at S and follow the = signs to the keep, K. Towers stand on the dots; T is a tree.
local level = tycho.level.build(tycho.world, [[
  TT....T.......TT
  S====....=====.T
  ....=....=...=..
  T...=..T.=...=..
  ..===....=.===..
  ..=......=.=...T
  ..========.=....
  T..........===K.
  TT...T.........T
]])

local STEPS = { vec3.X, -vec3.X, vec3.Y, -vec3.Y }

---The centres of the road's tiles, in the order that they are walked.
local function trace_road()
  local road = { level.S[1] }
  while road[#road] ~= level.K[1] do
    local here, onward = road[#road], nil
    for _, step in ipairs(STEPS) do
      local sign = level:sign(here + step)
      if (sign == "=" or sign == "K") and here + step ~= road[#road - 1] then onward = here + step end
    end
    assert(onward and #road < level.columns * level.rows, "the road must lead from S to K without a fork")
    road[#road + 1] = onward
  end
  return road
end

return { level = level, road = trace_road() }
