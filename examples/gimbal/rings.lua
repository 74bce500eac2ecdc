-- The look of a gimbal: a ring for each axis, hung from the one outside it by two pins.
local gfx = tycho.gfx

local rings = {}

rings.AXES = { x = vec3.X, y = vec3.Y, z = vec3.Z }
rings.COLORS = { x = "#ff6b6b", y = "#6fdc7a", z = "#62a8ff" }

local RADII = { 1.2, 1.42, 1.64 } -- metres, from the inside out
local GAP, THICKNESS = 0.22, 0.035

-- A thin ring about z.
local function torus(radius)
  local AROUND, ACROSS = 64, 8
  local vertices, indices = {}, {}
  for i = 0, AROUND - 1 do
    local out = vec2.from_angle(360 * i / AROUND):to_vec3(0)
    for k = 0, ACROSS - 1 do
      local rim = vec2.from_angle(360 * k / ACROSS) * THICKNESS
      vertices[#vertices + 1] = out * (radius + rim.x) + vec3.Z * rim.y
      for _, step in ipairs { { 0, 0 }, { 1, 0 }, { 0, 1 }, { 0, 1 }, { 1, 0 }, { 1, 1 } } do
        indices[#indices + 1] = (i + step[1]) % AROUND * ACROSS + (k + step[2]) % ACROSS + 1
      end
    end
  end
  return gfx.mesh { vertices = vertices, indices = indices, smooth = true }
end

local MESHES = { torus(RADII[1]), torus(RADII[2]), torus(RADII[3]) }

---Draws a ring that turns about one axis and holds what is inside it by another.
---@param place integer 1 for the innermost
---@param node tycho.Node
---@param turns "x"|"y"|"z"|string
---@param holds "x"|"y"|"z"|string
function rings.draw(place, node, turns, holds)
  local axis, color = rings.AXES[turns], rings.COLORS[turns]
  local flat = quat.from_to(vec3.Z, axis:cross(rings.AXES[holds]))
  gfx.mesh(MESHES[place], node.world_matrix, { rotation = flat, color = color })
  local along = node.world_rotation * quat.from_to(vec3.Z, axis)
  for _, side in ipairs { -1, 1 } do
    local center = node:to_world(axis * side * (RADII[place] + GAP / 2))
    gfx.cylinder(center, 0.06, GAP + 0.1, { rotation = along, color = color })
  end
end

return rings
