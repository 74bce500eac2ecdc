-- Plays examples one after another in one Lua state, and clears up after each.
local examples = require "examples"
local loop = require "tycho.internal.loop"

local stage = {}

local can_draw, screen = pcall(tycho.gfx.canvas, 32, 32) -- stock Lua cannot

-- The example, three ticks and a frame.
function stage.play(example)
  examples.compile(example)()
  for _ = 1, 3 do tycho.step() end
  if not loop.draws() then return end
  assert(can_draw, screen)
  screen:draw(loop.draw, 1)
end

-- Returns a function that takes from the table whatever is new in it, modules aside.
local function remember(holder)
  local before, modules = {}, getmetatable(tycho).__modules
  for key, value in pairs(holder) do before[key] = value end
  return function()
    for key in pairs(holder) do
      if holder ~= tycho or not modules[key] then holder[key] = before[key] end
    end
  end
end

-- What an owner does not put back. An example that still meets another's traces is run again alone.
local restore_globals, restore_tycho, settings = remember(_G), remember(tycho), tycho.config()
local function tidy()
  while tycho.scene.current() do tycho.scene.pop() end
  for _, key in ipairs { "space", "left", "down", "w", "pageup", "mouse1" } do tycho.input.simulate("up " .. key) end
  tycho.time.scale, tycho.world.gravity, tycho.world.paused = 1, vec3(), false
  tycho.config(settings)
  restore_globals()
  restore_tycho()
  tycho.step()
end

-- Calls `fn` as pcall does, and then undoes what it did.
function stage.run(fn, ...)
  local owner = tycho.owner():child("example")
  local ok, result = pcall(owner.run, owner, fn, ...)
  owner:drop()
  tidy()
  return ok, result
end

return stage
