local gfx = tycho.gfx

game.rules.drone_speed = 3.4
tycho.on("points", function(points) return 2 * points end)

local shotgun = tycho.mods.get "shotgun"
if shotgun then shotgun.settings.pellets = 7 end

tycho.on("drone_destroyed", function(position)
  if math.random() > 0.15 then return end
  local life = tycho.world:add { kind = "sensor", tag = "life", sphere = 0.4, position = position,
    mask = game.LAYERS.player }
  life:on("entered", function()
    game.heal()
    life:remove()
  end)
end)

tycho.on("round_ended", function()
  for _, life in ipairs(tycho.world:with_tag "life") do life:remove() end
end)

tycho.on("draw_arena", function()
  game.camera:draw(function()
    gfx.color "#ff5d8f"
    for _, life in ipairs(tycho.world:with_tag "life") do
      gfx.circle(life.position, 0.3 + 0.05 * math.sin(6 * tycho.time.now))
    end
  end)
end)
