-- gfx.world: every body as a flat shape from the top or the side, and as a solid in perspective.
local tycho = require "tycho"
local draw_solid = require "tycho.internal.draw_solid"
local check, gfx, vec2, vec3 = tycho.check, tycho.gfx, tycho.vec2, tycho.vec3

local KINDS = { "fixed", "kinematic", "dynamic", "sensor" } -- in the order of drawing
local COLORS = { fixed = "#7d8ba3", kinematic = "#58c0a0", dynamic = "#f0a35e", sensor = "#ffe066" }
local FILL = { fixed = 0.45, kinematic = 0.8, dynamic = 0.9, sensor = 0.4 }
local OUTLINE, NOSE = { outline = true, width = 1.5 }, { color = "#ffffff", width = 2 }
local EVERYWHERE, WITH_SENSORS = 4e9, { sensors = true }

---What has been worked out from each body's triangles.
---@type table<table, table>
local known = setmetatable({}, { __mode = "k" })

---@param body tycho.Body
local function surface_of(body)
  local triangles = assert(body:triangles())
  known[triangles] = known[triangles] or {}
  return triangles, known[triangles]
end

---The outline of a convex shape's shadow, by Andrew's monotone chain.
---@param vertices vec3[]
---@param plane "xy"|"xz"
---@return vec2[]
local function silhouette(vertices, plane)
  local points, hull = {}, {}
  for i, vertex in ipairs(vertices) do points[i] = vertex[plane] end
  table.sort(points, function(a, b) return a.x < b.x or (a.x == b.x and a.y < b.y) end)
  for _, way in ipairs { { 1, #points, 1 }, { #points, 1, -1 } } do
    local base = #hull
    for i = way[1], way[2], way[3] do
      while #hull > base + 1 and (hull[#hull] - hull[#hull - 1]):cross(points[i] - hull[#hull]) <= 0 do
        hull[#hull] = nil
      end
      hull[#hull + 1] = points[i]
    end
    hull[#hull] = nil
  end
  return hull
end

---Each draws a body's shape at a position, filled or with the options for an outline.
---@type table<string, fun(body: any, at: vec3, plane: "xy"|"xz", options: table?)>
local FLAT = {}

function FLAT.sphere(body, at, _, options) gfx.circle(at, body.sphere, options) end

function FLAT.box(body, at, plane, options)
  local size = body.box[plane]
  gfx.rect(at[plane] - size / 2, size, options)
end

function FLAT.capsule(body, at, plane, options)
  local radius, height = table.unpack(body.capsule)
  local size = vec2(2 * radius, plane == "xy" and 2 * radius or height)
  gfx.rect(at[plane] - size / 2, size, { radius = radius, outline = options ~= nil, width = OUTLINE.width })
end

function FLAT.convex(body, at, plane, options)
  local triangles, cache = surface_of(body)
  cache[plane] = cache[plane] or silhouette(triangles.vertices, plane)
  gfx.push()
  gfx.translate(at)
  gfx.polygon(cache[plane], options)
  gfx.pop()
end

FLAT.wall = FLAT.convex

function FLAT.mesh(body, at, _, options)
  local triangles = surface_of(body)
  local v, indices = triangles.vertices, triangles.indices
  gfx.push()
  gfx.translate(at)
  for i = 1, #indices, 3 do gfx.polygon({ v[indices[i]], v[indices[i + 1]], v[indices[i + 2]] }, options) end
  gfx.pop()
end

---@param body any
---@param at vec3
---@param plane "xy"|"xz"
---@param color tycho.Color
local function draw_flat(body, at, plane, color, kind, outline)
  local shape = body.shape
  if not outline then
    gfx.color(color, FILL[kind])
    FLAT[shape](body, at, plane)
  end
  gfx.color(color, 1)
  FLAT[shape](body, at, plane, OUTLINE)
  local radius = plane == "xy" and kind ~= "fixed" and kind ~= "sensor" and (body.sphere or (body.capsule or {})[1])
  if radius then gfx.line(at, at + tycho.compass.forward(body.facing) * radius, NOSE) end
end

---@param world tycho.World
---@param options tycho.DrawWorldOptions
---@param view string
---@param eye vec3
---@param reach number metres from the eye to the farthest corner of a flat view
local function draw_bodies(world, options, view, eye, reach)
  local plane = view == "top" and "xy" or "xz"
  local seen = view == "top" and vec3(2 * reach, 2 * reach, EVERYWHERE) or vec3(2 * reach, EVERYWHERE, 2 * reach)
  local by_kind, colors = { fixed = {}, kinematic = {}, dynamic = {}, sensor = {} }, options.colors or COLORS
  for _, body in ipairs(view == "perspective" and world:bodies() or world:in_box(eye, seen, WITH_SENSORS)) do
    if body ~= options.ignore then table.insert(by_kind[body.kind], body) end
  end
  for _, kind in ipairs(KINDS) do
    for _, body in ipairs(by_kind[kind]) do
      local color, at = colors[body.tag], body:interpolated(options.alpha or 1)
      if color == nil then color = colors[kind] end
      if color == nil then color = COLORS[kind] end
      if color and view == "perspective" then
        gfx.color(color, (kind == "sensor" or options.outline) and FILL.sensor or 1)
        draw_solid(body, at)
      elseif color then
        draw_flat(body, at, plane, color, kind, options.outline)
      end
    end
  end
end

---A camera above the world that shows all of it.
---@param world tycho.World
local function camera_for(world)
  local low, high = vec3(math.huge), vec3(-math.huge)
  for _, body in ipairs(world:bodies()) do
    local from, to = body:bounds()
    low, high = low:min(from), high:max(to)
  end
  local width, height = gfx.size()
  local zoom = 0.9 * math.min(width / (high.x - low.x), height / (high.y - low.y))
  return gfx.camera { view = "top", position = (low + high) / 2, zoom = math.min(zoom, 64) }
end

---Called by gfx.world, with the view, the eye and the reach of the camera if there is one.
---@param world tycho.World?
---@param options tycho.DrawWorldOptions?
return function(world, options, view, eye, reach)
  world = check.type("gfx.world", 1, world or tycho.world, "world")
  options = check.options("gfx.world", options, { "colors", "alpha", "outline", "ignore" })
  check.type("gfx.world", "colors", options.colors, "table or nil")
  if view then
    draw_bodies(world, options, view, eye:clamp(vec3(-1e9), vec3(1e9)), math.min(reach, EVERYWHERE))
  elseif world.count > 0 then
    camera_for(world):draw(gfx.world, world, options)
  end
end
