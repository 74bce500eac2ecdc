-- Writes plane.obj and plane.mtl. From this folder: tycho make_plane.lua

local COLORS = { body = "0.95 0.95 0.92", wing = "0.98 0.62 0.16", glass = "0.2 0.35 0.55" }

local lines, vertex_count = { "# Made by make_plane.lua", "mtllib plane.mtl" }, 0

-- Joins rings of points with faces, and closes both ends.
---@param material string
---@param rings vec3[][]
local function loft(material, rings)
  local sides, first = #rings[1], vertex_count + 1
  lines[#lines + 1] = "usemtl " .. material
  for _, ring in ipairs(rings) do
    -- OBJ files have y up, so north is -z.
    for _, p in ipairs(ring) do lines[#lines + 1] = ("v %.3f %.3f %.3f"):format(p.x, p.z, -p.y) end
    vertex_count = vertex_count + sides
  end
  for row = first, vertex_count - sides, sides do
    for side = 0, sides - 1 do
      local a, b = row + side, row + (side + 1) % sides
      lines[#lines + 1] = ("f %d %d %d %d"):format(a, b, b + sides, a + sides)
    end
  end
  for _, row in ipairs { first, vertex_count - sides + 1 } do
    local corners = {}
    for side = 1, sides do corners[side] = row + side - 1 end
    lines[#lines + 1] = "f " .. table.concat(corners, " ")
  end
end

-- A slice across the body.
local function slice(y, z, radius)
  local ring = {}
  for side = 1, 8 do
    local out = vec2.from_angle(45 * side) * radius
    ring[side] = vec3(out.x, y, z + out.y)
  end
  return ring
end

-- A slice of a wing, from its leading edge back.
local function airfoil(front, chord, thickness)
  local crest = front - vec3.Y * chord * 0.3
  return { front, crest + thickness * chord, front - vec3.Y * chord, crest - thickness * chord }
end

loft("body", { slice(-0.9, 0.06, 0.03), slice(-0.1, 0, 0.14), slice(0.45, 0, 0.16), slice(0.75, -0.01, 0.11) })
loft("wing", { slice(0.75, -0.01, 0.11), slice(1, -0.01, 0.005) })
loft("glass", { slice(0, 0.1, 0.03), slice(0.2, 0.13, 0.09), slice(0.4, 0.13, 0.085), slice(0.58, 0.1, 0.03) })

local LEVEL, UPRIGHT = vec3.Z * 0.06, vec3.X * 0.06
for _, side in ipairs { -1, 1 } do
  loft("wing", { airfoil(vec3(0, 0.4, -0.05), 0.6, LEVEL), airfoil(vec3(side * 0.95, 0.05, 0.03), 0.25, LEVEL) })
  loft("wing", { airfoil(vec3(0, -0.6, 0.05), 0.28, LEVEL), airfoil(vec3(side * 0.36, -0.77, 0.06), 0.15, LEVEL) })
end
loft("wing", { airfoil(vec3(0, -0.52, 0.05), 0.38, UPRIGHT), airfoil(vec3(0, -0.78, 0.42), 0.16, UPRIGHT) })

local model <close> = assert(io.open("plane.obj", "w"))
assert(model:write(table.concat(lines, "\n"), "\n"))

local materials <close> = assert(io.open("plane.mtl", "w"))
for _, name in ipairs { "body", "wing", "glass" } do
  assert(materials:write(("newmtl %s\nKd %s\n"):format(name, COLORS[name])))
end
