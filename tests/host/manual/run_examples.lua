-- tycho run_examples.lua WHICH PAGE...: runs the example with that id, those of that file or, given "all", each in
-- turn and then the check of the names. It prints "@ ID ok", "@ ID failed: MESSAGE" and "! PROBLEM".
local examples = require "examples"
local loop = require "tycho.internal.loop"

local which, write = table.remove(arg, 1), io.write
local screen = tycho.gfx.canvas(32, 32)

local function play(example)
  examples.compile(example)()
  for _ = 1, 3 do tycho.step() end
  if loop.draws() then screen:draw(loop.draw, 1) end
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

for _, example in ipairs(examples.list(arg)) do
  if which == "all" or which == example.id or which == example.file then
    local owner = tycho.owner():child("example")
    local ok, message = pcall(owner.run, owner, play, example)
    write("\n@ ", example.id, ok and " ok" or " failed: " .. tostring(message):match "[^\n]*", "\n")
    owner:drop()
    tidy()
  end
end
for _, problem in ipairs(which == "all" and require "coverage"() or {}) do write("\n! ", problem, "\n") end
os.exit(0)
