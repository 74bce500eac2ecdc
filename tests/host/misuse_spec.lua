-- What tests/lua/misuse cannot reach without a game's files.
local support = require "tests.host.support"
local wav = require "tests.host.audio.wav"

local MAIN = [=[
  package.path = arg[1] .. "/?.lua;" .. arg[1] .. "/?/init.lua;" .. package.path
  local calls, misuse = require "tests.lua.misuse.calls", require "tests.lua.misuse"
  calls.find_modules()
  for _, code in ipairs {
    [[local figure = tycho.model.load("figure.glb", { materials = true })
      local pose = figure.skeleton:pose()
      figure:triangles(pose)
      tycho.gfx.camera { view = "perspective" }:draw(function() tycho.gfx.model(figure, vec3.Y, { pose = pose }) end)]],
    [[tycho.audio.play(tycho.audio.load "tone.wav", { loop = true }):seek(0.01)]],
    [[tycho.audio.music("tone.wav", 0.1, { loop = true }):seek(0.01)]],
    [[tycho.gfx.sprite(tycho.gfx.image("picture.jpg", { filter = "nearest" }), 1, 1)]],
    [[tycho.files.read "tone.wav" tycho.files.read_text "main.lua" tycho.files.list ""]],
  } do
    local example = calls.compile(code)
    tycho.gfx.canvas(8, 8):draw(example)
    misuse.example(example)
  end
  misuse.finish()
  print "survived"
]=]

describe("models, sounds and pictures from files", function()
  it("take wrong, extreme and stale arguments without a crash or an accident", function()
    local game = support.folder {
      ["main.lua"] = MAIN,
      ["figure.glb"] = support.read "examples/skeleton/figure.glb",
      ["picture.jpg"] = support.read "tests/host/gfx/red_blue.jpg",
      ["tone.wav"] = wav.tone(440, 0.1, 48000),
    }
    support.contains(support.output(support.run { game, support.root, "--headless", cwd = game }), "survived")
  end)
end)
