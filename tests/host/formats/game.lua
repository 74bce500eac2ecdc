-- The game of the stored replay. It must stay as it is.
local input, world = tycho.input, tycho.world
local ball = world:add { sphere = 0.5 }
local typed = ""

function tycho.update(dt)
  ball.velocity = input.movement() * 3 + input.wheel()
  if input.pressed("mouse1") then world:add { sphere = 0.1, position = input.mouse() + vec2(math.random(), dt) } end
  typed = typed .. input.text()
end

tycho.on("quit", function()
  print(tycho.time.tick, typed, ball.position, #world:bodies(), world:bodies()[2].position, tycho.gfx.size())
end)
