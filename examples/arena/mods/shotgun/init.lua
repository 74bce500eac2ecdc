local THUMP = tycho.audio.synth { wave = "noise", length = 0.12, decay = 0.11, volume = 0.4 }
local settings = tycho.mods.shared { pellets = 5 }

game.add_weapon {
  name = "Shotgun",
  mod = tycho.mods.name,
  reload = 0.7,
  fire = function(from, direction)
    tycho.audio.play(THUMP)
    for i = 1, settings.pellets do
      local degrees = (i - (settings.pellets + 1) / 2) * 8
      game.shoot(from, quat.axis_angle(vec3.Z, degrees) * direction * 20)
    end
  end,
}

return { settings = settings }
