-- How every contender is timed; fused.c does the same. It runs in LuaJIT too.
local method = {}

method.SIZES = { 1000, 10000, 100000, 1000000 }

-- The value in [0, 1) that a component of an element starts from.
function method.sample(element, lane)
  return (element * 0.6180339887498949 + lane * 0.7548776662466927) * (lane + 1) % 1
end

-- Nanoseconds an element, for the best of several games of two seconds (shorter for large arrays).
function method.time(count, reset, tick)
  local ticks, best, spent = math.max(4, math.min(120, math.floor(4e6 / count))), math.huge, 0
  repeat
    reset()
    local start = os.clock()
    for _ = 1, ticks do tick() end
    local seconds = os.clock() - start
    best, spent = math.min(best, seconds), spent + seconds
  until spent > 0.06
  return best / ticks / count * 1e9
end

return method
