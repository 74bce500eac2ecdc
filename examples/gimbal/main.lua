-- Two planes fly between the same orientations. The left one blends three Euler angles, each of which turns a ring
-- of a gimbal. The right one slerps a quaternion. When the middle angle is 90°, the inner and outer rings turn about
-- the same line, and one way of turning is lost: that is gimbal lock. Every order has it, each in a different place.
local gfx, input = tycho.gfx, tycho.input
local rings = require "rings"

tycho.config { id = "gimbal", title = "Gimbal lock", scaling = "fit" }

local ORDERS = { "yxz", "xyz", "xzy", "yzx", "zxy", "zyx" } -- the axes as they are applied: inner ring to outer
local SECONDS, REST = 3, 0.8 -- for a leg of the flight, and between legs
local INK, FAINT, TRAIL, WARNING = "#e8edf5", "#8a99b0", "#ffd166", "#ff9f5a"

local plane = tycho.model.load "plane.obj"
local order, time, paused = ORDERS[1], 0, false

-- Each ring is a node that hangs in the next, so the inner one's world matrix is outer * middle * inner.
local outer = tycho.node {}
local middle = tycho.node { parent = outer }
local inner = tycho.node { parent = middle }
local gimbal = { inner, middle, outer }

local function axis_name(ring) return order:sub(ring, ring) end

-- From the angles of the inner, middle and outer rings.
local function orientation(angles)
  local about = { [axis_name(1)] = angles.x, [axis_name(2)] = angles.y, [axis_name(3)] = angles.z }
  return quat.euler(about.x, about.y, about.z, order)
end

-- The legs of the flight. Each ends at three ring angles.
local function legs()
  -- In the lock the inner ring undoes the outer one; which way round depends on the order.
  local undo = orientation(vec3(90, 90, 90)):same_rotation(orientation(vec3(0, 90, 0))) and 1 or -1
  return {
    { to = vec3(0, 60, 0), text = "One ring turns, and the two ways agree." },
    { to = vec3(180 * undo, 60, 180), text = "60° more, over the top. The angles whirl round; slerp goes straight." },
    { to = vec3(180 * undo, 90, 180), text = "The middle ring goes to 90°, and the other two line up." },
    { to = vec3(70 * undo, 90, 70), text = "Gimbal lock: two angles change, and the plane does not turn at all." },
    { to = vec3(-60, -20, -70), text = "All three change. The angles swerve; slerp keeps to one axis and speed." },
    { to = vec3(0, 0, 0), text = "And home." },
  }
end

-- The ring angles at the ends of the present leg, how much of it is flown, and what it shows.
local function present_leg()
  local all = legs()
  local index = math.floor(time / (SECONDS + REST)) % #all + 1
  local from = all[index - 1] or all[#all]
  return from.to, all[index].to, math.min(time % (SECONDS + REST) / SECONDS, 1), all[index].text
end

local function by_angles(from, to, t) return orientation(from:lerp(to, t)) end
local function by_slerp(from, to, t) return orientation(from):slerp(orientation(to), t) end

-- Each plane hums on its own side, higher the faster it turns. In the lock the left one idles.
local HUM = tycho.audio.synth { wave = "triangle", frequency = 110, length = 0.5, attack = 0, decay = 0, volume = 0.15 }
local hums = {
  { blend = by_angles, voice = tycho.audio.play(HUM, { at = vec2(-1, 0), loop = true }) },
  { blend = by_slerp, voice = tycho.audio.play(HUM, { at = vec2(1, 0), loop = true }) },
}

function tycho.update(dt)
  for i, name in ipairs(ORDERS) do
    if input.pressed(tostring(i)) then order = name end
  end
  if input.pressed "space" then paused = not paused end
  local scrub = input.axis("left", "right")
  time = time + dt * (scrub ~= 0 and 2 * scrub or paused and 0 or 1)

  local from, to, t = present_leg()
  for ring, degrees in ipairs { from:lerp(to, t):unpack() } do
    gimbal[ring].rotation = quat.axis_angle(rings.AXES[axis_name(ring)], degrees)
  end
  for _, hum in ipairs(hums) do
    local degrees = hum.blend(from, to, t):angle_to(hum.blend(from, to, math.min(t + 0.01, 1)))
    hum.voice.rate = tycho.damp(hum.voice.rate, 1 + degrees / 2, 10, dt)
  end
end

local function camera(left)
  local made = gfx.camera { view = "perspective", position = vec3(4.2, 3.4, 2.3), fov = 40 }
  made.viewport = vec4(left, 62, 480, 370)
  made:look_at(vec3.ZERO)
  return made
end

local left_camera, right_camera = camera(0), camera(480)

-- Dots at equal steps of time, where the nose and the right wing have been.
local function draw_trails(blend)
  local from, to, t = present_leg()
  for step = 0, math.floor(t * 40) do
    local rotation = blend(from, to, step / 40)
    gfx.sphere(rotation * vec3(0, 1.05, 0), 0.02, { color = TRAIL, lit = false })
    gfx.sphere(rotation * vec3(1, -0.05, 0), 0.015, { color = FAINT, lit = false })
  end
end

local function draw_euler()
  for ring, node in ipairs(gimbal) do
    rings.draw(ring, node, axis_name(ring), axis_name(ring == 1 and 2 or ring - 1))
  end
  gfx.model(plane, inner.world_matrix)
  draw_trails(by_angles)
end

local function draw_slerp()
  local from, to, t = present_leg()
  gfx.model(plane, { rotation = by_slerp(from, to, t) })
  draw_trails(by_slerp)
  local axis, degrees = (orientation(to) * orientation(from):inverse()):to_axis_angle()
  if degrees > 0.01 then gfx.arrow(axis * -1.6, axis * 1.7, { color = "#d0a9ff", width = 2 }) end
end

local function draw_readings()
  local from, to, t, text = present_leg()
  local angles = from:lerp(to, t)
  gfx.text(("Euler angles, order %s"):format(order), 240, 18, { align = "center", size = 22, color = INK })
  gfx.text("Quaternion slerp", 720, 18, { align = "center", size = 22, color = INK })
  if angles.y > 85 then gfx.text("locked", 240, 46, { align = "center", color = WARNING }) end
  for ring, degrees in ipairs { angles:unpack() } do
    local name = axis_name(ring)
    gfx.text(("%s %.0f°"):format(name, degrees), 140 + 100 * (ring - 1), 436, {
      align = "center",
      color = rings.COLORS[name],
    })
  end
  local parts = ("w %.2f    x %.2f    y %.2f    z %.2f"):format(by_slerp(from, to, t):unpack())
  gfx.text(parts, 720, 436, { align = "center", color = FAINT })
  gfx.text(text, 480, 470, { align = "center", size = 19, color = INK })
  local keys = "1 to 6: order    Space: pause    Left, Right: scrub"
  gfx.text(keys, 480, 508, { align = "center", size = 14, color = FAINT })
end

function tycho.draw()
  gfx.clear "#141a26"
  gfx.light { direction = vec3(-1, -2, -3), ambient = 0.5 }
  left_camera:draw(draw_euler)
  right_camera:draw(draw_slerp)
  draw_readings()
end
