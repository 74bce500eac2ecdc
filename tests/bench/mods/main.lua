-- Prints "name number" lines. Each figure is the best of several rounds, with the contenders taking turns.
local work, time_calls = require "work", require "calls"

tycho.mods.limits { time = 600, load_time = 600 }
tycho.mods.expose {
  first = function(a) return a end,
  third = function(_, _, c) return c end,
  body = tycho.world:add { sphere = 1 },
}

local best = {}
local function note(name, figure) best[name] = math.min(best[name] or math.huge, figure) end

local function milliseconds(fn)
  local start = os.clock()
  fn()
  return (os.clock() - start) * 1000
end

local function measure_work(mod)
  for name, fn in pairs(work) do
    note("game." .. name, milliseconds(fn))
    note("mod." .. name, milliseconds(mod.work[name]))
  end
end

-- Each plain call takes and gives the same kinds of values as the one across, whose function only returns an argument.
local CASES = {
  numbers = { math.max, "third", 1.5, 2.5, 3.5 },
  same = { vec3.distance, "third", vec3.X, vec3.X, 0.5 },
  changing = { vec3.distance, "third", vec3.X, vec3.Y, 0.5 },
  vector = { vec3.lerp, "first", vec3.X, vec3.Y, 0.5 },
}

local function measure_calls(mod)
  for name, case in pairs(CASES) do
    note("c." .. name, time_calls(case[1], table.unpack(case, 3)))
    note("in." .. name, time_calls(mod[case[2]], table.unpack(case, 3)))
    note("out." .. name, mod.call_game(table.unpack(case, 2)))
  end
  local body = tycho.world:bodies()[1]
  note("game.body", time_calls(function() return body.position end))
  note("mod.body", mod.read_body())
end

function tycho.load()
  local measure = arg[1] == "work" and measure_work or measure_calls
  for _ = 1, 7 do measure(tycho.mods.get "bench") end
  for name, figure in pairs(best) do print(name, figure) end
end
