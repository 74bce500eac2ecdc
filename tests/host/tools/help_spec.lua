local support = require "tests.host.support"

describe("help", function()
  it("reads a function's annotations from the game's own file, whatever the current folder", function()
    local text = "---%s\n---@param n number\nfunction twice(n) return 2 * n end\ntycho.help(twice)"
    local game = support.folder { ["main.lua"] = text:format "Doubles it." }
    local elsewhere = support.folder { ["main.lua"] = text:format "Another game's." }
    local output = support.output(support.run { game, "--headless", cwd = elsewhere })
    support.contains(output, "twice(n: number)\n  Doubles it.")
  end)
end)
