-- Runs after the game's main file. The global `game` holds whatever the game offers to mods,
-- and files under assets/ replace the game's own.
print("@NAME@ is loaded")

tycho.on("draw", function()
  local _, height = tycho.gfx.size()
  tycho.gfx.text(("@NAME@: %d s"):format(tycho.time.now // 1), 16, height - 32)
end)
