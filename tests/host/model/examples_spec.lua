local support = require "tests.host.support"

local function copy_of(example)
  local folder = support.path()
  support.shell("cp -r " .. support.quote("examples/" .. example, folder))
  return folder
end

-- Plays an example with code added to its main file, and returns what that printed and the last frame.
local function play(example, code, replay, frames)
  local folder, picture = copy_of(example), support.path ".png"
  support.write(folder .. "/main.lua", support.read(folder .. "/main.lua") .. code)
  local result =
    support.run { folder, "--headless", "--replay", support.file(replay), "--frames", frames, "--screenshot", picture }
  return support.output(result), support.image(picture)
end

local function count_orange(picture, left, right)
  local count = 0
  for y = 0, picture.height - 1, 4 do
    for x = left, right - 1, 4 do
      local r, g, b = picture:pixel(x, y)
      if r > 50 and g < 0.7 * r and g > 0.4 * r and b < 0.35 * r then count = count + 1 end
    end
  end
  return count
end

describe("examples/gimbal", function()
  it("locks in the chosen order, with its rings and its planes in agreement", function()
    local output, picture = play("gimbal", [[
      time = 3 * (SECONDS + REST) + 1
      local before
      tycho.on("draw", function()
        local from, to, t = present_leg()
        print(order, inner.world_rotation:same_rotation(by_slerp(from, to, t)), inner.rotation ~= before)
        before = inner.rotation
      end)
    ]], "2 down 2\n3 down 3\n4 down 4\n5 down 5\n6 down 6\n", 6)
    assert.equal(("yxz xyz xzy yzx zxy zyx "):gsub(" ", "\ttrue\ttrue\n"), output)
    assert.is_true(count_orange(picture, 0, 480) > 30 and count_orange(picture, 480, 960) > 30)
  end)
end)

describe("examples/skeleton", function()
  it("shows three figures, and the middle one waves", function()
    local output, picture = play("skeleton", [[
      wave_weight = 1
      tycho.on("quit", function()
        for _, pose in ipairs { walking, blended } do
          print(pose:world_position "right_hand".z > pose:world_position "head".z)
        end
      end)
    ]], "1 down space\n", 2)
    assert.equal("false\ntrue\n", output)
    for left = 0, 640, 320 do assert.is_true(count_orange(picture, left, left + 320) > 30) end
  end)
end)

describe("the examples' models", function()
  it("are what their scripts make", function()
    for example, names in pairs {
      gimbal = { "make_plane.lua", "plane.obj", "plane.mtl" },
      skeleton = { "make_figure.lua", "figure.glb" },
    } do
      local folder = copy_of(example)
      for i = 2, #names do assert(os.remove(folder .. "/" .. names[i])) end
      support.output(support.run { names[1], "--headless", cwd = folder })
      for i = 2, #names do
        local kept = support.read(("examples/%s/%s"):format(example, names[i]))
        assert.is_true(support.read(folder .. "/" .. names[i]) == kept)
      end
    end
  end)
end)
