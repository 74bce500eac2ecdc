---@meta tycho.speech

---Speech in the player's own voice, with captions on the screen.
---@class tycho.speech
---@field speaking boolean Whether a line is being spoken or waits its turn. Read-only.
---@field caption string? The line being spoken, and for two seconds after. Read-only.
---@field captions boolean Whether captions are drawn; true at first.
local speech = {}

---@class tycho.RenderOptions
---@field voice? string One of espeak-ng's, such as "en-us" or "de+f3".
---@field speed? integer Words a minute, from 80 to 450; 175 by default.
---@field pitch? integer From 0 to 99; 50 by default.

---Speaks a line after those before it or, with `interrupt`, in place of them. Markup in it is only text.
---```lua
---tycho.speech.say("The door is locked.", { interrupt = true })
---tycho.speech.speaking --> true
---```
---@param text string|number
---@param options? { interrupt: boolean }
function speech.say(text, options) end

---Inside a task, waits until everything has been said.
---```lua
---tycho.task.run(function()
---  tycho.speech.say("Ready?")
---  tycho.speech.wait()
---  tycho.speech.say("Go!")
---end)
---```
function speech.wait() end

---Falls silent, and drops the lines that wait. In a mod, only its own.
---```lua
---tycho.speech.say("Once upon a time")
---tycho.speech.stop()
---tycho.speech.speaking --> false
---```
function speech.stop() end

---Says the last line again, at once.
---```lua
---function tycho.update()
---  if tycho.input.pressed("r") then tycho.speech.repeat_last() end
---end
---```
function speech.repeat_last() end

---Has espeak-ng turn a line into a sound, to play at a place in the world.
---```lua
---tycho.audio.play(tycho.speech.render("Over here!"), { at = vec3(-4, 2, 0) })
---```
---@param text string|number
---@param options? tycho.RenderOptions
---@return tycho.Sound
function speech.render(text, options) end

return speech
