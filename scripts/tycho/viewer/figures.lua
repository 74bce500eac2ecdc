-- How show draws each type of value.
local tycho = require "tycho"
local draw_solid = require "tycho.internal.draw_solid"
local literal = require "tycho.internal.literal"
local gfx, vec3, mat4 = tycho.gfx, tycho.vec3, tycho.mat4

---@class tycho.viewer.Figure
---@field extent fun(value: any): vec3[] points that the view must hold
---@field anchor? fun(value: any): vec3 where its name goes; it is not drawn unless that is within reach
---@field draw fun(value: any, color: string, size: number) `size` is a length that suits the view
---@field text fun(value: any): string

---By `tycho.type`, and "points" for lists and arrays.
---@type table<string, tycho.viewer.Figure>
local figures = {}

local AXES = { { vec3.X, "#f0605a" }, { vec3.Y, "#6fd06a" }, { vec3.Z, "#5b9cff" } }
local MOST_POINTS, MOST_NODES = 5000, 1000

local function point_of(value) return value:to_vec3() end

figures.vec3 = {
  anchor = point_of,
  extent = function(value) return { point_of(value), vec3.ZERO } end,
  text = literal.vector,
  draw = function(value, color)
    local tip = point_of(value)
    if tip.z ~= 0 then gfx.line(vec3.ZERO, tip:with_z(0), tip, { color = color .. "50" }) end
    gfx.arrow(vec3.ZERO, tip, { color = color, width = 3, head = 14 })
  end,
}
for _, kind in ipairs { "vec2", "vec4", "ivec2", "ivec3" } do figures[kind] = figures.vec3 end

---Where a transform takes the axes.
---@param matrix mat3x4|mat4
---@param length number
local function draw_frame(matrix, length)
  for _, axis in ipairs(AXES) do
    local from, to = matrix * vec3.ZERO, matrix * (axis[1] * length)
    if from:is_finite() and to:is_finite() then gfx.arrow(from, to, { color = axis[2], width = 3, head = 12 }) end
  end
end

---Where it takes the corners of the unit cube; bits 0 to 2 of the index less 1 are x, y and z.
---@param matrix mat3|mat3x4|mat4
local function corners(matrix)
  local points = {}
  for i = 0, 7 do points[i + 1] = matrix * vec3(i & 1, i >> 1 & 1, i >> 2) end
  return points
end

local function draw_transform(matrix, color)
  local points = corners(matrix)
  for i = 0, 7 do
    for _, bit in ipairs { 1, 2, 4 } do
      local from, to = points[i + 1], points[(i | bit) + 1]
      if i > 0 and i & bit == 0 and (from + to):is_finite() then gfx.line(from, to, { color = color .. "b0" }) end
    end
  end
  draw_frame(matrix:to_mat4(), 1)
end

figures.mat4 = {
  anchor = function(matrix) return matrix:to_mat3x4() * vec3.ZERO end,
  extent = corners,
  draw = draw_transform,
  text = function(matrix)
    local position, rotation, scale = matrix:to_mat4():decompose()
    return ("%s at %s, %s, scale %s"):format(tycho.type(matrix), literal.vector(position), literal.turn(rotation),
      literal.vector(scale))
  end,
}
figures.mat3, figures.mat3x4 = figures.mat4, figures.mat4

figures.quat = {
  anchor = function(q) return q:to_axis_angle() * 1.2 end,
  extent = function() return { vec3(-0.8), vec3(0.8) } end,
  text = literal.turn,
  draw = function(q, color)
    local axis, degrees = q:to_axis_angle()
    draw_frame(mat4.rotation(q), 1)
    if degrees == 0 or not q:is_finite() then return end
    gfx.line(axis * -1.2, axis * 1.2, { color = color, width = 2 })
    local spoke, arc = tycho.quat.look(axis) * vec3(0.35, 0.8, 0), {}
    for i = 0, 32 do arc[i + 1] = tycho.quat.axis_angle(axis, degrees * i / 32) * spoke end
    gfx.line(axis * 0.8, arc[1], { color = color .. "80" })
    gfx.line(arc, { color = color, width = 2 })
    gfx.arrow(arc[29], arc[33], { color = color, width = 2, head = 10 })
  end,
}

---Evenly spaced ones, if there are too many to draw.
local function some_points(list)
  local points = {}
  for i = 1, #list, math.ceil(#list / MOST_POINTS + 1e-9) do
    local point = point_of(list[i])
    points[#points + 1] = point:is_finite() and point or nil
  end
  return points
end

figures.points = {
  extent = some_points,
  text = function(list) return #list .. " points" end,
  draw = function(list, color, size)
    local points = some_points(list)
    if type(list) == "table" and #points > 1 then gfx.line(points, { color = color .. "a0" }) end
    local options = { color = color, lit = false }
    for _, point in ipairs(points) do gfx.box(point, size / 14, options) end
  end,
}

---A node and those below it.
local function family(root)
  local nodes = { root }
  for _, node in ipairs(nodes) do
    local children = node.children
    table.move(children, 1, math.min(#children, MOST_NODES - #nodes), #nodes + 1, nodes)
  end
  return nodes
end

figures.node = {
  anchor = function(node) return node.world_position end,
  extent = function(root)
    local points = family(root)
    for i, node in ipairs(points) do points[i] = node.world_position end
    return table.move({ points[1] - 0.5, points[1] + 0.5 }, 1, 2, #points + 1, points)
  end,
  text = function(node) return "node at " .. literal.vector(node.world_position) end,
  draw = function(root, color, size)
    for _, node in ipairs(family(root)) do
      if node.parent then gfx.line(node.parent.world_position, node.world_position, { color = color, width = 2 }) end
      draw_frame(node.world_matrix, size)
    end
  end,
}

---Points that bound the bodies, or an even sample of very many.
---@param bodies tycho.Body[]
local function body_extent(bodies)
  local points = {}
  for i = 1, #bodies, math.ceil(#bodies / MOST_POINTS + 1e-9) do
    local body = bodies[i]
    local capsule, triangles = body.capsule, body:triangles()
    local half = body.box and body.box / 2 or vec3(body.sphere or capsule and capsule.height / 2 or 0)
    points[#points + 1], points[#points + 2] = body.position + half, body.position - half
    for _, vertex in ipairs(triangles and triangles.vertices or {}) do points[#points + 1] = body.position + vertex end
  end
  return points
end

figures.body = {
  anchor = function(body) return body.position end,
  extent = function(body) return body_extent { body } end,
  text = function(body) return ("%s at %s"):format(body.tag or "body", literal.vector(body.position)) end,
  draw = function(body, color)
    if not body.removed then draw_solid(body, body.position, { color = color }) end
  end,
}

figures.model = {
  extent = function(model) return { model.min, model.max } end,
  text = function(model) return ("model of %d triangles"):format(model.triangle_count) end,
  draw = function(model) gfx.model(model) end,
}

figures.world = {
  extent = function(world) return body_extent(world:bodies()) end,
  text = function(world) return "bodies: " .. #world:bodies() end,
  draw = function(world) gfx.world(world) end,
}

return figures
