-- The pictures of the math guide: `./dev docs` draws each with `tycho docs/pictures NAME --screenshot NAME.png`.
local gfx, compass = tycho.gfx, tycho.compass

tycho.config { width = 640, height = 280 }

local BLUE, PINK, GOLD, GREY, GREEN = "#7fd6ff", "#ff8fa3", "#ffd166", "#8a99b0", "#b8f28b"

local function label(text, at, color) gfx.text(text, at, { color = color, align = "center", valign = "middle" }) end
local function arrow(from, to, color) gfx.arrow(from, to, { color = color, width = 2.5 }) end

local function from_above(centre, zoom, fn) gfx.camera { view = "top", position = centre, zoom = zoom }:draw(fn) end

local function from_aside(eye, target, viewport, fn)
  local camera = gfx.camera { view = "perspective", position = eye, fov = 30, viewport = viewport }
  camera:look_at(target)
  camera:draw(fn)
end

local pictures = {}

function pictures.dot()
  from_above(vec2(0.45, 1), 60, function()
    for i, degrees in ipairs { 45, 90, 125 } do
      local origin, a = vec2(i * 3.5 - 7.9 + (i == 3 and 0.7 or 0), 0), vec2.from_angle(degrees) * 2.1
      gfx.line(origin + a, origin + a:project(vec2.X), { color = GREY })
      arrow(origin, origin + vec2(2, 0), PINK)
      gfx.line(origin - vec2(0, 0.14), origin + a:project(vec2.X) - vec2(0, 0.14), { color = GOLD, width = 5 })
      arrow(origin, origin + a, BLUE)
      label("a", origin + a * 1.13, BLUE)
      label("b", origin + vec2(2, 0.3), PINK)
      label(({ "a·b > 0", "a·b = 0", "a·b < 0" })[i], origin + vec2(0.7, -0.6), GOLD)
    end
  end)
end

function pictures.cross()
  local a, b = vec3(1.6, 0, 0), vec3(0.5, 1, 0)
  from_aside(vec3(2.5, -5, 2.9), vec3(0.8, 0.3, 0.6), nil, function()
    gfx.polygon({ vec3(), a, a + b, b }, { color = GOLD .. "30" })
    arrow(vec3(), a, BLUE)
    arrow(vec3(), b, PINK)
    arrow(vec3(), a:cross(b), GOLD)
    label("a", a * 1.1, BLUE)
    label("b", b * 1.25, PINK)
    label("a × b", a:cross(b) + vec3(0.4, 0, -0.05), GOLD)
    label("area = |a × b|", (a + b) / 2, GOLD)
  end)
end

function pictures.reflection()
  local v, n = vec2(4, -3), vec2.Y
  from_above(vec2(0, 1.35), 58, function()
    gfx.line(vec2(-5, 0), vec2(5, 0), { color = GREY, width = 4 })
    arrow(-v, -v + v:reject(n), GREEN)
    arrow(-v + v:reject(n), vec2(), GOLD)
    arrow(-v, vec2(), BLUE)
    arrow(vec2(), v:reflect(n), PINK)
    label("v", vec2(-2.4, 1.3), BLUE)
    label("v:reflect(n)", vec2(3.2, 1.3), PINK)
    label("v:reject(n)", vec2(-2, 3.3), GREEN)
    label("v:project(n)", vec2(1, 2.5), GOLD)
    label("a wall, whose normal n points up", vec2(0, -0.45), GREY)
  end)
end

function pictures.turning()
  from_above(vec2(0, 0.25), 80, function()
    local function at(facing, distance) return compass.forward(facing) * distance end
    gfx.line(vec2(), at(0, 1.6), { color = GREY })
    label("north", at(0, 1.8), GREY)
    gfx.arc(vec2(), 1.1, 110, 40, { color = GOLD, outline = true, width = 3 })
    gfx.arc(vec2(), 0.9, 110, 400, { color = GREY, outline = true })
    arrow(vec2(), at(340, 1.5), BLUE)
    arrow(vec2(), at(50, 1.5), PINK)
    label("from 340°", at(340, 1.5) - vec3(0.6, 0, 0), BLUE)
    label("to 50°", at(50, 1.5) + vec3(0.45, 0, 0), PINK)
    label("70° clockwise", vec2(0.95, 1.4), GOLD)
    label("290° by plain numbers", vec2(0, -1.15), GREY)
  end)
end

function pictures.order()
  local move, turn = mat3x4.translation(vec3(4, 0, 0)), mat3x4.axis_angle(vec3.Z, 60)
  local function ship(matrix, color)
    local points = {}
    for i, point in ipairs { vec3(1, 0, 0), vec3(-0.6, 0.6, 0), vec3(-0.25, 0, 0), vec3(-0.6, -0.6, 0) } do
      points[i] = matrix * point
    end
    gfx.polygon(points, { color = color })
  end
  for _, case in ipairs { { 6.5, turn, move * turn, "move * turn" }, { -2.8, move, turn * move, "turn * move" } } do
    from_above(vec2(case[1], 1.3), 36, function()
      gfx.line({ vec2(0, 4.6), vec2(), vec2(5.4, 0) }, { color = GREY })
      ship(mat3x4.IDENTITY, GREY .. "70")
      ship(case[2], BLUE .. "90")
      ship(case[3], GOLD)
      label(case[4], vec2(2.2, -1.7), GOLD)
    end)
  end
end

function pictures.gimbal()
  local function ring(rotation, axis, radius, color)
    local points, side = {}, axis.zxy
    for i = 0, 72 do points[#points + 1] = rotation * quat.axis_angle(axis, i * 5) * side * radius end
    gfx.line(points, { color = color, width = 3 })
    arrow(vec3(), rotation * axis * (radius + 0.25), color)
  end
  for i, pitch in ipairs { 25, 90 } do
    from_aside(vec3(4, 3, 2.2), vec3(0, 0, -0.05), { (i - 1) * 320, 0, 320, 280 }, function()
      ring(quat.IDENTITY, vec3.Z, 1, BLUE)
      ring(quat.IDENTITY, vec3.X, 0.85, PINK)
      ring(compass.orientation(0, pitch), vec3.Y, 0.7, GREEN)
      label(("pitch %d°"):format(pitch), vec3(0, 0, -1.4), GOLD)
    end)
  end
  for i, entry in ipairs { { "yaw", BLUE }, { "pitch", PINK }, { "roll", GREEN } } do
    label(entry[1], vec2(320, 10 + i * 20), entry[2])
  end
end

function tycho.draw()
  gfx.clear("#141a24")
  pictures[arg[1]]()
end
