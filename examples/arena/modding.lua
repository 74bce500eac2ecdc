-- All that the game gives to mods. They also hear its events:
--   round_started, round_ended(score), wave_started(wave), drone_destroyed(position), draw_arena
-- and may change the result of its filter:
--   points(points, wave)
local round, view, weapons = require "round", require "view", require "weapons"

tycho.mods.expose {
  add_weapon = weapons.add,
  shoot = weapons.shoot,
  heal = round.heal,
  rules = tycho.mods.shared(round.rules),
  camera = view.camera,
  LAYERS = weapons.LAYERS,
}

tycho.on("mod_stopped", weapons.remove_those_of)
