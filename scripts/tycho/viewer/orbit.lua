-- A camera that circles a point, steered by the mouse and the arrows.
local tycho = require "tycho"
local compass = tycho.compass

---@class tycho.viewer.Orbit
---@field centre vec3
---@field radius number of the sphere that fills the view
---@field facing number
---@field pitch number
local Orbit = {}
Orbit.__index = Orbit

local FOV = 35
local DEGREES_A_PIXEL, DEGREES_A_SECOND = 0.4, 120
local ZOOM_A_NOTCH = 0.88

---@return tycho.viewer.Orbit
function Orbit.new(centre, radius, facing, pitch)
  return setmetatable({ centre = centre, radius = radius, facing = facing, pitch = pitch }, Orbit)
end

---@param dt number
function Orbit:update(dt)
  local input = tycho.input
  local drag = input.mouse_delta()
  local turn = tycho.vec2(input.axis("right", "left"), input.axis("down", "up")) * DEGREES_A_SECOND * dt
  if input.held("mouse1") and not input.pressed("mouse1") then turn = turn + drag * DEGREES_A_PIXEL end
  self.facing, self.pitch = self.facing + turn.x, tycho.clamp(self.pitch - turn.y, -90, 90)
  if input.held("mouse2") and not input.pressed("mouse2") then
    local slide = compass.up(self.facing, self.pitch) * drag.y - compass.right(self.facing) * drag.x
    self.centre = self.centre + slide * (2 * self.radius / select(2, tycho.gfx.size()))
  end
  local notches = input.wheel() + input.axis("pagedown", "pageup") * 10 * dt
  self.radius = tycho.clamp(self.radius * ZOOM_A_NOTCH ^ notches, 1e-9, 1e12)
end

---@return tycho.Camera
function Orbit:camera()
  local distance = self.radius / tycho.angle.sin(FOV / 2)
  return tycho.gfx.camera {
    view = "perspective", position = self.centre - compass.forward(self.facing, self.pitch) * distance,
    facing = self.facing, pitch = self.pitch, fov = FOV, near = distance / 100, far = distance * 100,
  }
end

return Orbit
