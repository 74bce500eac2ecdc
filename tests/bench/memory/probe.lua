-- Goes at the end of an example's main.lua. It plays at random, and prints the most memory in use, in MiB, in the
-- second and the last quarter of the run.
do
  local KEYS = { "space", "left", "right", "up", "down", "return", "tab", "r", "e", "q", "mouse1" }
  if tycho.config().id == "bounce" then table.remove(KEYS, 1) end -- each press adds a ball for good
  local ticks, rng, resident, heap = tonumber(arg[1]), tycho.rng(1), { 0, 0, 0, 0 }, { 0, 0, 0, 0 }
  table.remove(arg, 1)

  local function measure(quarter)
    collectgarbage()
    local status <close> = assert(io.open "/proc/self/status")
    resident[quarter] = math.max(resident[quarter], status:read "a":match "VmRSS:%s*(%d+)" / 1024)
    heap[quarter] = math.max(heap[quarter], collectgarbage "count" / 1024)
  end

  rawset(tycho, "quit", function() end)
  tycho.on("update", function()
    local tick = tycho.time.tick
    if tick % 5 == 0 then
      tycho.input.simulate(rng:pick { "down ", "up " } .. rng:pick(KEYS))
      tycho.input.simulate(("mouse %d %d"):format(rng:random(960), rng:random(540)))
    end
    if tick % (ticks // 20) == 0 then measure((tick - 1) * 4 // ticks + 1) end
    if tick == ticks then
      print(("early %f\nlate %f\nearly_heap %f\nlate_heap %f"):format(resident[2], resident[4], heap[2], heap[4]))
    end
  end)
end
