-- For tests that drive the whole program:
--
--   local support = require "tests.host.support"
--   local game = support.folder { ["main.lua"] = "print(1)" }
--   local result = support.run { game, "--headless" }   -- .status, .stdout, .stderr
--   support.script("print(1)", "--frames", 3)           -- the same for one headless script
--   support.image(path):pixel(x, y)                     -- r, g, b, a in 0..255
--
-- Beside this file, screen.lua is a virtual X display and terminal.lua a terminal to type in.
local lfs = require "lfs"
local system = require "system"

local support = {}

local PATIENCE = tonumber(os.getenv "TYCHO_PATIENCE") or 60 -- seconds; only a failing test waits this long

support.program = os.getenv "TYCHO" or lfs.currentdir() .. "/build/tycho"
support.root = lfs.currentdir()
support.sleep = system.sleep
support.now = system.monotime

-- Words, quoted for the shell.
function support.quote(...)
  local words = {}
  for i, word in ipairs { ... } do
    words[i] = "'" .. tostring(word):gsub("'", "'\\''") .. "'"
  end
  return table.concat(words, " ")
end

-- Runs a shell command that must succeed, and gives its output.
function support.shell(command)
  local pipe = assert(io.popen(command))
  local output = pipe:read "a"
  assert(pipe:close(), "failed: " .. command .. "\n" .. output)
  return output
end

local scratch = setmetatable({ path = support.shell("mktemp -d"):match "[^\n]+", count = 0 }, {
  __gc = function(self)
    os.execute("rm -rf " .. support.quote(self.path))
  end,
})

-- A path that nothing has yet, in a folder that goes when the tests end.
function support.path(suffix)
  scratch.count = scratch.count + 1
  return ("%s/%d%s"):format(scratch.path, scratch.count, suffix or "")
end

-- A file's bytes, or nil.
function support.read(path)
  local file <close> = io.open(path, "rb")
  return file and file:read "a"
end

-- Makes the folders on the way, and gives the path back.
function support.write(path, bytes)
  for slash in path:gmatch "()/" do
    lfs.mkdir(path:sub(1, slash))
  end
  local file <close> = assert(io.open(path, "wb"))
  assert(file:write(bytes))
  return path
end

function support.file(bytes, suffix)
  return support.write(support.path(suffix), bytes)
end

-- A new folder, from a table of contents by relative path.
function support.folder(files, suffix)
  local folder = support.path(suffix)
  assert(lfs.mkdir(folder))
  for name, bytes in pairs(files or {}) do
    support.write(folder .. "/" .. name, bytes)
  end
  return folder
end

function support.zip(files)
  local path = support.path ".zip"
  support.shell(("cd %s && zip -qry %s ."):format(support.quote(support.folder(files)), support.quote(path)))
  return path
end

-- Polls until `condition` gives something, and returns that. `describe` explains a failure.
function support.wait_for(condition, describe)
  local deadline = support.now() + PATIENCE
  repeat
    local result = condition()
    if result then
      return result
    end
    support.sleep(0.005)
  until support.now() > deadline
  error("timed out" .. (describe and ": " .. describe() or ""), 2)
end

-- The start of a command that gives a program no display, no sound card, no speech daemon and a home of its own.
function support.environment(variables)
  local words = { "env", "-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", "-u", "NO_COLOR", "SDL_AUDIODRIVER=dummy" }
  words[#words + 1] = "SPEECHD_ADDRESS=unix_socket:" .. scratch.path .. "/no-daemon"
  for _, name in ipairs { "HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "XDG_RUNTIME_DIR" } do
    words[#words + 1] = name .. "=" .. scratch.path
  end
  for name, value in pairs(variables or {}) do
    words[#words + 1] = name .. "=" .. value
  end
  return support.quote(table.unpack(words))
end

local Process = {}
Process.__index = Process

function Process:output()
  return support.read(self.stdout_path) or "", support.read(self.stderr_path) or ""
end

-- Waits until stdout or stderr holds the text, `times` times if that is given.
function Process:expect(text, times)
  local pattern = text:gsub("%p", "%%%0")
  local function describe()
    return ("no %q in:\n%s%s"):format(text, self:output())
  end
  support.wait_for(function()
    local ended = not lfs.attributes("/proc/" .. self:pid())
    local found = select(2, table.concat({ self:output() }, "\n"):gsub(pattern, "")) >= (times or 1)
    return found or ended and error(describe(), 4)
  end, describe)
end

-- The program's own process id.
function Process:pid()
  return support.wait_for(function()
    return (support.read(self.pid_path) or ""):match "(%d+)\n"
  end)
end

function Process:signal(name)
  os.execute(("kill -s %s %s"):format(name, self:pid()))
end

-- Waits for the end. Death by a signal gives 128 and its number, as in the shell.
function Process:finish()
  if not self.status then
    local _, how, code = self.pipe:close()
    self.status = how == "signal" and 128 + code or code
    self.stdout, self.stderr = self:output()
  end
  return self
end

function Process:stop()
  if not self.status then
    self:signal "TERM"
  end
  return self:finish()
end
Process.__close = Process.stop

-- Starts the program with a list of arguments. Named keys: `stdin` (text), `env`, `cwd`, and `program`
-- to run another one. Keep the result in a <close> variable.
function support.start(command)
  local self = { stdout_path = support.path(), stderr_path = support.path(), pid_path = support.path() }
  local line = ("cd %s && exec timeout -s KILL %d sh -c 'echo $$ >\"$0\"; exec \"$@\"' %s %s %s <%s >%s 2>%s"):format(
    support.quote(command.cwd or "."),
    2 * PATIENCE,
    support.quote(self.pid_path),
    support.environment(command.env),
    support.quote(command.program or support.program, table.unpack(command)),
    support.quote(command.stdin and support.file(command.stdin) or "/dev/null"),
    support.quote(self.stdout_path),
    support.quote(self.stderr_path)
  )
  self.pipe = assert(io.popen(line))
  return setmetatable(self, Process)
end

function support.run(command)
  return support.start(command):finish()
end

-- Runs Lua text as a headless game's main.lua, with any further arguments.
function support.script(text, ...)
  return support.run { support.folder { ["main.lua"] = text }, "--headless", ... }
end

-- The stdout of a run that must have succeeded.
function support.output(result)
  if result.status ~= 0 then
    error(("exit status %d\n%s%s"):format(result.status, result.stdout, result.stderr), 2)
  end
  return result.stdout
end

-- Fails unless `text` holds `part`, taken literally.
function support.contains(text, part)
  if not text:find(part, 1, true) then
    error(("expected %q in:\n%s"):format(part, text), 2)
  end
end

-- A PNG with `width`, `height`, `bytes` (RGBA) and `pixel(x, y)`, counted from 0 at the top left.
function support.image(path)
  local image = {}
  image.width, image.height, image.bytes = require("test_png").decode(path)
  function image.pixel(self, x, y)
    assert(x >= 0 and x < self.width and y >= 0 and y < self.height, "outside the image")
    local first = (y // 1 * self.width + x // 1) * 4 + 1
    return self.bytes:byte(first, first + 3)
  end
  return image
end

return support
