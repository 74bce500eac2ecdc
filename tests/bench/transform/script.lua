-- The same kinds of work as main.c, through the Lua API. Prints nanoseconds a node or vertex.
local tycho = require "tycho"
local vec3, vec4, quat = tycho.vec3, tycho.vec4, tycho.quat

local COUNT, BONES = 100000, 64

local function time(name, count, repeats, work)
  local best = math.huge
  for _ = 1, 8 do
    local start = os.clock()
    for _ = 1, repeats do work() end
    best = math.min(best, os.clock() - start)
  end
  print(name, best / repeats / count * 1e9)
end

local function list(count, make)
  local items = {}
  for i = 1, count do items[i] = make(i, items) end
  return items
end

math.randomseed(1)
local function direction() return vec3(math.random() - 0.5, math.random() - 0.5, math.random() - 0.5):normalize() end
local function turn() return quat.axis_angle(direction(), math.random() * 360) end
local function bone() return math.random(BONES) end

local parents, turns = list(COUNT, function(i) return (i + 2) // 4 end), list(COUNT, turn)
local tree, rotations, places = tycho.tree(parents), tycho.array("quat", turns), tycho.array("vec3", COUNT)
tree:set_all { position = tycho.array("vec3", list(COUNT, direction)), rotation = rotations }
time("tree", COUNT, 10, function() tree:set(1, { rotation = turns[1] }):world_positions(places) end)
time("tree_in_and_out", COUNT, 10, function() tree:set_all({ rotation = rotations }):world_positions(places) end)

local skeleton = tycho.skeleton(list(BONES, function(i)
  return { parent = i > 1 and i // 2 or nil, position = direction(), rotation = turn() }
end))
local pose = skeleton:pose():set(1, { rotation = turn() })
local skin = skeleton:skin {
  positions = list(COUNT, direction),
  normals = list(COUNT, direction),
  bones = list(COUNT, function() return vec4(bone(), bone(), bone(), bone()) end),
  weights = list(COUNT, function() return vec4(0.4, 0.3, 0.2, 0.1) end),
}
local positions, normals = skin:apply(pose)
time("skin", COUNT, 10, function() skin:apply(pose, positions, normals) end)

local clip = skeleton:clip {
  tracks = list(BONES, function() return { rotation = list(30, function(i) return { i / 30, turn() } end) } end),
}
local other = skeleton:pose()
time("two_clips", BONES, 200, function() pose:sample(clip, 0.31):blend(other:sample(clip, 0.72), 0.4) end)

local nodes = list(COUNT, function(i, made) return tycho.node { parent = made[parents[i]], position = direction() } end)
time("nodes", COUNT, 1, function()
  for i, node in ipairs(nodes) do node.rotation = turns[i] end
  for i, node in ipairs(nodes) do places[i] = node.world_position end
end)
