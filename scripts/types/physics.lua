---@meta

---Worlds of bodies that slide, bounce and stack, but never rotate.
---@class tycho.physics
---@field EARTH vec3 the gravity of the Earth, (0, 0, -9.81)
local physics = {}

---@class tycho
---@field world tycho.World the world that each tick steps

---Makes a world that you step yourself.
---```lua
---local world = tycho.physics.world { gravity = vec3(0, 0, -10) }
---local stone = world:add { sphere = 0.1 }
---world:step(1)
---stone.position --> vec3(0, 0, -5)
---```
---@param options? { gravity: vec2|vec3 }
---@return tycho.World
function physics.world(options) end

---@alias tycho.BodyKind "dynamic"|"kinematic"|"fixed"|"sensor"
---@alias tycho.EventType "collision"|"separation"|"landed"|"entered"|"left"

---What a body is made from. It has exactly one shape; only one that is not dynamic may be convex, a wall or a mesh.
---@class tycho.BodyOptions
---@field kind? tycho.BodyKind `"dynamic"` by default
---@field sphere? number the radius
---@field box? vec3|number the full size
---@field capsule? table `{radius, height}`: upright, from tip to tip
---@field convex? table a list of up to 256 points, measured from `position`
---@field wall? table `{from, to, thickness, height}`, centred on that line; 0.2 thick and 3 high by default
---@field mesh? table `{vertices, indices}`, measured from `position`; three indices a triangle, from 1
---@field position? vec2|vec3 the centre
---@field velocity? vec2|vec3
---@field facing? number degrees clockwise from north
---@field pitch? number degrees up from level
---@field tag? string
---@field data? any yours
---@field mass? number kilograms; 1 by default
---@field bounciness? number from 0, the default, to 1; the larger of a pair counts
---@field ground_drag? number how fast its level speed decays while it stands, a second; 8 by default
---@field damping? number how fast any speed decays, a second; 0 by default
---@field gravity_scale? number 1 by default
---@field max_speed? number
---@field max_slope? number degrees of the steepest ground that it stands on and climbs; 45 by default
---@field step_height? number the highest step that it walks up and down; 0 by default
---@field one_way? boolean it blocks only what comes from above
---@field lock? "x"|"y"|"z"|"xy"|"xz"|"yz"|"xyz" axes along which it does not move
---@field layer? integer the bits of what it is; 1 by default
---@field mask? integer the bits of what it meets; all by default

---Which bodies a query finds.
---@class tycho.Filter
---@field mask? integer only those whose layer has one of these bits
---@field ignore? tycho.Body|tycho.Body[]
---@field tag? string only those with this tag
---@field sensors? boolean whether sensors count; by default only when a tag is asked for

---What a ray, a sweep or a move has met.
---@class tycho.Hit
---@field body tycho.Body
---@field point vec3 where they touch
---@field normal vec3 out of the body
---@field distance number how far it had gone

---How a move went.
---@class tycho.Move
---@field moved vec3
---@field blocked boolean whether anything stopped it or turned it aside
---@field normal vec3? out of the last thing that blocked it
---@field hits tycho.Hit[] what it touched or pushed, in order, up to 12

---Something that happened in a world. Every event has `a` and `b`.
---@class tycho.Event
---@field type tycho.EventType
---@field a tycho.Body
---@field b tycho.Body
---@field point vec3 where they touch; not for sensors
---@field normal vec3 toward `a`; not for sensors
---@field speed number how fast they met or parted, along the normal; 0 for a move
---@field body tycho.Body the one that landed, entered or left
---@field on tycho.Body what it landed on
---@field sensor tycho.Body what it entered or left

---Bodies, and the questions that can be asked about them.
---@class tycho.World
---@field gravity vec3|any zero until it is set; takes a vec2 too
---@field paused boolean whether ticks leave `tycho.world` alone
---@field count integer how many bodies it has
---@field awake_count integer how many of them cost time in a step
local World = {}

---Adds a body, which belongs to the current file, scene or mod.
---```lua
---local crate = tycho.world:add { box = vec3(1, 1, 1), position = vec2(3, 4), mass = 20 }
---crate.position --> vec3(3, 4, 0)
---```
---@param options tycho.BodyOptions
---@return tycho.Body
function World:add(options) end

---Moves everything on, then calls the handlers of what happened.
---```lua
---local world = tycho.physics.world()
---local ball = world:add { sphere = 1, velocity = vec2(4, 0) }
---world:step(0.5)
---ball.position --> vec3(2, 0, 0)
---```
---@param dt? number seconds; a tick by default
function World:step(dt) end

---What happened in the last step and the moves before it, in order.
---```lua
---local world = tycho.physics.world()
---world:add { kind = "fixed", box = 1, position = vec2(3, 0) }
---world:add { sphere = 0.5, velocity = vec2(10, 0) }
---world:step(1)
---world:events()[1].type --> "collision"
---```
---@param type? tycho.EventType only those of this type
---@return tycho.Event[]
function World:events(type) end

---The first body along a ray. It skips any that it starts in.
---```lua
---tycho.world:add { kind = "fixed", box = 2, position = vec2(5, 0) }
---tycho.world:raycast(vec2(0, 0), vec2(1, 0), 100).distance --> 4.0
---```
---@param origin vec2|vec3
---@param direction vec2|vec3 of any length
---@param distance? number without end by default
---@param filter? tycho.Filter
---@return tycho.Hit?
function World:raycast(origin, direction, distance, filter) end

---The first thing that would block a body on its way. Nothing moves.
---```lua
---tycho.world:add { kind = "fixed", box = 2, position = vec2(5, 0) }
---local ball = tycho.world:add { sphere = 1 }
---tycho.world:sweep(ball, vec2(8, 0)).distance --> 3.0
---```
---@param body tycho.Body
---@param delta vec2|vec3
---@param filter? tycho.Filter
---@return tycho.Hit?
function World:sweep(body, delta, filter) end

---The bodies that hold a point, oldest first.
---```lua
---tycho.world:add { sphere = 1 }
---#tycho.world:at_point(vec2(0.5, 0.5)) --> 1
---```
---@param point vec2|vec3
---@param filter? tycho.Filter
---@return tycho.Body[]
function World:at_point(point, filter) end

---The bodies that reach into a ball, oldest first.
---```lua
---tycho.world:add { sphere = 1, position = vec2(3, 0) }
---#tycho.world:in_radius(vec2(0, 0), 2.5) --> 1
---```
---@param center vec2|vec3
---@param radius number
---@param filter? tycho.Filter
---@return tycho.Body[]
function World:in_radius(center, radius, filter) end

---The bodies that reach into a box, oldest first.
---```lua
---tycho.world:add { sphere = 1, position = vec2(3, 0) }
---#tycho.world:in_box(vec2(0, 0), vec3(5, 5, 5)) --> 1
---```
---@param center vec2|vec3
---@param size vec2|vec3 the full size
---@param filter? tycho.Filter
---@return tycho.Body[]
function World:in_box(center, size, filter) end

---The body whose surface is nearest to a point, or to the centre of another body.
---```lua
---tycho.world:add { kind = "sensor", sphere = 1, position = vec2(3, 0), tag = "coin" }
---local coin, distance = tycho.world:nearest(vec2(0, 0), { tag = "coin" })
---distance --> 2.0
---```
---@param from vec2|vec3|tycho.Body
---@param filter? tycho.Filter
---@return tycho.Body? body
---@return number? distance
---@overload fun(self: tycho.World, from: any, within: number, filter?: tycho.Filter): tycho.Body?, number?
function World:nearest(from, filter) end

---The bodies with a tag, oldest first.
---```lua
---tycho.world:add { sphere = 1, tag = "enemy" }
---#tycho.world:with_tag("enemy") --> 1
---```
---@param tag string
---@return tycho.Body[]
function World:with_tag(tag) end

---All the bodies, oldest first. It is safe to remove them while going through the list.
---```lua
---for _, body in ipairs(tycho.world:bodies()) do print(body, body.position) end
---```
---@param filter? tycho.Filter
---@return tycho.Body[]
function World:bodies(filter) end

---Removes every body, with no events.
---```lua
---tycho.world:add { sphere = 1 }
---tycho.world:clear()
---tycho.world.count --> 0
---```
function World:clear() end

---A number made from every body's position, velocity and aim, to tell whether two runs agree.
---```lua
---tycho.physics.world():checksum() == tycho.physics.world():checksum() --> true
---```
---@return integer
function World:checksum() end

---A thing in a world. Every key of `world:add` is a field to read and write; a shape that it does not have reads nil.
---@class tycho.Body: tycho.BodyOptions
---@field position vec3|any the centre; it takes a vec2 too. Writing it carries the riders of a kinematic body.
---@field velocity vec3|any likewise; while it rides a kinematic body, measured from that
---@field facing number from 0 to below 360
---@field pitch number from -90 to 90
---@field kind tycho.BodyKind
---@field shape "sphere"|"box"|"capsule"|"convex"|"wall"|"mesh" read-only
---@field on_ground boolean read-only; always false without gravity
---@field ground tycho.Body? what it stands on; read-only
---@field removed boolean read-only
---@field asleep boolean read-only. It wakes by itself when anything happens to it.
---@field id integer read-only; counts up in each world, and orders bodies for `<`
---@field world tycho.World read-only
local Body = {}

---Moves now. It slides along what blocks it, climbs steps and pushes dynamic bodies.
---```lua
---tycho.world:add { kind = "fixed", box = vec3(2, 20, 2), position = vec2(3, 0) }
---local player = tycho.world:add { sphere = 0.5 }
---player:move_by(vec2(4, 4)).moved --> vec3(1.5, 4, 0)
---```
---@param delta vec2|vec3
---@return tycho.Move
function Body:move_by(delta) end

---Moves the way that it faces, up or down with its pitch.
---```lua
---tycho.world:add { sphere = 0.5, facing = 90 }:move_forward(2).moved --> vec3(2, 0, 0)
---```
---@param distance number
---@return tycho.Move
function Body:move_forward(distance) end

---Moves level to its right, or to its left for a negative distance.
---```lua
---tycho.world:add { sphere = 0.5, facing = 90 }:strafe(2).moved --> vec3(0, -2, 0)
---```
---@param distance number
---@return tycho.Move
function Body:strafe(distance) end

---Moves along z.
---```lua
---tycho.world:add { sphere = 0.5 }:move_up(2).moved --> vec3(0, 0, 2)
---```
---@param distance number
---@return tycho.Move
function Body:move_up(distance) end

---Turns right, or left for a negative angle.
---```lua
---tycho.world:add { sphere = 0.5 }:turn(-90) --> 270.0
---```
---@param degrees number
---@return number facing
function Body:turn(degrees) end

---Tilts up, or down for a negative angle, as far as straight up or down.
---```lua
---tycho.world:add { sphere = 0.5 }:tilt(120) --> 90.0
---```
---@param degrees number
---@return number pitch
function Body:tilt(degrees) end

---Sets facing and pitch toward a point or a body. A vec2 is level.
---```lua
---local guard = tycho.world:add { sphere = 0.5 }
---guard:look_at(vec3(3, 0, 3))
---guard.facing, guard.pitch --> 90.0, 45.0
---```
---@param target vec2|vec3|tycho.Body
function Body:look_at(target) end

---Adds `impulse / mass` to the velocity of a dynamic body.
---```lua
---local crate = tycho.world:add { box = 1, mass = 4 }
---crate:apply_impulse(vec2(8, 0))
---crate.velocity --> vec3(2, 0, 0)
---```
---@param impulse vec2|vec3
function Body:apply_impulse(impulse) end

---Pushes a dynamic body throughout the next step.
---```lua
---local rocket = tycho.world:add { sphere = 1 }
---function tycho.update() rocket:apply_force(vec3(0, 0, 15)) end
---```
---@param force vec2|vec3 newtons
function Body:apply_force(force) end

---Leaps exactly this high against gravity.
---```lua
---tycho.world.gravity = vec3(0, 0, -10)
---local hero = tycho.world:add { capsule = { 0.4, 1.8 } }
---hero:jump(1.25) --> false
---hero:jump(1.25, { in_air = true }) --> true
---```
---@param height number
---@param options? { in_air: boolean }
---@return boolean jumped false in the air, unless that is allowed, and without gravity
function Body:jump(height, options) end

---Falls through the one-way platform that it stands on.
---```lua
---tycho.world.gravity = tycho.physics.EARTH
---tycho.world:add { kind = "fixed", box = 1, one_way = true }
---tycho.world:add { box = 1, position = vec3(0, 0, 1) }:drop_through() --> true
---```
---@return boolean dropped
function Body:drop_through() end

---Where a body or a point is from here, in words to speak.
---```lua
---tycho.world:add { sphere = 0.5 }:describe(vec2(7.8, 4.5)) --> "2 o'clock, 9 meters"
---```
---@param target vec2|vec3|tycho.Body
---@return string
function Body:describe(target) end

---Whether two bodies share any space. Those that only touch do not.
---```lua
---local zone = tycho.world:add { kind = "sensor", box = 4 }
---tycho.world:add { sphere = 1, position = vec2(2, 0) }:overlaps(zone) --> true
---```
---@param other tycho.Body
---@return boolean
function Body:overlaps(other) end

---Where to draw it between two ticks.
---```lua
---local ball = tycho.world:add { sphere = 1, velocity = vec2(60, 0) }
---tycho.world:step(1 / 60)
---ball:interpolated(0.5) --> vec3(0.5, 0, 0)
---```
---@param alpha number as `tycho.draw` gets it
---@return vec3
function Body:interpolated(alpha) end

---Puts it somewhere else. It keeps its velocity, carries nothing and is not drawn on the way.
---```lua
---tycho.world:add { sphere = 1 }:teleport(vec2(50, 0))
---```
---@param point vec2|vec3
function Body:teleport(point) end

---Calls a function at each event of this type that the body has a part in, with it as `a`, until it is removed.
---```lua
---local coin = tycho.world:add { kind = "sensor", sphere = 0.3 }
---coin:on("entered", function() coin:remove() end)
---tycho.world:add { sphere = 0.5 }
---tycho.world:step()
---coin.removed --> true
---```
---@param type tycho.EventType
---@param fn fun(event: tycho.Event)
---@return tycho.Handler
function Body:on(type, fn) end

---The lowest and the highest corner of the box round it.
---```lua
---tycho.world:add { sphere = 1 }:bounds() --> vec3(-1, -1, -1), vec3(1, 1, 1)
---```
---@return vec3 low
---@return vec3 high
function Body:bounds() end

---The surface of a convex shape, a wall or a mesh, measured from its position, as `gfx.mesh` takes it. It is the same
---table until the shape changes. Other shapes give nil.
---```lua
---#tycho.world:add { kind = "fixed", wall = { vec2(0, 0), vec2(3, 4) } }:triangles().indices --> 36
---```
---@return { vertices: vec3[], indices: integer[] }?
function Body:triangles() end

---Takes it out of its world. Its `tag`, `data` and `position` stay readable, and removing it again is harmless.
---```lua
---local bullet = tycho.world:add { sphere = 0.1, tag = "bullet" }
---bullet:remove()
---bullet.removed, bullet.tag --> true, "bullet"
---```
function Body:remove() end

---@class tycho.gfx
local gfx = {}

---@class tycho.DrawWorldOptions
---@field colors? table<string, tycho.Color|false> by tag or by kind; false hides those bodies
---@field alpha? number as `tycho.draw` gets it, to draw between ticks
---@field outline? boolean draws only edges from the top or the side, and see-through solids in perspective
---@field ignore? tycho.Body one not to draw, such as the one whose eyes the camera is

---Draws every body, so that a prototype needs no art. Outside `camera:draw` it shows the whole world from above.
---```lua
---tycho.world:add { sphere = 1, tag = "ball" }
---local camera = tycho.gfx.camera { view = "top" }
---function tycho.draw(alpha)
---  camera:draw(tycho.gfx.world, tycho.world, { alpha = alpha, colors = { ball = "#fc3" } })
---end
---```
---@param world? tycho.World `tycho.world` by default
---@param options? tycho.DrawWorldOptions
function gfx.world(world, options) end
