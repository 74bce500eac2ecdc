local support = require "tests.host.support"

-- Plays an example from a replay, and returns the text that its last frame drew.
local function last_text(example, replay, frames)
  local main = ("%s/examples/%s/main.lua"):format(support.root, example)
  local spy = ([[
    package.path = %q .. package.path
    local text, lines = tycho.gfx.text, {}
    function tycho.gfx.text(line, ...) lines[#lines + 1] = line return text(line, ...) end
    tycho.on("update", function() lines = {} end)
    tycho.on("quit", function() print(table.concat(lines, "\n")) end)
    dofile(%q)
  ]]):format(main:gsub("main%.lua$", "?.lua") .. ";", main)
  return support.output(support.script(spy, "--replay", support.file(replay), "--frames", frames))
end

local function picture(example, frames)
  local path = support.path ".png"
  support.output(support.run { "examples/" .. example, "--headless", "--frames", frames, "--screenshot", path })
  return support.image(path)
end

describe("examples/cutscene", function()
  -- From (0, -0.5) the barrel at (-7, 2.5) bears 293 degrees.
  it("turns the short way to the explosion", function()
    local text = last_text("cutscene", "", 170)
    support.contains(text, "137° anticlockwise")
    support.contains(text, "facing 293°, north west")
  end)

  it("turns from whatever way the player faces", function()
    support.contains(last_text("cutscene", "10 mouse 480 500\n", 100), "113° clockwise")
  end)

  it("skips to the same end", function()
    local text = last_text("cutscene", "65 down space\n66 up space\n", 67)
    support.contains(text, "facing 293°")
    support.contains(text, "WASD walk")
  end)

  it("draws the blast where the barrel stood", function()
    local r, _, b = picture("cutscene", 150):pixel(480 - 7 * 44, 270 - 2.5 * 44 - 8)
    assert.is_true(r > 150 and b < 100)
  end)
end)

describe("examples/bounce", function()
  it("still has balls that bounce after a minute", function()
    assert.matches("%d+°", last_text("bounce", "5 down space\n6 up space\n", 3600))
  end)
end)

describe("examples/easing", function()
  it("shows the easings, and tries the one under the mouse", function()
    local text = last_text("easing", "2 mouse 900 230\n", 3)
    for _, name in ipairs { "linear", "sine_in", "back_out", "bounce_in_out" } do
      support.contains(text, "\n" .. name .. "\n")
    end
    support.contains(text, '"bounce_out")')
  end)
end)
