-- Physics against Bullet, one thread each, on the same scenes. Bullet is called from C++, and Tycho from Lua in
-- the program, then through tycho.so and from C.
--   lua5.4 tests/bench/physics/run.lua BUILD [PART]     PART is one of the names in `parts`
local report = require "tests.bench.report"
local make_scene = require "tests.bench.physics.scenes"

local build = arg[1]
local PROGRAM, STOCK_LUA = build .. "/tycho", ("LUA_CPATH=%s/?.so lua5.4"):format(build)

local function parse(output)
  local result = { body = {}, query = {} }
  for name, rest in output:gmatch "(%S+)%s+([^\n]+)" do
    local numbers = {}
    for number in rest:gmatch "%S+" do numbers[#numbers + 1] = tonumber(number) end
    if result[name] then table.insert(result[name], numbers) else result[name] = numbers[1] end
  end
  return result
end

local function in_lua(interpreter, name, count, work, ticks, walkers)
  local command = "%s tests/bench/physics/ours.lua %s %d %s %d %d"
  return parse(report.run(command:format(interpreter, name, count, work, ticks, walkers or 1)))
end

local function ours(...) return in_lua(PROGRAM, ...) end

local function compiled(program, scene, ...)
  local path = build .. "/bench/physics_scene.txt"
  local file = assert(io.open(path, "w"))
  local function write(word, numbers) file:write(word, (" %.17g"):rep(#numbers):format(table.unpack(numbers)), "\n") end
  write("gravity", { 0, 0, scene.gravity })
  for _, body in ipairs(scene.bodies) do write("body", body) end
  for _, query in ipairs(scene.queries) do write("query", query) end
  file:close()
  return parse(report.run(("%s/bench/%s %s < %s"):format(build, program, table.concat({ ... }, " "), path)))
end

-- With whichever of the broad phases is faster.
local function bullet(scene, work, ticks, ...)
  local best
  for _, phase in ipairs { ... } do
    local result = compiled("physics_bullet", scene, work, ticks, phase)
    if not best or result.microseconds < best.microseconds then best = result end
  end
  return best
end

local function other_callers(peer, name, count, work, ticks, walkers)
  local stock = in_lua(STOCK_LUA, name, count, work, ticks, walkers)
  report.row("  through tycho.so", stock.microseconds, peer.microseconds)
  local core = compiled("physics_core", make_scene(name, count), work, ticks, walkers or 1)
  report.row("  from C", core.microseconds, peer.microseconds)
end

local function depth(a, at, b, bt)
  local outside, deepest = 0, -math.huge
  for axis = 1, 3 do
    local past = math.abs(at[axis] - bt[axis]) - (a[axis + 2] + b[axis + 2]) / 2
    outside, deepest = outside + math.max(past, 0) ^ 2, math.max(deepest, past)
  end
  return a[2] + b[2] - (outside > 0 and math.sqrt(outside) or deepest)
end

-- The deepest overlap at the end and the mean for a body, in millimetres. The bodies are at most 1.5 m across.
local function penetration(scene, states)
  local moving, deepest, sum = {}, 0, 0
  for i, body in ipairs(scene.bodies) do moving[#moving + 1] = body[1] > 0 and i or nil end
  table.sort(moving, function(i, j) return states[i][1] < states[j][1] end)
  local function measure(i, j)
    local d = math.max(depth(scene.bodies[i], states[i], scene.bodies[j], states[j]), 0)
    deepest, sum = math.max(deepest, d), sum + d
  end
  for n, i in ipairs(moving) do
    for j = 1, #scene.bodies - #moving do measure(i, j) end
    for m = n + 1, #moving do
      local a, b = states[i], states[moving[m]]
      if b[1] - a[1] > 1.5 then break end
      if math.abs(b[2] - a[2]) < 1.5 then measure(i, moving[m]) end
    end
  end
  return deepest * 1000, sum * 1000 / #moving
end

-- At the end: the change in all energy, as a percentage of that at the start; and the motion, in joules a body.
local function energy(scene, states)
  local before, after, motion = 0, 0, 0
  for i, b in ipairs(scene.bodies) do
    local s = states[i]
    local kinetic = b[1] * (s[4] ^ 2 + s[5] ^ 2 + s[6] ^ 2) / 2
    before = before + b[1] * ((b[9] ^ 2 + b[10] ^ 2 + b[11] ^ 2) / 2 - scene.gravity * b[8])
    after, motion = after + kinetic - b[1] * scene.gravity * s[3], motion + kinetic
  end
  return math.abs(after / before - 1) * 100, motion / #states
end

local function both(name, a, b) print(("%-46s %12.3g %12.3g"):format("  " .. name, a, b)) end

local function compare_steps(name, count, ticks, target, ...)
  local scene = make_scene(name, count)
  local a, b = ours(name, count, "step", ticks), bullet(scene, "step", ticks, ...)
  report.row(("%s of %d, %d steps"):format(name:gsub("_", " "), count, ticks), a.microseconds, b.microseconds, target)
  other_callers(b, name, count, "step", ticks)
  local a_deepest, a_mean = penetration(scene, a.body)
  local b_deepest, b_mean = penetration(scene, b.body)
  both("deepest overlap at the end, mm", a_deepest, b_deepest)
  both("overlap a body, mm", a_mean, b_mean)
  local a_drift, a_motion = energy(scene, a.body)
  local b_drift, b_motion = energy(scene, b.body)
  if name:find "pile" then return both("motion left, J a body", a_motion, b_motion) end
  both("energy drift, %", a_drift, b_drift)
end

local parts = {}

function parts.gas()
  report.heading("Elastic spheres, µs a step", "Bullet")
  compare_steps("gas", 4000, 300, 5, "tree", "axes")
  compare_steps("dense_gas", 2000, 300, 5, "tree", "axes")
  compare_steps("bullets", 4000, 100, nil, "tree")
end

for _, name in ipairs { "sphere_pile", "box_pile", "mixed_pile" } do
  parts[name] = function()
    report.heading("Settling, µs a step", "Bullet")
    compare_steps(name, 2000, 300, 4, "tree", "axes")
  end
end

function parts.queries()
  report.heading("In 10,000 blocks, µs each", "Bullet")
  for _, case in ipairs {
    { "rays", "ray", "ray of 50 m" },
    { "short_moves", "move", "200 walkers, move_by of 0.25 m; one sweep", 200 },
    { "long_moves", "move", "200 walkers, move_by of 2 m; one sweep", 200 },
    { "dashes", "move", "200 walkers, move_by of 10 m; one sweep", 200 },
    { "short_moves", "move", "one walker, move_by of 0.25 m; one sweep" },
  } do
    local scene, a = make_scene(case[1], 10000), ours(case[1], 10000, case[2], 20, case[4])
    if case[2] == "move" then scene.queries = a.query end
    local b = bullet(scene, case[2], 5, "tree")
    report.row(case[3], a.microseconds, b.microseconds, 3)
    other_callers(b, case[1], 10000, case[2], 20, case[4])
    both("hits in 20,000", a.hits, b.hits)
  end
end

function parts.scale()
  report.heading("Growth", "")
  for _, count in ipairs { 100, 1000, 10000, 100000 } do
    local result = ours("gas", count, "step", math.max(60, 2000000 // count))
    report.figure(("gas of %d, ns a body and step"):format(count), result.microseconds * 1000 / count)
  end
  report.figure("one body among 100,000 fixed, µs a step", ours("rays", 100000, "rest", 10000).microseconds)
  report.figure("one body among 10,000 asleep, µs a step", ours("box_pile", 10000, "rest", 10000).microseconds)
  report.figure("resident bytes a fixed body", ours("rays", 200000, "size", 1).bytes, 400)
  report.figure("resident bytes a body of gas, with its pairs", ours("gas", 200000, "size", 20).bytes, 400)
end

local ALL = { "gas", "sphere_pile", "box_pile", "mixed_pile", "queries", "scale" }
for _, name in ipairs(arg[2] and { arg[2] } or ALL) do
  parts[name]()
end
