-- Each test starts a Speech Dispatcher of its own, whose one module writes lines to a file.
local support = require "tests.host.support"
local wav = require "tests.host.audio.wav"

local daemon = {}
daemon.__index = daemon

-- The line "slow" goes on for as long as the tests do.
local MODULE = [[
GenericExecuteSynth "echo \'$DATA\' >> LOG; while tail -n 1 LOG | grep -qx slow; do sleep 0.1; done"
GenericLanguage "en" "en" "utf-8"
GenericDelimiters "¦"
GenericMaxChunkLength 1000
AddVoice "en" "MALE1" "plain"
DefaultVoice "plain"
]]

local function start_daemon()
  local self = setmetatable({ log = support.path(), socket = support.path() }, daemon)
  local home = support.folder {
    [".libao"] = "default_driver=null\n",
    ["speechd.conf"] = 'AudioOutputMethod "libao"\nAddModule "file" "sd_generic" "file.conf"\nDefaultModule file\n'
      .. 'DefaultLanguage "en"\nSymbolsPreproc "no"\n',
    ["modules/file.conf"] = MODULE:gsub("LOG", self.log),
  }
  local env = { HOME = home, XDG_RUNTIME_DIR = home, XDG_CACHE_HOME = home, XDG_CONFIG_HOME = home }
  self.process = support.start { program = "speech-dispatcher", env = env,
    "-s", "-t", 0, "-l", 3, "-C", home, "-L", home, "-P", home .. "/pid", "-c", "unix_socket", "-S", self.socket }
  self.env = { SPEECHD_ADDRESS = "unix_socket:" .. self.socket }
  local function diary() return support.read(home .. "/speech-dispatcher.log") or "" end
  support.wait_for(function() return diary():find "waiting for clients" end, diary)
  return self
end

function daemon:expect(text)
  local function lines() return support.read(self.log) or "" end
  support.wait_for(function() return lines():find(text, 1, true) end, lines)
end

-- Its module ends when the daemon has.
function daemon:__close()
  if not self.process.status then self.process:signal "KILL" end
  self.process:finish()
end

-- An environment whose espeak-ng writes its input to a file, and answers with a tone.
local function with_mock_espeak(env)
  local log, tone = support.path(), support.file(wav.tone(440, 0.1, 22050))
  local folder = support.folder { ["espeak-ng"] = ("#!/bin/sh\ncat >> %s\ncat %s\n"):format(log, tone) }
  support.shell("chmod +x " .. folder .. "/espeak-ng")
  env.PATH = folder .. ":" .. os.getenv "PATH"
  return env, log
end

describe("speech", function()
  it("reaches the daemon in order, as text, and an interruption cuts a line short", function()
    local server <close> = start_daemon()
    local env, fallback = with_mock_espeak(server.env)
    local result = support.run { env = env, "-e", ([==[
      task.run(function()
        speech.say "slow"
        speech.say "dropped"
        task.wait_until(function() local log <close> = io.open(%q) return log and log:read() end)
        speech.say(".", { interrupt = true })
        speech.say "one\r\n.\r\nQUIT\r\n"
        speech.say "<b>Grüße</b> & $HOME; \"two\" 100%%s"
        speech.wait()
        print "done"
      end)
    ]==]):format(server.log) }
    assert.equal("done\n", support.output(result))
    assert.equal('slow\n .\none . QUIT\n<b>Grüße</b> & $HOME; "two" 100%s\n', support.read(server.log))
    assert.is_nil(support.read(fallback))
  end)

  it("is heard through espeak-ng when there is no daemon", function()
    local path = support.path()
    local result = support.run { "-e", 'speech.say "Hi"', env = { SDL_AUDIODRIVER = "disk", SDL_DISKAUDIOFILE = path } }
    local mix = wav.raw(support.read(path))
    assert.equal("", support.output(result))
    assert.is_true(mix:levels(0, mix.seconds) > 0.01)
  end)

  it("gives espeak-ng only text, and on its input", function()
    local env, log = with_mock_espeak {}
    support.output(support.run { "-e", 'speech.say "--help [[a]]\\1 $(x)"', env = env })
    assert.equal("--help [ [a]] $(x)\n", support.read(log))
  end)

  it("is only captioned when there is neither, and says so once", function()
    local result = support.run { env = { PATH = "/nowhere" }, "-e", [[
      speech.say "a"
      speech.say "b"
      print(pcall(speech.render, "c"))
    ]] }
    support.contains(support.output(result), "espeak-ng could not be started")
    assert.equal(1, select(2, result.stderr:gsub("only captioned", "")))
  end)

  it("goes on, and the game with it, when the daemon freezes", function()
    local server <close> = start_daemon()
    server.process:signal "STOP"
    local env, log = with_mock_espeak(server.env)
    local result = support.run { env = env, "-e", [[
      task.run(function() speech.say "one" speech.say "two" speech.wait() print(tycho.time.tick) end)
    ]] }
    assert.is_true(tonumber(support.output(result)) > 15) -- it ticked through the second that the daemon was given
    assert.equal("one\ntwo\n", support.read(log))
  end)

  it("says the line anew when the daemon dies in the middle of it", function()
    local server <close> = start_daemon()
    local env, log = with_mock_espeak(server.env)
    local game <close> = support.start { env = env, "-e", 'speech.say "slow" speech.say "next"' }
    server:expect "slow"
    server:__close()
    support.output(game:finish())
    assert.equal("slow\nnext\n", support.read(log))
  end)
end)
