-- What the physics specs share.
local tycho = require "tycho"
local vec3 = tycho.vec3

local scenes = { DT = 1 / 60, G = vec3(0, 0, -10) }

-- Steps a world, calling `each(tick)` after every step. Returns all the events.
function scenes.run(world, ticks, each, dt)
  local events = {}
  for tick = 1, ticks do
    world:step(dt or scenes.DT)
    for _, event in ipairs(world:events()) do events[#events + 1] = event end
    if each then each(tick) end
  end
  return events
end

-- Far quicker than luassert, for use in every tick.
function scenes.check_grounded(on_ground)
  if not on_ground then error("a body is not on the ground", 2) end
end

function scenes.of_type(events, type)
  local found = {}
  for _, event in ipairs(events) do
    if event.type == type then found[#found + 1] = event end
  end
  return found
end

-- A fixed box between two corners.
function scenes.block(world, low, high, options)
  options = options or {}
  options.kind, options.box, options.position = options.kind or "fixed", high - low, (low + high) / 2
  return world:add(options)
end

-- A world with gravity and a floor whose top is at z = 0.
function scenes.with_floor()
  local world = tycho.physics.world { gravity = scenes.G }
  return world, scenes.block(world, vec3(-100, -100, -1), vec3(100, 100, 0), { tag = "floor" })
end

-- A ramp that rises along +x from (x, 0).
function scenes.ramp(world, x, degrees, run)
  local top, points = run * tycho.angle.tan(degrees), {}
  for _, y in ipairs { -5, 5 } do
    for _, p in ipairs { vec3(x, y, 0), vec3(x + run, y, 0), vec3(x + run, y, top) } do points[#points + 1] = p end
  end
  return world:add { kind = "fixed", convex = points }
end

-- A square mesh of `cells` a side, one metre each, with z = height(x, y).
function scenes.terrain(world, cells, height)
  local vertices, indices = {}, {}
  for y = 0, cells do
    for x = 0, cells do
      vertices[#vertices + 1] = vec3(x, y, height(x, y))
      local n = #vertices
      if x < cells and y < cells then
        table.move({ n, n + 1, n + cells + 2, n, n + cells + 2, n + cells + 1 }, 1, 6, #indices + 1, indices)
      end
    end
  end
  return world:add { kind = "fixed", mesh = { vertices, indices } }
end

-- Calls back with a function that adds a body 1 m wide and high, for each shape that can move.
function scenes.each_shape(fn)
  for _, shape in ipairs { { "sphere", 0.5 }, { "box", vec3(1) }, { "capsule", { 0.3, 1 } } } do
    fn(shape[1], function(world, options)
      options[shape[1]] = shape[2]
      return world:add(options)
    end, shape[1] == "capsule" and 0.3 or 0.5)
  end
end

return scenes
