-- Runs a scene in Tycho, and prints what bullet.cpp prints.
--   tycho tests/bench/physics/ours.lua SCENE COUNT step|ray|move|rest|size TICKS [WALKERS]
local tycho = require "tycho"
local vec3 = tycho.vec3
local scene = dofile "tests/bench/physics/scenes.lua"(arg[1], tonumber(arg[2]))
local work, ticks = arg[3], tonumber(arg[4])

local function resident_bytes()
  collectgarbage()
  local file <close> = assert(io.open "/proc/self/status")
  return file:read "a":match "VmRSS:%s*(%d+)" * 1024
end

local world = tycho.physics.world { gravity = vec3(0, 0, scene.gravity) }
local before = resident_bytes()
for i, b in ipairs(scene.bodies) do
  world:add {
    kind = b[1] == 0 and "fixed" or "dynamic", mass = b[1] > 0 and b[1] or nil,
    sphere = b[2] > 0 and b[2] or nil, box = b[2] == 0 and vec3(b[3], b[4], b[5]) or nil,
    position = vec3(b[6], b[7], b[8]), velocity = vec3(b[9], b[10], b[11]), bounciness = b[12],
  }
  if work == "size" and i % 5000 == 0 then collectgarbage() end
end

local froms, deltas, hits = {}, {}, 0
for i, q in ipairs(scene.queries) do froms[i], deltas[i] = vec3(q[1], q[2], q[3]), vec3(q[4], q[5], q[6]) end

local function time(repeats, count, fn)
  local start = os.clock()
  for _ = 1, repeats do fn() end
  print("microseconds", (os.clock() - start) * 1e6 / repeats / count)
end

if work == "size" then
  for _ = 1, ticks do world:step(1 / 60) end
  print("bytes", (resident_bytes() - before) / #scene.bodies)
elseif work == "step" then
  time(ticks, 1, function() world:step(1 / 60) end)
  for _, body in ipairs(world:bodies()) do
    local p, v = body.position, body.velocity
    print(("body %.17g %.17g %.17g %.17g %.17g %.17g"):format(p.x, p.y, p.z, v.x, v.y, v.z))
  end
elseif work == "rest" then
  repeat world:step(1 / 60) until world.awake_count == 0
  world:add { sphere = 0.1, position = vec3(-1e4), velocity = -vec3.X }
  time(ticks, 1, function() world:step(1 / 60) end)
elseif work == "ray" then
  local length = deltas[1]:length()
  time(ticks, #froms, function()
    for i = 1, #froms do
      if world:raycast(froms[i], deltas[i], length) then hits = hits + 1 end
    end
  end)
else
  -- The walkers take turns, each going on from where its last move left it. Bullet gets the same starts.
  local walkers, count = {}, tonumber(arg[5] or 1)
  for i = 1, count do
    walkers[i] = world:add {
      capsule = { 0.4, 1.8 }, kind = "kinematic", position = froms[i]:with_z(0.95), layer = 2, mask = 1,
    }
  end
  local movers, headings = {}, {}
  for i = 1, #deltas do
    local turn = (i - 1) % count + 1
    movers[i], headings[i] = walkers[turn], deltas[(i - 1) // (8 * count) * count + turn]
    if i <= count then movers[i]:move_by(vec3.ZERO) end -- out of any block that it was put in
    local p, d = movers[i].position, headings[i]
    print(("query %.9g %.9g %.9g %.9g %.9g %.9g"):format(p.x, p.y, p.z, d.x, d.y, d.z))
    if movers[i]:move_by(d).blocked then hits = hits + ticks end
  end
  time(ticks, #deltas, function()
    for i = 1, count do walkers[i]:teleport(froms[i]:with_z(0.95)) end
    for i = 1, #movers do movers[i]:move_by(headings[i]) end
  end)
end
print("hits", hits // ticks)
