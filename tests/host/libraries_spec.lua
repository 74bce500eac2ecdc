-- Users bring libraries, in Lua and in C. Each script must print in the program what it prints under stock Lua.
local support = require "tests.host.support"

local function assert_prints(expected, script)
  local game = support.folder { ["main.lua"] = script }
  assert.equal(expected, support.output(support.run { program = "lua5.4", game .. "/main.lua" }))
  assert.equal(expected, support.output(support.run { game, "--headless" }))
end

describe("LPeg", function()
  it("parses with a grammar whose captures call Lua, through many collections", function()
    assert_prints("14\tb-a\t60000\n", [[
      local lpeg, re = require "lpeg", require "re"
      local P, V = lpeg.P, lpeg.V
      local sum = P {
        lpeg.Cf(V "product" * ("+" * V "product") ^ 0, function(a, b) return a + b end),
        product = lpeg.Cf(V "atom" * ("*" * V "atom") ^ 0, function(a, b) return a * b end),
        atom = lpeg.R "09" ^ 1 / tonumber + "(" * V(1) * ")",
      }
      local total = 0
      for i = 1, 20000 do total = total + (P(tostring(i)) * sum):match(i .. "1+2") end
      print(sum:match "2*(3+4)", (re.gsub("a-b", "{%a} '-' {%a}", "%2-%1")), total)
    ]])
  end)
end)

describe("Penlight", function()
  it("loads its modules, and works", function()
    assert_prints("{1,4,9}\t{a={1,2}}\tRex\tb.lua\t[1][2]\n", [[
      require "pl"
      for file in dir.getfiles(path.dirname(package.searchpath("pl.List", package.path)), "*.lua"):iter() do
        local name = path.basename(file):sub(1, -5)
        if name ~= "strict" and name ~= "text" and name ~= "xml" then require("pl." .. name) end
      end
      local Dog = class()
      function Dog:_init(name) self.name = name end
      print(List { 3, 1, 2 }:sort():map "|x| x * x", pretty.write(tablex.deepcopy { a = { 1, 2 } }, ""), Dog "Rex".name,
        path.basename "a/b.lua", (template.substitute("# for i = 1, 2 do\n[$(i)]\n# end\n"):gsub("\n", "")))
    ]])
  end)

  it("holds math values, and its strict mode and string methods leave a game running", function()
    local output = support.output(support.script([[
      require "pl.strict"
      require "pl.stringx".import()
      local points = require "pl.tablex".deepcopy(require "pl.List" { vec2(1, 2), vec2(3, 4) })
      tycho.task.after(0, function() print(points:reduce "+", tycho.inspect { 1 }) end)
      tycho.world:add { sphere = 1 }
      tycho.menu.new { { "Play", print } }
      function tycho.draw() tycho.gfx.world() end
    ]], "--frames", 3))
    assert.equal("vec2(4, 6)\t{ 1 }\n", output)
  end)
end)
