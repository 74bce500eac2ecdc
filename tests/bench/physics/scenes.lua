-- The scenes that both engines run, as plain numbers. A body is
--   { mass (0 is fixed), radius (0 is a box), size x y z, position x y z, velocity x y z, bounciness }
-- and a query is { from x y z, delta x y z }.
local scenes = {}

local function between(low, high) return low + (high - low) * math.random() end

local function direction()
  local z, turn = between(-1, 1), between(0, 2 * math.pi)
  local level = math.sqrt(1 - z * z)
  return level * math.cos(turn), level * math.sin(turn), z
end

local function block(scene, sx, sy, sz, x, y, z, bounciness)
  table.insert(scene.bodies, { 0, 0, sx, sy, sz, x, y, z, 0, 0, 0, bounciness or 0 })
end

-- Thick walls round the space from the origin to (width, width, height).
local function room(gravity, width, height, bounciness)
  local scene, w, h = { gravity = gravity, bodies = {}, queries = {} }, width, height
  for side = 0, 1 do
    block(scene, w + 8, w + 8, 4, w / 2, w / 2, side * (h + 4) - 2, bounciness)
    block(scene, 4, w + 8, h + 8, side * (w + 4) - 2, w / 2, h / 2, bounciness)
    block(scene, w + 8, 4, h + 8, w / 2, side * (w + 4) - 2, h / 2, bounciness)
  end
  return scene
end

-- Calls back with the centres of `count` cells, `across` to a row, each moved by up to `jitter`.
local function lattice(count, across, pitch, jitter, add)
  for i = 0, count - 1 do
    local function at(cell) return (cell + 0.5) * pitch + between(-jitter, jitter) end
    add(at(i % across), at(i // across % across), at(i // across // across))
  end
end

-- Elastic spheres 1 m across at 5 m/s, one to each cube of `pitch` metres.
local function gas(count, pitch)
  local across = math.ceil(count ^ (1 / 3) - 1e-9)
  local scene = room(0, across * pitch, across * pitch, 1)
  lattice(count, across, pitch, (pitch - 1) / 2.01, function(x, y, z)
    local vx, vy, vz = direction()
    table.insert(scene.bodies, { 1, 0.5, 0, 0, 0, x, y, z, 5 * vx, 5 * vy, 5 * vz, 1 })
  end)
  return scene
end

function scenes.gas(count) return gas(count, 3) end
function scenes.dense_gas(count) return gas(count, 1.7) end

local function pile(count, radius, size)
  local across = math.ceil((count / 12) ^ 0.5)
  local scene = room(-9.81, across * 1.3, 100)
  lattice(count, across, 1.3, 0.14, function(x, y, z)
    table.insert(scene.bodies, { 1, radius, size, size, size, x, y, z + 1, 0, 0, 0, 0 })
  end)
  return scene
end

function scenes.sphere_pile(count) return pile(count, 0.5, 0) end
function scenes.box_pile(count) return pile(count, 0, 1) end

-- Bodies of many sizes and both shapes, thrown together.
function scenes.mixed_pile(count)
  local across = math.ceil((count / 20) ^ 0.5)
  local scene = room(-9.81, across * 1.6, 100)
  lattice(count, across, 1.6, 0.04, function(x, y, z)
    local size, round = between(0.4, 1.5), math.random(2) == 1
    local side = round and 0 or size
    table.insert(scene.bodies, {
      size ^ 3, round and size / 2 or 0, side, side, side, x, y, z + 1, between(-2, 2), between(-2, 2), 0, 0,
    })
  end)
  return scene
end

-- Bullets 4 cm across at 200 m/s, over one floor 100 km wide.
function scenes.bullets(count)
  local scene = { gravity = -9.81, bodies = {}, queries = {} }
  block(scene, 1e5, 1e5, 1, 0, 0, -0.5, 1)
  for _ = 1, count do
    local vx, vy, vz = direction()
    table.insert(scene.bodies, {
      1, 0.02, 0, 0, 0, between(-200, 200), between(-200, 200), between(1, 40), 200 * vx, 200 * vy, 40 * vz, 1,
    })
  end
  return scene
end

-- Blocks 1 to 3 m a side, strewn over a floor, with queries of `length` metres that start among them.
local function level(count, length, climb)
  local scene, width = { gravity = 0, bodies = {}, queries = {} }, math.sqrt(count) * 4
  block(scene, width, width, 1, width / 2, width / 2, -0.5)
  for _ = 2, count do
    local height = between(1, 3)
    block(scene, between(1, 3), between(1, 3), height, between(0, width), between(0, width), height / 2)
  end
  for i = 1, 20000 do
    local x, y, z = direction()
    local scale = length / math.sqrt(x * x + y * y + (z * climb) ^ 2)
    scene.queries[i] = {
      between(0, width), between(0, width), between(0.6, 3), x * scale, y * scale, z * climb * scale,
    }
  end
  return scene
end

function scenes.rays(count) return level(count, 50, 0.2) end
function scenes.short_moves(count) return level(count, 0.25, 0) end
function scenes.long_moves(count) return level(count, 2, 0) end
function scenes.dashes(count) return level(count, 10, 0) end

return function(name, count)
  math.randomseed(7)
  return scenes[name](count)
end
