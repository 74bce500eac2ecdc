local support = require "tests.host.support"
local wav = require "tests.host.audio.wav"

describe("the examples by ear", function()
  it("maze can be finished by doing only what it says", function()
    local player = [[
      local say, heard = speech.say, ""
      function speech.say(text, ...) heard = text return say(text, ...) end
      local function hold(key, ticks)
        input.simulate("down " .. key)
        task.wait(math.max(ticks, 1) / 60)
        input.simulate("up " .. key)
        task.wait(2 / 60)
      end
      task.run(function()
        while not heard:find "You are out" do
          hold("r", 1)
          local hour, metres = heard:match "(%d+) o'clock, (%d+) meter"
          if hour and hour ~= "12" then hold("right", 10 * hour) end
          hold("up", 15 * (metres or 1))
        end
        tycho.quit()
      end)]]
    local result = support.run { "examples/maze", "--headless", "--no-draw", "--frames", 10000, "-e", player }
    support.contains(support.output(result), "You are out")
  end)

  it("platformer tells what is near, and its first coin rings on the right", function()
    local mix, result = wav.run("examples/platformer", "--replay", support.file "60 down tab", "--frames", 60)
    support.contains(result.stdout, "Coin: 6 right, 2 up.")
    local left, right = mix:levels(0.7, 0.9, 1400)
    assert.is_true(right > 4 * left)
  end)

  it("cutscene's explosion begins on the left, and is in the middle once the hero faces it", function()
    local mix = wav.run("examples/cutscene", "--frames", 170)
    local left, right = mix:levels(1.05, 1.3)
    assert.is_true(left > 2 * right and left > 0.05)
    left, right = mix:levels(2.6, 2.8)
    assert.near(1, left / right, 0.01)
  end)

  for example, keys in pairs { bounce = "", easing = "1 down space", gimbal = "", skeleton = "" } do
    it(example .. " is heard", function()
      local mix = wav.run("examples/" .. example, "--replay", support.file(keys), "--frames", 60)
      assert.is_true(mix:levels(0, 1) > 0.003)
    end)
  end
end)
