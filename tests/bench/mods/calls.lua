-- Nanoseconds for one call of a function, the loop included. The second call of each pair swaps two arguments.
local PAIRS = 1.5e5

return function(fn, a, b, c)
  local start = os.clock()
  for _ = 1, PAIRS do
    fn(a, b, c)
    fn(b, a, c)
  end
  return (os.clock() - start) / PAIRS / 2 * 1e9
end
