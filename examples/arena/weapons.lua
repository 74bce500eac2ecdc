-- The weapons that the player can switch between, and the shots that they fire.
local weapons = {}

---@class arena.Weapon
---@field name string
---@field reload number seconds between shots
---@field fire fun(from: vec3, direction: vec3)
---@field mod string? the mod that it comes from

weapons.LAYERS = { wall = 1, player = 2, drone = 4, shot = 8 }

local ZAP =
  tycho.audio.synth { wave = "square", frequency = 900, sweep_to = 300, length = 0.07, decay = 0.06, volume = 0.2 }

---@type arena.Weapon[]
local list = {}
local held, ready_at = 1, 0

---@param from vec3
---@param velocity vec3
function weapons.shoot(from, velocity)
  local layers = weapons.LAYERS
  local shot = tycho.world:add { tag = "shot", sphere = 0.16, mass = 0.1, position = from, velocity = velocity,
    facing = tycho.compass.heading(velocity), layer = layers.shot, mask = layers.wall | layers.drone }
  shot:on("collision", function(event)
    if event.b.tag == "drone" and not shot.removed then tycho.emit("drone_hit", event.b) end
    shot:remove()
  end)
end

---An error here goes to the mod that called, so this is the place to check what it gives.
---@param weapon arena.Weapon
function weapons.add(weapon)
  assert(type(weapon.name) == "string" and type(weapon.fire) == "function", "a weapon needs a name and a fire function")
  assert(type(weapon.reload) == "number" and weapon.reload >= 0.05, "a weapon's reload is at least 0.05 seconds")
  list[#list + 1] = weapon
end

---@param mod string
function weapons.remove_those_of(mod)
  for i = #list, 2, -1 do
    if list[i].mod == mod then table.remove(list, i) end
  end
  held = math.min(held, #list)
end

function weapons.switch() held = held % #list + 1 end
function weapons.name() return list[held].name end

---@param from vec3
---@param direction vec3
function weapons.fire(from, direction)
  if tycho.time.now < ready_at then return end
  ready_at = tycho.time.now + list[held].reload
  tycho.audio.play(ZAP)
  list[held].fire(from, direction)
end

weapons.add {
  name = "Blaster",
  reload = 0.22,
  fire = function(from, direction) weapons.shoot(from, direction * 24) end,
}

return weapons
