-- Times each job of jobs.lua at a large size and at a sixteenth of it, in nanoseconds for each item.
local jobs = require "jobs"
local stage = require "stage"

-- A job stops growing once it is slow, so that a quadratic one cannot hold up the rest.
local SIZES, SLOW_SECONDS, ROUNDS = { 64, 256, 1024, 4096 }, 0.03, 2

local function time(job, size)
  tycho.world:clear() -- of the room that the jobs before made
  local work = job(size)
  collectgarbage "stop" -- a cycle's cost depends on what the jobs before left
  local start = os.clock()
  work()
  return os.clock() - start
end

local function seconds(job, size)
  local best = math.huge
  for _ = 1, ROUNDS do
    local ok, result = stage.run(time, job, size)
    collectgarbage "restart"
    if not ok then error(result, 0) end
    best = math.min(best, result)
    if best > SLOW_SECONDS then break end
  end
  return math.max(best, 1e-6)
end

local function costs(job)
  local each = {}
  for i, size in ipairs(SIZES) do
    each[i] = seconds(job, size) / size
    if i >= 3 and each[i] * size > SLOW_SECONDS then break end
  end
  return each[#each] * 1e9, each[#each - 2] * 1e9
end

return function(pattern, write)
  for name, job in tycho.sorted_pairs(jobs) do
    if name:find(pattern) then
      write(name, select(2, pcall(costs, job)))
      collectgarbage()
    end
  end
end
