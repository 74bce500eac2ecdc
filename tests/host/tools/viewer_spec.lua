local screen = require "tests.host.support.screen"
local support = require "tests.host.support"

local YELLOW, BLUE, RED, GREEN = "\255\200\87", "\94\200\242", "\240\96\90", "\111\208\106"

-- The box round the pixels of a colour, outside the legend.
local function bounds(path, color, is_legend)
  local image, box = support.image(path), nil
  local at = image.bytes:find(color .. "\255", 1, true)
  while at do
    local x, y = (at - 1) // 4 % image.width, (at - 1) // 4 // image.width
    if not is_legend(x, y) then
      box = box or { left = x, right = x, top = y }
      box.left, box.right, box.bottom = math.min(box.left, x), math.max(box.right, x), y
      box.top_x = box.top_x or x
    end
    at = image.bytes:find(color .. "\255", at + 4, true)
  end
  return box
end

local function shown(path, color) return bounds(path, color, function(x) return x < 30 end) end
local function plotted(path, color) return bounds(path, color, function(x, y) return x > 835 and y < 40 end) end

local function run(code, ...)
  local folder = support.folder()
  return folder .. "/", support.output(support.run { cwd = folder, "-e", code, ... })
end

describe("saved pictures", function()
  local folder
  setup(function()
    folder = run [[
      show(vec2(2, 0), vec2(0, -1), "flat.png")
      show(quat.axis_angle(vec3.Z, 90), { pitch = -90, facing = 0, save = "turn.png" })
      show(node { parent = node { position = vec3(5, 0, 0) }, position = vec3(0, 5, 0) }, "node.png")
      world:add { sphere = 1, position = vec3(500, 0, 0) }
      show(world, "world.png")
      show(world:add { capsule = { 0.5, 2 } }, world:add { kind = "fixed", wall = { vec2(), vec2(3, 4) } }, "body.png")
      show(vec3(0 / 0), vec3(1e300), vec3(), quat(0 / 0, 0, 0, 0), mat4.scaling(0), mat4.perspective(60, 1, 1, 9),
        { vec2(1 / 0, 0) }, array("vec3", 20000), array("vec2", 0), physics.world(),
        { size = vec2(64, 32), save = "odd.png" })
      plot({ y = function(x) return -(x - 3) ^ 2 end }, 2, 6, "hill.png")
      plot({ y = function(x) return math.sqrt(x) end }, -1, 1, "root.png")
      local spiky = {}
      for i = 1, 8000 do spiky[i] = i == 6001 and 100 or i % 2 end
      plot(spiky, "spike.png")
      plot(function() return 0 / 0 end, function() end, function() return 1e308 end, { 7 }, "nothing.png")
    ]]
  end)

  it("show flat vectors from above, to scale and with north up", function()
    local east, south = shown(folder .. "flat.png", YELLOW), shown(folder .. "flat.png", BLUE)
    assert.near(east.left, (south.left + south.right) / 2, 3)
    assert.near(south.top, (east.top + east.bottom) / 2, 3)
    assert.near(2, (east.right - east.left) / (south.bottom - south.top), 0.05)
  end)

  it("show where a rotation takes the axes", function()
    local x, y = shown(folder .. "turn.png", RED), shown(folder .. "turn.png", GREEN)
    assert.is_true(x.top < 170 and math.abs(x.bottom - 270) < 4 and y.left < 380 and math.abs(y.right - 480) < 4)
  end)

  it("frame nodes and worlds wherever they are", function()
    assert.truthy(shown(folder .. "node.png", RED))
    local r, g, b = support.image(folder .. "world.png"):pixel(480, 270)
    assert.is_true(r + g + b > 200)
    local red, _, blue = support.image(folder .. "body.png"):pixel(480, 270)
    assert.is_true(blue > red + 40)
  end)

  it("have the size that is asked for, whatever is in them", function()
    local image = support.image(folder .. "odd.png")
    assert.same({ 64, 32, 960 }, { image.width, image.height, support.image(folder .. "nothing.png").width })
  end)

  it("plot a function over its range, with gaps where it has no value", function()
    local hill, root = plotted(folder .. "hill.png", YELLOW), plotted(folder .. "root.png", YELLOW)
    assert.near(0.25, (hill.top_x - hill.left) / (hill.right - hill.left), 0.05)
    assert.near(0.5, (root.left - hill.left) / (root.right - hill.left), 0.01)
  end)

  it("plot a long list without losing a spike", function()
    local list = plotted(folder .. "spike.png", YELLOW)
    assert.near(0.75, (list.top_x - list.left) / (list.right - list.left), 0.01)
    assert.is_true(list.top > 30 and list.top < 80)
  end)
end)

describe("show and plot", function()
  it("say what they cannot take, and then leave nothing running", function()
    local _, output = run [[
      for _, call in ipairs {
        { show, vec3(), 3 }, { show, { at = "home" } }, { show, vec3(), { pich = 1 } }, { plot, "quad" },
        { plot, tostring }, { plot, math.sin, 1, 1 }, { plot, true }, { plot, math.sin, "missing/x.png" },
      } do print(select(2, pcall(table.unpack(call)))) end
    ]]
    for _, part in ipairs {
      "#2 to 'show'", "bad 'at' for 'show'", "did you mean 'pitch'", "did you mean 'quad_in'", 'gives "0.0" at 0',
      "from < to", "#1 to 'plot'", "missing/x.png",
    } do
      support.contains(output, part)
    end
  end)

  it("orbit with the mouse, and close with Escape", function()
    local replay = support.file "1 down mouse1\n2 motion 450 0\n"
    local code = "show(vec2(1, 0), vec2(0, 3))"
    local folder = run(code, "--headless", "--frames", 3, "--replay", replay, "--screenshot", "a.png")
    local east, north = shown(folder .. "a.png", YELLOW), shown(folder .. "a.png", BLUE)
    assert.is_true(east.left < north.left and north.bottom > east.bottom + 200)
    run("show(vec3.X)", "--headless", "--replay", support.file "5 down escape\n")
  end)

  it("live in a window beside the prompt, which outlasts it", function()
    local display <close> = screen.start()
    local prompt <close> = require("tests.host.support.terminal").start { env = display.env }
    prompt:enter "local kept = 41; show(vec3(1, 2, 3))"
    local function window()
      return support.run { program = "xdotool", env = display.env, "search", "--onlyvisible", "--class", "tycho" }
        .stdout:match "%d+"
    end
    display:xdotool("windowfocus", "--sync", support.wait_for(window), "key", "Escape")
    support.wait_for(function() return not window() end)
    prompt:enter 'plot("linear") print(("<%d>"):format(kept + 1))'
    prompt:expect "<42>"
    support.wait_for(window)
  end)
end)

describe("a body made of triangles", function()
  it("can be shown again after its view has closed", function()
    local _, output = run([[
      local rock = world:add { kind = "fixed", convex = { vec3(), vec3.X, vec3.Y, vec3.Z } }
      show(rock)
      task.after(0.03, function() show(rock) print "again" end)]], "--headless", "--frames", 5)
    assert.equal("again\n", output)
  end)
end)
