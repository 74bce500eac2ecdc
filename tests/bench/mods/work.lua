-- The same Lua for the game and for a mod. Each piece takes some tens of milliseconds.
local work = {}

function work.arithmetic()
  local sum = 0.0
  for i = 1, 3e6 do sum = sum + i % 7 * 0.5 end
  return sum
end

function work.calls()
  local function fibonacci(n) return n < 2 and n or fibonacci(n - 1) + fibonacci(n - 2) end
  return fibonacci(28)
end

function work.tables()
  local ring = {}
  for i = 1, 2e5 do ring[i % 5000 + 1] = { x = i, y = i, tags = { i } } end
  return #ring
end

function work.strings()
  local words = {}
  for i = 1, 6e4 do words[i % 1000 + 1] = ("%d and %s"):format(i, i):upper():match "%a+ %d+" end
  return #words
end

function work.vectors()
  local position, velocity, gravity = vec3(), vec3(), vec3(0, 0, -9.81)
  for _ = 1, 2e5 do
    velocity = velocity + gravity * 0.01
    position = position + velocity * 0.01
  end
end

function work.coroutines()
  local resume = coroutine.wrap(function()
    while true do coroutine.yield() end
  end)
  for _ = 1, 4e5 do resume() end
end

return work
