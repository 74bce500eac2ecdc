local support = require "tests.host.support"
local terminal = require "tests.host.support.terminal"
local contains = support.contains

local function piped(text, ...) return support.run { stdin = text, ... } end

describe("piped lines", function()
  it("print values, with no prompt or colour, and keep locals and _", function()
    local result = piped("\u{FEFF}local n = 2\r\nfunction f()\n  n = n + 1\n  return n\nend\n"
      .. "f()\n_ * 10\nn, 'a'\nangle.wrap(190)")
    assert.same({ 0, '3\n30\n3\t"a"\n-170.0\n', "" }, { result.status, result.stdout, result.stderr })
  end)

  it("wait and tween on the game's clock", function()
    local result = piped("wait(1) print(time.tick)\nt = { x = 0 }\ntween(t, { x = 4 }, 2)\nt", "--headless")
    assert.equal("60\n{ x = 4 }\n", result.stdout)
  end)

  it("lose no state to errors, junk or a huge table", function()
    local result = piped("local kept = 42\nx = = 1\nerror 'no'\n\0\1\255\27[2J\n'open\n"
      .. "t = {} for i = 1, 2e5 do t[i] = t end\nt\nkept\nif x then")
    assert.matches("\n42\n$", result.stdout)
    assert.is_true(#result.stdout < 20000)
    assert.matches("unexpected symbol.*prompt:1: no\n.*unfinished string.*'end' expected", result.stderr)
    assert.not_matches("\27", result.stderr)
  end)

  it("end at quit", function()
    local result = piped "print(1)\nquit(4)\nprint(2)\n"
    assert.same({ 4, "1\n" }, { result.status, result.stdout })
  end)
end)

describe("an attached game", function()
  local game = support.folder { ["main.lua"] = [[
    local count, speed <const>, unused = 0, 1, "here"
    local function pause() error "the game's own" end
    function tycho.update()
      count = count + speed
      if count == 100 then error "a hundred" end
    end]] }

  it("shows its locals to be read and set, and goes a tick at a time", function()
    local lines = ":pause\nstep\ncount, unused\nspeed = 10\nstep(3)\ncount, time.tick\n"
    local result = piped(lines, "-i", game, "--headless")
    assert.same({ '1\t"here"\n31\t4\n', "" }, { result.stdout, result.stderr })
  end)

  it("starts again on restart, and runs on to --frames after the last line", function()
    local lines = "count = 5\nrestart\ncount\non('quit', function() print(count) end)\n"
    local result = piped(lines, "-i", game, "--headless", "--frames", 7)
    assert.matches("^0\n.*7\n$", support.output(result))
  end)

  it("is paused by an error, and goes on from there", function()
    local session <close> = terminal.start { "-i", game, "--headless" }
    session:expect "main.lua:5: a hundred"
    session:enter "count + 0.5"
    session:expect "\n100.5\n"
    session:enter "on('update', function() if count == 500 then print('went ' .. 'on') end end)\nresume"
    session:expect "went on"
  end)

  it("runs and prints above a line that is half typed", function()
    local flag = support.path()
    local chatty = support.file(([[
      function tycho.update()
        if os.remove(%q) then print "from the game" io.stderr:write "and more" end
      end]]):format(flag))
    local session <close> = terminal.start { "-i", chatty }
    local long = "#'" .. ("é"):rep(100)
    session:type(long)
    session:expect(("é"):rep(76) .. "\n" .. ("é"):rep(24) .. "\n")
    support.write(flag, "")
    session:expect "window\nfrom the game\nand more\n> #'é"
    session:enter "'"
    session:expect "é'\n200\n"
  end)
end)

describe("the prompt in a terminal", function()
  it("completes modules, fields and methods", function()
    local session <close> = terminal.start {}
    session:enter "local hero = { position = vec3(3, 4, 0), poise = 1 }"
    session:enter "comp\t.nam\t(90)"
    session:expect '> compass.name(90)\n"east"\n'
    session:enter "hero.pos\t:length_s\t()"
    session:expect "> hero.position:length_squared()\n25.0\n"
    session:type "hero.po\t"
    session:expect "poise     position\n> hero.po\n"
  end)

  it("takes a paste, tabs and all, and remembers it next time", function()
    local env = { XDG_STATE_HOME = support.path() }
    do
      local session <close> = terminal.start { env = env }
      session:enter "(function()\n\tlocal a\t= #'ééé'\n\n\treturn a * 7\nend)()"
      session:expect ">> end)()\n42\n"
      session:press "C-d"
      session:expect "status 0, modes restored"
    end
    local session <close> = terminal.start { env = env }
    session:press("Up", "Enter")
    session:expect "end)()\n42\n"
  end)

  it("stops a line on Ctrl-C, and loses nothing", function()
    local session <close> = terminal.start {}
    session:enter "local kept = 41"
    for i, line in ipairs { "while true do pcall(function() while true do end end) end", "wait(1e9)" } do
      session:enter(("print(%d * 1000) %s"):format(i, line))
      session:expect(i * 1000 .. "\n")
      session:press "C-c"
      session:expect(i == 1 and "prompt:1: interrupted" or "tycho: interrupted")
    end
    session:type "if half then\ntyped"
    session:expect ">> typed"
    session:press "C-c"
    session:expect "typed^C\n>"
    session:enter "\255\254\0\195(\128"
    session:press "C-c"
    session:expect "^C\n>\n"
    session:enter "kept + 1"
    session:expect "\n42\n"
  end)

  it("colours values unless NO_COLOR is set", function()
    for _, env in ipairs { {}, { NO_COLOR = "1" } } do
      local session <close> = terminal.start { env = env }
      session:enter "{ 1, 'two' }\nnil + 1"
      session:expect "attempt to"
      assert.equal(not env.NO_COLOR, session:text(true):find "\27%[3%dm" ~= nil)
    end
  end)

  it("restores the terminal on every way out", function()
    for signal, status in pairs { TERM = 143, HUP = 129, QUIT = 131 } do
      local session <close> = terminal.start {}
      session:signal(signal)
      session:expect(("status %d, modes restored"):format(status))
    end
    local session <close> = terminal.start {}
    session:enter "task.after(0.05, function() os.exit(3) end)"
    session:expect "status 3, modes restored"
    contains(session:text(), "Tycho")
  end)
end)
