-- Saving and loading 1,000,000 values against lua-cjson, through a file, in the program and in tycho.so.
local report = require "tests.bench.report"

local build = arg[1]
local environment = ("XDG_DATA_HOME=$(realpath %s)/bench LUA_CPATH='%s/?.so;;' "):format(build, build)
for _, runner in ipairs { { "the program", build .. "/tycho" }, { "tycho.so", "lua5.4" } } do
  local ms = report.measure(("%s%s tests/bench/saves/shapes.lua"):format(environment, runner[2]))
  report.heading("1,000,000 values in " .. runner[1] .. ", ms", "lua-cjson")
  for _, shape in ipairs { "records", "floats", "integers", "strings" } do
    for _, way in ipairs { "save", "load" } do
      local name = way .. "_" .. shape
      report.row(way .. " " .. shape, ms[name], ms["json_" .. name], 1)
    end
  end
end
