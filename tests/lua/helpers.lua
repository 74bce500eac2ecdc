-- What the Lua specs share: require "tests.lua.helpers".
local tycho = require "tycho"
local assert = require "luassert"

local helpers = {}

-- Runs the ticks of that many seconds.
function helpers.advance(seconds)
  for _ = 1, math.floor(seconds / tycho.time.dt + 0.5) do tycho.step() end
end

-- Asserts that two numbers, or two math values, are within the tolerance (1e-9).
function helpers.near(expected, actual, tolerance)
  tolerance = tolerance or 1e-9
  local close
  if type(expected) == "number" then
    close = expected == actual or math.abs(expected - actual) <= tolerance
  else
    close = expected:near(actual, tolerance)
  end
  if not close then error(("expected %s, got %s (tolerance %g)"):format(expected, actual, tolerance), 2) end
end

-- Asserts that the function raises a message with each of these texts in it. Returns the message.
function helpers.raises(fn, ...)
  local ok, message = pcall(fn)
  assert(not ok, "no error was raised")
  for _, text in ipairs { ... } do
    if not tostring(message):find(text, 1, true) then error(("%q is not in: %s"):format(text, message), 2) end
  end
  return message
end

-- Call inside describe, with its before_each and after_each: what each test makes is dropped after it.
function helpers.isolate(before_each, after_each)
  local owner, previous
  before_each(function()
    owner = tycho.owner():child("test")
    previous = owner:enter()
  end)
  after_each(function()
    previous:enter()
    owner:drop()
  end)
end

return helpers
