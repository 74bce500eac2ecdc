-- What the prompt has besides the public names, for steering a game.
local tycho = require "tycho"
local native = require "tycho.host.native"

local commands = { restart = native.restart, overlay = native.toggle_overlay, quit = tycho.quit, exit = tycho.quit }

function commands.pause() native.set_paused(true) end

function commands.resume() native.set_paused(false) end

---The ticks run in a coroutine of their own, or the game's code would take itself to be in the line's task.
---@param count integer?
function commands.step(count)
  tycho.check.number("step", 1, count or 1, 0)
  native.set_paused(true)
  local ok, message = coroutine.wrap(xpcall)(function()
    for _ = 1, count or 1 do tycho.step() end
  end, native.traceback)
  if not ok then error(message, 0) end
end

return commands
