-- What the process has cost by the time that its mods have loaded.
function tycho.load()
  for _, mod in ipairs(tycho.mods.list()) do assert(mod.state == "running") end
  print("milliseconds", os.clock() * 1000)
  print("kilobytes", io.open("/proc/self/status"):read "a":match "VmRSS:%s*(%d+)")
end
