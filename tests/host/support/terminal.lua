-- The program in a terminal, to type in and to read as a user would see it. It is a tmux server of its own.
--
--   local terminal <close> = require("tests.host.support.terminal").start { "-i", game }
--   terminal:enter "1 + 2"
--   terminal:expect "\n3\n"
local support = require "tests.host.support"

local terminal = {}
terminal.__index = terminal

-- The shell outlives the program, to tell how it ended and how it left the terminal's modes.
local SHELL = [[trap : INT QUIT; ulimit -c 0; before=$(stty -g); sh -c 'echo $$ >"$0"; exec "$@"' %s %s %s; status=$?
[ "$(stty -g)" = "$before" ] && modes=restored || modes=changed
echo; echo "status $status, modes $modes"; exec sleep 120]]

function terminal:tmux(...)
  return support.shell(support.quote("tmux", "-u", "-f", "/dev/null", "-S", self.socket, ...))
end

-- Takes the program's arguments, and `env`. Each has a history of its own unless XDG_STATE_HOME is given.
function terminal.start(command)
  local self = setmetatable({ socket = support.path(), pid_path = support.path() }, terminal)
  local env = { XDG_STATE_HOME = support.path() }
  for name, value in pairs(command.env or {}) do env[name] = value end
  local program = support.quote(support.program, table.unpack(command))
  local shell = SHELL:format(support.quote(self.pid_path), support.environment(env), program)
  self:tmux("new-session", "-d", "-x", 80, "-y", 50, "sh", "-c", shell)
  self:expect "\n>"
  return self
end

-- The screen and what has scrolled off it; with `colors`, their escape sequences too.
function terminal:text(colors)
  return (self:tmux("capture-pane", colors and "-pe" or "-p", "-S", "-"):gsub("\n+$", "\n"))
end

function terminal:expect(part)
  local function describe() return ("no %q in:\n%s"):format(part, self:text()) end
  support.wait_for(function() return self:text():find(part, 1, true) end, describe)
end

-- Keys by tmux's names, such as "C-c", "Up" and "Tab".
function terminal:press(...) self:tmux("send-keys", ...) end

-- Any bytes, arriving together.
function terminal:type(text) self:tmux("load-buffer", support.file(text), ";", "paste-buffer") end

function terminal:enter(line) self:type(line .. "\n") end

function terminal:signal(name) support.shell(("kill -s %s %s"):format(name, support.read(self.pid_path))) end

function terminal:__close() self:tmux "kill-server" end

return terminal
