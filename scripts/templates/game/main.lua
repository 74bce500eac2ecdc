-- Collect the coins. Edit this file while the game runs, and it changes as you save.
tycho.config { id = "@ID@", title = "@NAME@" }

local gfx, input = tycho.gfx, tycho.input

local SPEED = 6 -- metres a second
local FIELD = vec2(11, 6) -- from the middle to a corner

local camera = gfx.camera { view = "top", zoom = 40 }
local rng = tycho.rng()
local chime = tycho.audio.synth { frequency = 880, sweep_to = 1760, length = 0.12, volume = 0.3 }

local player = vec2(0, 0)
local coin = vec2(4, 2)
local score = 0

function tycho.update(dt)
  player = (player + input.movement() * SPEED * dt):clamp(-FIELD, FIELD)
  if player:distance(coin) < 0.8 then
    score = score + 1
    coin = rng:range(-FIELD, FIELD)
    tycho.audio.play(chime)
  end
  if input.pressed("escape") then tycho.quit() end
end

function tycho.draw()
  gfx.clear("#161a24")
  camera:draw(function()
    gfx.grid(24, 1, { color = "#232938" })
    gfx.circle(coin, 0.3, { color = "#ffc857" })
    gfx.circle(player, 0.5, { color = "#5ec8f2" })
  end)
  gfx.text("Coins: " .. score, 16, 12, { size = 24 })
  gfx.text("Arrows or WASD to move", 16, 44, { color = "#8490a5" })
end
