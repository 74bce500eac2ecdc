local support = require "tests.host.support"
local script, output = support.script, support.output

describe("the collector", function()
  -- Makes `share` times the live size in garbage within the third tick, by when the loop is pacing the collector.
  -- Gives the heap's peak over the live size, and whether anything was freed meanwhile.
  local function burst(share)
    local peak, freed = output(script(([[
      collectgarbage()
      local live = collectgarbage "count"
      function tycho.update()
        local peak, freed, made = 0, false, 0
        while made < (tycho.time.tick == 3 and %g or 0.01) * live do
          local before = collectgarbage "count"
          for _ = 1, 10 do vec3() end
          local after = collectgarbage "count"
          peak, freed, made = math.max(peak, after), freed or after < before, made + math.max(after - before, 0)
        end
        if tycho.time.tick == 3 then print(peak / live, freed) end
      end]]):format(share), "--frames", 3)):match "(%S+)\t(%S+)"
    return tonumber(peak), freed == "true"
  end

  it("leaves a tick alone up to three times the live size", function()
    local peak, freed = burst(1.8)
    assert.is_true(peak > 2.5)
    assert.is_false(freed)
  end)

  it("collects within a tick that makes more than that", function()
    local peak, freed = burst(8)
    assert.is_true(peak < 3.5)
    assert.is_true(freed)
  end)
end)
