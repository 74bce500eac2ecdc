-- Mods beside the game's own Lua: running code, calling across, and doing nothing.
local report = dofile "tests/bench/report.lua"
local HERE, IDLE_MODS = "tests/bench/mods", 200
local scratch = report.run "mktemp -d":match "[^\n]+"
local tycho = ("%s/tycho --headless "):format(arg[1])

local function add_mod(folder, name, init)
  report.run(("mkdir -p %s/%s/%s"):format(scratch, folder, name))
  for file, text in pairs { mod = ("return { name = %q, version = '1.0' }"):format(name), init = init } do
    assert(io.open(("%s/%s/%s/%s.lua"):format(scratch, folder, name, file), "w")):write(text):close()
  end
end

add_mod("busy", "bench")
report.run(("cp %s/*.lua %s/busy/bench"):format(HERE, scratch))

local figures = report.measure(("%s %s work --mods %s/busy"):format(tycho, HERE, scratch))
report.heading("A mod's own Lua, ms", "the game")
for _, name in ipairs { "arithmetic", "calls", "tables", "strings", "vectors", "coroutines" } do
  report.row(name, figures["mod." .. name], figures["game." .. name], 0.95)
end

figures = report.measure(("%s %s calls --mods %s/busy"):format(tycho, HERE, scratch))
report.heading("A call across, ns", "into C")
for _, case in ipairs {
  { "numbers", "3 numbers" }, { "same", "2 repeated vectors, a number" }, { "changing", "2 new vectors, a number" },
  { "vector", "the same, giving a vector" },
} do
  report.row(case[2] .. ", game to mod", figures["in." .. case[1]], figures["c." .. case[1]], 0.25)
  report.row(case[2] .. ", mod to game", figures["out." .. case[1]], figures["c." .. case[1]], 0.25)
end
report.row("body.position in a mod", figures["mod.body"], figures["game.body"])

for i = 1, IDLE_MODS do add_mod("idle", "idle" .. i, "tycho.on('rare', function() end)") end

local function least(options)
  local found = {}
  for _ = 1, 5 do
    for name, figure in pairs(report.measure(("%s %s/idle.lua --frames 0 %s"):format(tycho, HERE, options))) do
      found[name] = math.min(found[name] or math.huge, figure)
    end
  end
  return found
end

local without, with = least "", least(("--mods %s/idle"):format(scratch))
report.heading(("Each of %d idle mods"):format(IDLE_MODS), "")
report.figure("CPU time to load, ms", (with.milliseconds - without.milliseconds) / IDLE_MODS, 1)
report.figure("resident, KB", (with.kilobytes - without.kilobytes) / IDLE_MODS, 200)
report.run("rm -r " .. scratch)
