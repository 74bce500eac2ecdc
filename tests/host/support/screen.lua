-- A virtual X display, for tests with a real window:
--
--   local screen <close> = require("tests.host.support.screen").start()
--   local game <close> = support.start { folder, env = screen.env }
--   screen:focus "The title"
--   screen:xdotool("key", "a")
local support = require "tests.host.support"

local screen = {}
screen.__index = screen

function screen.start()
  local server = support.start { program = "Xvfb", "-displayfd", 1, "-nolisten", "tcp", "-noreset",
    "-screen", 0, "1280x720x24" }
  local number = support.wait_for(function()
    return server:output():match "^(%d+)\n"
  end, function()
    return "Xvfb did not start: " .. select(2, server:output())
  end)
  return setmetatable({ server = server, env = { DISPLAY = ":" .. number, SDL_VIDEODRIVER = "x11" } }, screen)
end

function screen:xdotool(...)
  return support.output(support.run { program = "xdotool", env = self.env, ... })
end

-- Waits for the window with this title, gives it the keyboard, and returns its id.
function screen:focus(title)
  local window = self:xdotool("search", "--sync", "--onlyvisible", "--name", title):match "%d+"
  self:xdotool("windowfocus", "--sync", window)
  return window
end

function screen:__close()
  self.server:stop()
end

return screen
