-- 200,000 live entities, of which 5,000 are updated a tick. Prints the times of whole ticks in milliseconds,
-- collection included, and memory in megabytes. With the argument "textbook" it runs under stock Lua.
local LIVE, UPDATED, WARM_UP, TICKS = 200000, 5000, 200, 1000
local is_peer = arg[1] == "textbook"
local new = is_peer and require("textbook").vec3 or vec3

local function peak_megabytes()
  local status <close> = assert(io.open("/proc/self/status"))
  return tonumber(status:read("a"):match("VmHWM:%s*(%d+)")) / 1024
end

local before = collectgarbage("count")
local entities, gravity, at = {}, new(0, 0, -9.81), 0
for i = 1, LIVE do entities[i] = { p = new(i, 0, 0), v = new(1, 2, 3) } end
collectgarbage()
local live = (collectgarbage("count") - before) / 1024

local times, last, tick = {}, os.clock(), 0

local function update(dt)
  for i = at + 1, at + UPDATED do
    local e = entities[i]
    e.v = e.v + gravity * dt
    e.p = e.p + e.v * dt
  end
  at, tick = (at + UPDATED) % LIVE, tick + 1
  local now = os.clock()
  if tick > WARM_UP then times[#times + 1] = (now - last) * 1000 end
  last = now
  if #times < TICKS then return end
  table.sort(times)
  print(("median %f\np99 %f\nworst %f"):format(times[TICKS // 2], times[TICKS * 99 // 100], times[TICKS]))
  print(("live %f\npeak %f"):format(live, peak_megabytes()))
  os.exit(0)
end

if arg[1] == "loop" then
  tycho.update = update
else
  while true do update(1 / 60) end
end
