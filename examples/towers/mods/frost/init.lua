-- A tower whose every hit takes a part of a creep's speed, down to half.
local ICE = vec3(0.55, 0.88, 1)
local CHIME = tycho.audio.synth { frequency = 2100, sweep_to = 1500, length = 0.15, volume = 0.15 }

game.add_tower {
  name = "Frost",
  color = ICE,
  cost = 40,
  range = 2.2,
  reload = 0.6,
  shot_speed = 9,
  damage = 1,

  -- The game calls this with the body that was hit. Writes to a body's `data` reach the game.
  on_hit = function(creep)
    local data = creep.data
    tycho.audio.play(CHIME, { at = creep.position, min_distance = 5 })
    data.speed = tycho.lerp(data.speed, data.kind.speed / 2, 0.5)
    data.color = data.color:lerp(ICE, 0.5)
  end,
}
