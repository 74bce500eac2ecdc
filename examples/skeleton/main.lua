-- A skinned figure that blends two clips. Each tick has three steps: sample each clip into a pose, blend the poses,
-- and draw the model in the result. The figures at the sides show the two poses that go into the blend.
local gfx, input = tycho.gfx, tycho.input

tycho.config { id = "skeleton", title = "Blending two clips", scaling = "fit" }

local SKY, FLOOR, INK, FAINT, BONE = "#1b2333", "#33405a", "#e8edf5", "#8a99b0", "#ffd166"
local WALK_SPEED, RUN_SPEED = 1.3, 3.6 -- metres a second
local FOOTFALL = tycho.audio.synth { wave = "noise", frequency = 900, length = 0.08, decay = 0.075, volume = 0.3 }

local figure = tycho.model.load "figure.glb"
local skeleton, walk, run, wave = figure.skeleton, figure.clips.walk, figure.clips.run, figure.clips.wave
local walking, running, waving, blended = skeleton:pose(), skeleton:pose(), skeleton:pose(), skeleton:pose()

local blend = 0 -- from 0 for the walk to 1 for the run
local stride = 0 -- how many double steps have been taken
local distance, wave_weight, facing = 0, 0, 50
local steered, show_bones = false, false

local function read_input(dt)
  local steer = input.axis("down", "up")
  steered = steered or steer ~= 0
  blend = steered and tycho.clamp(blend + steer * dt, 0, 1) or (1 - tycho.angle.cos(tycho.time.now * 40)) / 2
  facing = facing + input.axis("left", "right") * 120 * dt
  wave_weight = tycho.damp(wave_weight, input.held "space" and 1 or 0, 10, dt)
  if input.pressed "b" then show_bones = not show_bones end
end

function tycho.update(dt)
  read_input(dt)

  -- The clips differ in length. Sampling both at the same fraction of a stride keeps their feet in step.
  local steps = math.floor(2 * stride)
  stride = stride + dt / tycho.lerp(walk.duration, run.duration, blend)
  if math.floor(2 * stride) > steps then tycho.audio.play(FOOTFALL, { volume = 0.5 + blend, rate = 1 + blend / 2 }) end
  distance = distance + dt * tycho.lerp(WALK_SPEED, RUN_SPEED, blend)
  walking:sample(walk, stride * walk.duration)
  running:sample(run, stride * run.duration)
  blended:sample(walk, stride * walk.duration):blend(running, blend)

  -- Given a bone, a blend touches only that bone and those below it, so the legs carry on.
  blended:blend(waving:sample(wave, tycho.time.now), wave_weight, "right_arm")
end

local camera = gfx.camera { view = "perspective", position = vec3(0, -5.6, 1.7), fov = 32 }
camera:look_at(vec3(0, 0, 0.78))

-- A line from each bone to its parent. A pose's world is the model's own space, which `place` takes to the world.
local function draw_bones(pose, place)
  for index = skeleton:find "hips", #skeleton do
    local bone = skeleton:bone(index)
    if bone.name ~= "figure" then
      local joint = place * pose:world_position(index)
      gfx.sphere(joint, 0.028, { color = BONE })
      local parent = place * pose:world_position(bone.parent)
      if bone.name ~= "hips" then gfx.line(joint, parent, { color = BONE, width = 3 }) end
    end
  end
end

-- A round platform, with stripes that pass under the feet.
local function draw_treadmill(place)
  gfx.cylinder(place * vec3(0, 0, -0.04), 0.8, 0.08, { color = FLOOR })
  for stripe = 0, 3 do
    local y = (distance + stripe * 0.4) % 1.6 - 0.8
    local half = math.sqrt(math.max(0.8 ^ 2 - y ^ 2, 0))
    gfx.line(place * vec3(-half, y, 0.005), place * vec3(half, y, 0.005), { color = FAINT })
  end
end

local function draw_figure(pose, at, brightness)
  local place = mat3x4.trs(at, quat.axis_angle(vec3.Z, facing), vec3.ONE)
  draw_treadmill(place)
  if show_bones then draw_bones(pose, place) end
  gfx.model(figure, place, { pose = pose, color = vec3(brightness):to_vec4(show_bones and 0.25 or 1) })
end

local function draw_scene()
  draw_figure(walking, vec3(-2.15, 1.4, 0), 1 - blend * 0.6)
  draw_figure(running, vec3(2.15, 1.4, 0), 0.4 + blend * 0.6)
  draw_figure(blended, vec3(0, 0, 0), 1)
end

local function draw_slider()
  gfx.rect(330, 477, 300, 6, { color = FLOOR, radius = 3 })
  gfx.circle(330 + 300 * blend, 480, 9, { color = BONE })
  gfx.text(("walk %.0f%%"):format(100 - 100 * blend), 312, 480, { align = "right", valign = "middle", color = INK })
  gfx.text(("run %.0f%%"):format(100 * blend), 648, 480, { valign = "middle", color = INK })
  local keys = "Up, Down: blend    Left, Right: turn    Space: wave    B: bones"
  gfx.text(keys, 480, 508, { align = "center", size = 14, color = FAINT })
end

function tycho.draw()
  gfx.clear(SKY)
  gfx.light { direction = vec3(1, 2, -2), ambient = 0.5 }
  camera:draw(draw_scene)
  draw_slider()
end
