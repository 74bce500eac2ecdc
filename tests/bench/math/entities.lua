-- Loops over entities that keep their math values in tables. Prints nanoseconds an entity.
-- usage: entities.lua tycho|textbook|plain COUNT [COLLECTOR MODE]
local library, count = require(arg[1]), tonumber(arg[2])
local vec3, quat, from_rows = library.vec3, library.quat, library.from_rows or library.mat4.from_rows
if arg[3] then collectgarbage(arg[3]) end

local GRAVITY, TARGET, DT = vec3(0, 0, -9.81), vec3(5.5, 3.25, 1), 1 / 60
local SPIN = quat(0.8, 0.36, 0.48, 0)
local TURN = from_rows { 0.6, -0.8, 0, 1, 0.8, 0.6, 0, 2, 0, 0, 1, 0, 0, 0, 0, 1 }

local works = {
  { "fall", function(entities)
    for i = 1, #entities do
      local e = entities[i]
      e.v = e.v + GRAVITY * DT
      e.p = e.p + e.v * DT
    end
  end },
  { "steer", function(entities)
    for i = 1, #entities do
      local e = entities[i]
      e.v = e.v + ((TARGET - e.p):normalize() * 4 - e.v) * 0.1
      e.p = e.p + e.v * DT
    end
  end },
  { "fields", function(entities)
    local sum = 0
    for i = 1, #entities do
      local p = entities[i].p
      sum = sum + p.x + p.y + p.z
    end
    return sum
  end },
  { "methods", function(entities)
    local sum = 0
    for i = 1, #entities do
      local e = entities[i]
      sum = sum + e.p:dot(e.v) + e.v:length()
    end
    return sum
  end },
  { "quat", function(entities)
    for i = 1, #entities do
      local e = entities[i]
      e.q = SPIN * e.q
      e.v = e.q * e.v
    end
  end, q = SPIN },
  { "mat4", function(entities)
    for i = 1, #entities do
      local e = entities[i]
      e.m = TURN * e.m
      e.p = e.m * e.v
    end
  end, m = TURN },
}

-- Each round is long enough to hold whole cycles of collection; the best one is the least disturbed.
local function time(work)
  local entities = {}
  for i = 1, count do entities[i] = { p = vec3(i, i % 7, i % 13), v = vec3(1, i % 3, 0.5), q = work.q, m = work.m } end
  local best, fn = math.huge, work[2]
  for _ = 1, 3 do
    local start, passes = os.clock(), 0
    repeat
      for _ = 1, math.ceil(10000 / count) do
        fn(entities)
        passes = passes + 1
      end
    until os.clock() - start > 0.04 + count * 1e-6
    best = math.min(best, (os.clock() - start) / passes / count)
  end
  return best * 1e9
end

for _, work in ipairs(works) do
  collectgarbage()
  print(work[1], time(work))
end
