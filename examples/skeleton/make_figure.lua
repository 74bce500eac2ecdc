-- Writes figure.glb: a skinned figure with the clips "walk", "run" and "wave".
-- From this folder: tycho make_figure.lua
--
-- It is modelled with z up and facing south, which is how glTF's "y up, facing +z" comes out in Tycho.
local glb = require "glb"
local sin, cos = tycho.angle.sin, tycho.angle.cos

local function add(list, ...) table.move({ ... }, 1, select("#", ...), #list + 1, list) end
local function y_up(v) return v.x, v.z, 0 - v.y end

-- The bones. None is turned at rest, so a bone's inverse bind matrix just undoes its place.
local nodes, bones, inverse_binds = {}, {}, {}

local function bone(name, parent_name, at)
  local parent = bones[parent_name]
  bones[name] = { index = #nodes, at = at, offset = parent and at - parent.at or at }
  nodes[#nodes + 1] = { name = name, translation = { y_up(bones[name].offset) } }
  add(inverse_binds, table.unpack(mat4.translation(-vec3(y_up(at))):to_columns()))
  if not parent then return end
  local node = nodes[parent.index + 1]
  node.children = node.children or {}
  add(node.children, bones[name].index)
end

local SIDES = { { "left", 1 }, { "right", -1 } }

bone("hips", nil, vec3(0, 0, 0.92))
bone("chest", "hips", vec3(0, 0, 1.15))
bone("head", "chest", vec3(0, 0, 1.47))
for _, side in ipairs(SIDES) do
  local name, x = side[1] .. "_", side[2]
  bone(name .. "arm", "chest", vec3(0.23 * x, 0, 1.36))
  bone(name .. "forearm", name .. "arm", vec3(0.25 * x, 0, 1.09))
  bone(name .. "hand", name .. "forearm", vec3(0.26 * x, 0, 0.85))
  bone(name .. "thigh", "hips", vec3(0.095 * x, 0, 0.88))
  bone(name .. "shin", name .. "thigh", vec3(0.1 * x, 0, 0.49))
  bone(name .. "foot", name .. "shin", vec3(0.1 * x, 0, 0.09))
end

-- The mesh. Its colours are amounts of light, as glTF has them.
local SUIT, TROUSERS, SKIN = vec3(0.95, 0.25, 0.05), vec3(0.04, 0.12, 0.3), vec3(0.85, 0.55, 0.36)
local WHITE, DARK = vec3(0.9, 0.9, 0.85), vec3(0.015, 0.015, 0.025)
local AROUND = 14
local positions, normals, colors, joints, weights, indices = {}, {}, {}, {}, {}, {}

-- A vertex follows the last bone of the chain that it has passed, and shares itself with the one before near the joint.
local function weigh(point, chain)
  local near, far, share = bones[chain[1]], bones[chain[1]], 0
  for i = 2, #chain do
    local before, joint = bones[chain[i - 1]], bones[chain[i]]
    local past = tycho.smoothstep(-0.08, 0.08, (point - joint.at):scalar_project(joint.at - before.at))
    if past > 0 then near, far, share = before, joint, past end
  end
  if share == 1 then near, share = far, 0 end
  add(joints, near.index, share > 0 and far.index or 0, 0, 0)
  add(weights, 1 - share, share, 0, 0)
end

local function add_ring(center, frame, radius, pitch, color, chain)
  local first = #positions // 3
  for side = 0, AROUND - 1 do
    local normal = frame * vec2.from_angle(360 * side / AROUND):to_vec3(0) * cos(pitch) + frame * vec3.Z * sin(pitch)
    add(positions, y_up(center + normal * radius))
    add(normals, y_up((normal / radius):normalize()))
    add(colors, color:unpack())
    weigh(center + normal * radius, chain)
    local a, b = first + side, first + (side + 1) % AROUND
    if pitch > -90 then add(indices, a - AROUND, b - AROUND, a, a, b - AROUND, b) end
  end
end

-- A tapering tube with round ends. Each radius is a vec3, so that it can be flatter one way.
local function limb(from, from_radius, to, to_radius, color, chain)
  local frame, steps = quat.from_to(vec3.Z, to - from), math.ceil(from:distance(to) / 0.04)
  for pitch = -90, 0, 22.5 do add_ring(from, frame, from_radius, pitch, color, chain) end
  for step = 1, steps do
    add_ring(from:lerp(to, step / steps), frame, from_radius:lerp(to_radius, step / steps), 0, color, chain)
  end
  for pitch = 22.5, 90, 22.5 do add_ring(to, frame, to_radius, pitch, color, chain) end
end

local function ball(center, radius, color, name) limb(center, radius, center, radius, color, { name }) end

ball(vec3(0, 0, 0.91), vec3(0.18, 0.125, 0.14), TROUSERS, "hips")
limb(vec3(0, 0, 0.99), vec3(0.175, 0.13, 0.07), vec3(0, 0, 1.32), vec3(0.21, 0.135, 0.13), SUIT, { "hips", "chest" })
ball(vec3(0, 0, 1.45), vec3(0.11, 0.11, 0.04), WHITE, "chest")
ball(vec3(0, -0.01, 1.61), vec3(0.145, 0.15, 0.16), SKIN, "head")
ball(vec3(0, 0.02, 1.67), vec3(0.155, 0.155, 0.125), TROUSERS, "head")
ball(vec3(0, -0.13, 1.69), vec3(0.11, 0.13, 0.018), TROUSERS, "head")
ball(vec3(0, -0.16, 1.585), vec3(0.025), SKIN, "head")
for _, side in ipairs(SIDES) do
  local name, x = side[1] .. "_", side[2]
  local arm, leg = { name .. "arm", name .. "forearm" }, { name .. "thigh", name .. "shin" }
  local wrist, ankle = bones[name .. "hand"].at, bones[name .. "foot"].at
  ball(vec3(0.055 * x, -0.14, 1.625), vec3(0.018, 0.018, 0.024), DARK, "head")
  limb(bones[arm[1]].at, vec3(0.07), wrist + vec3.Z * 0.04, vec3(0.048), SUIT, arm)
  ball(wrist - vec3.Z * 0.04, vec3(0.045, 0.058, 0.068), SKIN, name .. "hand")
  limb(bones[leg[1]].at, vec3(0.095), ankle + vec3.Z * 0.04, vec3(0.055), TROUSERS, leg)
  ball(ankle + vec3(0, -0.05, -0.03), vec3(0.068, 0.14, 0.06), WHITE, name .. "foot")
end

-- The clips. Each is a function from the phase, in degrees, to rotations by bone and the lift of the hips.
local function forward(degrees) return quat.axis_angle(vec3.X, -degrees) end -- for a limb that hangs down

local function gait(style)
  return function(phase)
    local turns = {
      hips = quat.euler(style.lean, 0, -6 * sin(phase)),
      chest = quat.euler(style.lean / 2, 0, 15 * sin(phase)),
      head = quat.euler(-style.lean, 0, -9 * sin(phase)),
    }
    for _, side in ipairs(SIDES) do
      local name, swing, lifted = side[1] .. "_", side[2] * sin(phase), (1 + side[2] * cos(phase + 25)) / 2
      turns[name .. "thigh"] = forward(style.stride * swing + style.lean + style.knee / 6)
      turns[name .. "shin"] = forward(-6 - style.knee * lifted ^ 2)
      turns[name .. "foot"] = forward(8 * swing - 10 * lifted + 3)
      turns[name .. "arm"] = forward(-style.stride * swing) * quat.axis_angle(vec3.Y, -7 * side[2])
      turns[name .. "forearm"] = forward(style.elbow - 12 * swing)
    end
    return turns, style.lift + style.bob * cos(2 * phase)
  end
end

local function wave(phase)
  return {
    right_arm = quat.axis_angle(vec3.Y, 125),
    right_forearm = quat.axis_angle(vec3.Y, 35 + 28 * sin(phase)),
    right_hand = quat.axis_angle(vec3.Y, 15 * sin(phase - 40)),
  }
end

local function animation(name, seconds, pose_at)
  local KEYS = 24
  local times, rotations, lifts = {}, {}, {}
  for key = 0, KEYS do
    local turns, lift = pose_at(360 * key / KEYS)
    add(times, seconds * key / KEYS)
    if lift then add(lifts, y_up(bones.hips.offset + vec3.Z * lift)) end
    for bone_name, q in pairs(turns) do
      rotations[bone_name] = rotations[bone_name] or {}
      add(rotations[bone_name], q.x, q.z, -q.y, q.w)
    end
  end
  local input, samplers, channels = glb.store("SCALAR", "f", times), {}, {}
  local function track(node, path, kind, values)
    add(channels, { sampler = #samplers, target = { node = node, path = path } })
    add(samplers, { input = input, output = glb.store(kind, "f", values) })
  end
  for index, node in ipairs(nodes) do
    if rotations[node.name] then track(index - 1, "rotation", "VEC4", rotations[node.name]) end
  end
  if #lifts > 0 then track(bones.hips.index, "translation", "VEC3", lifts) end
  return { name = name, samplers = samplers, channels = channels }
end

local animations = {
  animation("walk", 1.1, gait { stride = 24, knee = 55, elbow = 20, lean = 2, lift = -0.022, bob = 0.022 }),
  animation("run", 0.66, gait { stride = 42, knee = 105, elbow = 90, lean = 11, lift = -0.01, bob = -0.03 }),
  animation("wave", 0.6, wave),
}

local all_joints = {}
for index = 1, #nodes do all_joints[index] = index - 1 end
add(nodes, { name = "figure", mesh = 0, skin = 0 })

local attributes = {
  POSITION = glb.store("VEC3", "f", positions),
  NORMAL = glb.store("VEC3", "f", normals),
  COLOR_0 = glb.store("VEC3", "f", colors),
  JOINTS_0 = glb.store("VEC4", "H", joints),
  WEIGHTS_0 = glb.store("VEC4", "f", weights),
}

glb.write("figure.glb", {
  scene = 0,
  scenes = { { nodes = { bones.hips.index, #nodes - 1 } } },
  nodes = nodes,
  meshes = { { primitives = { { attributes = attributes, indices = glb.store("SCALAR", "H", indices) } } } },
  skins = { { joints = all_joints, inverseBindMatrices = glb.store("MAT4", "f", inverse_binds) } },
  animations = animations,
})
