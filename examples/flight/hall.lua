-- The hall: a floor, a roof, four walls and two rows of pillars, all of them boxes.
local hall = {}

hall.SIZE = vec3(24, 36, 14)

---@type {center: vec3, size: vec3, color: string}[]
hall.blocks = {}

local function add(center, size, color)
  hall.blocks[#hall.blocks + 1] = { center = center, size = size, color = color }
end

local size, middle = hall.SIZE, vec3(0, 0, hall.SIZE.z / 2)
for _, side in ipairs { -1, 1 } do
  add(middle + vec3.X * side * (size.x + 1) / 2, size:with_x(1), "#8d99ae")
  add(middle + vec3.Y * side * (size.y + 1) / 2, size:with_y(1), "#a3adc2")
  add(middle + vec3.Z * side * (size.z + 1) / 2, size:with_z(1), side < 0 and "#4a5568" or "#c9ced9")
  for y = -6, 12, 6 do add(middle + vec3(side * 3.5, y - 1, 0), vec3(0.9, 0.9, size.z), "#e6dcc8") end
end

function hall.build()
  for _, block in ipairs(hall.blocks) do
    tycho.world:add { kind = "fixed", box = block.size, position = block.center }
  end
end

return hall
