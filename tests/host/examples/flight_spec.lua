local support = require "tests.host.support"
local wav = require "tests.host.audio.wav"

local FLIGHT, TOUR = "examples/flight", "examples/flight/tour.replay"

local function spoken(result)
  local lines = {}
  for line in support.output(result):gmatch "speech: ([^\n]*)" do lines[#lines + 1] = line end
  return { table.unpack(lines, 3) } -- after the two lines of welcome
end

describe("examples/flight", function()
  local mix, result = wav.run(FLIGHT, "--replay", TOUR, "--frames", 1500)

  it("guides a player to every bird", function()
    assert.same({
      "wren: 2 o'clock, 9 meters", "wren: 12 o'clock, 9 meters", "You found the wren.", "3 to go.",
      "owl: 12 o'clock, 15 meters, 8 meters above", "32 degrees up", "You found the owl.", "2 to go.", "level",
      "quail: 12 o'clock, 16 meters, 8 meters below", "Facing west, level, at a height of 0",
      "You found the quail.", "1 to go.",
      "swift: 12 o'clock, 15 meters, 8 meters above", "swift: 12 o'clock, 13 meters", "You found the swift.",
      "You found them all. Fly again, 1 of 2",
    }, spoken(result))
  end)

  it("has the wren on the right, and on the left once the drone has turned past it", function()
    local left, right = mix:levels(0.42, 0.75)
    assert.is_true(right > 2 * left)
    local turned = wav.run(FLIGHT, "--replay", support.file "1 down right\n101 up right\n", "--frames", 150)
    left, right = turned:levels(2.12, 2.4, 3200)
    assert.is_true(left > 2 * right)
  end)

  it("has the owl swell as the drone comes near, and leaves only the motor when all are found", function()
    assert.is_true(mix:levels(8.4, 8.7) > 2.5 * mix:levels(6.5, 6.8))
    local left, right = mix:levels(24, 25)
    assert.equal(left, right)
    assert.near(0.008 * math.sqrt(2 / 3), left, 1e-4) -- a triangle's power
  end)

  it("pauses, and starts again", function()
    local keys = "5 down right\n65 up right\n70 down escape\n71 up escape\n72 down up\n73 up up\n74 down up\n75 up up\n"
      .. "80 down return\n81 up return\n90 down c\n"
    local lines = spoken(support.run { FLIGHT, "--headless", "--replay", support.file(keys), "--frames", 91 })
    assert.same({ "Paused. Resume, 1 of 6", "Quit, 6 of 6", "Start again, 5 of 6" }, { table.unpack(lines, 1, 3) })
    assert.equal("Facing north, level, at a height of 2", lines[#lines])
  end)

  it("shows the wren ahead of the drone", function()
    local path = support.path ".png"
    support.output(support.run { FLIGHT, "--headless", "--replay", TOUR, "--frames", 190, "--screenshot", path })
    local r, g, b = support.image(path):pixel(490, 282)
    assert.is_true(r > g and g > b + 15)
  end)
end)
