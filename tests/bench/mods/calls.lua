-- Nanoseconds for one call of a function, the loop included.
local COUNT = 3e5

return function(fn, a, b, c)
  local start = os.clock()
  for _ = 1, COUNT do fn(a, b, c) end
  return (os.clock() - start) / COUNT * 1e9
end
