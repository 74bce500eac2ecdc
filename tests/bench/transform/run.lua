-- Node trees and skinning against cglm, in C and through Lua. Nodes are doubles in Tycho and floats in cglm.
local report = require "tests.bench.report"
local build = arg[1]

local function in_c(nodes, vertices, shape)
  return report.measure(("%s/bench/transform_bench %d %d %s"):format(build, nodes, vertices, shape))
end

local SCRIPT = " tests/bench/transform/script.lua"
local program = report.measure(build .. "/tycho --headless" .. SCRIPT)
local module = report.measure(("LUA_CPATH='%s/?.so' lua5.4"):format(build) .. SCRIPT)

report.heading("Updating nodes, ns each", "cglm")
local wide = in_c(100000, 0, "wide")
for _, case in ipairs {
  { "100,000, four children each", wide },
  { "100,000, in figures of 50", in_c(100000, 0, "figures") },
  { "50, one figure", in_c(50, 0, "figures") },
} do
  report.row(case[1], case[2].tycho, case[2].cglm, 2)
  report.row("  against cglm tuned into two passes", case[2].tycho, case[2].tuned, 2)
end
report.row("100,000 in a tycho.tree, read out, program", program.tree, wide.cglm, 2)
report.row("100,000 in a tycho.tree, read out, tycho.so", module.tree, wide.cglm, 2)
report.row("  against cglm tuned, which reads nothing out", module.tree, wide.tuned, 2)
report.figure("  with rotations in and positions out", program.tree_in_and_out)
report.figure("  the same, one tycho.node at a time", program.nodes)

report.heading("Skinning, ns a vertex", "cglm")
local dense = in_c(64, 100000, "dense")
for _, case in ipairs {
  { "100,000, one to four bones each", in_c(64, 100000, "limbs") },
  { "100,000, four random bones each", dense },
  { "3,000, one to four bones each", in_c(30, 3000, "limbs") },
  { "3,000, four random bones each", in_c(30, 3000, "dense") },
} do
  report.row(case[1], case[2].tycho, case[2].cglm, 2)
end
report.row("100,000, four random bones, program", program.skin, dense.cglm, 2)
report.row("100,000, four random bones, tycho.so", module.skin, dense.cglm, 2)
report.figure("Sampling and blending two clips, ns a bone", program.two_clips)
