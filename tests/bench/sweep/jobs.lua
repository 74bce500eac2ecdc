-- Jobs over collections, text and many objects. Each takes a size, prepares, and returns the work to time, whose
-- cost should be in proportion to that size.
local gfx, task, audio = tycho.gfx, tycho.task, tycho.audio
local jobs = {}

local function nothing() end

local function list(n, make)
  local items = {}
  for i = 1, n do items[i] = make(i) end
  return items
end

local function call(fn, ...)
  local values = table.pack(...)
  return function() fn(table.unpack(values, 1, values.n)) end
end

local function times(n, fn) return call(list, n, fn) end
local function each(items, fn) return times(#items, function(i) fn(items[i], i) end) end
local function spot(i) return vec3(i % 97 * 3, i // 97 * 3, 0) end
local function same(i) return i end
local function name(i) return "name" .. i end
local function words(n) return table.concat(list(n, name), " ") end
local function records(n) return list(n, function(i) return { id = i, name = name(i), at = spot(i) } end) end

local function keyed(n, make)
  local map = {}
  for i = 1, n do map[name(i)] = make(i) end
  return map
end

-- Events, owners, tasks and scenes.
local function handlers(n, event) return list(n, function() return tycho.on(event, nothing) end) end
local function timers(n) return list(n, function(i) return task.after(100 + i, nothing) end) end
local function sleepers(n) return list(n, function(i) return call(task.wait, i / n) end) end
local function owners(n) return list(n, function() return tycho.owner():child() end) end
local function ticks(n) return times(n, tycho.step) end

jobs["on"] = function(n) return call(handlers, n, "x") end
jobs["on, many names"] = function(n) return times(n, function(i) tycho.on(name(i), nothing) end) end
jobs["emit, many handlers"] = function(n) return handlers(n, "x") and call(tycho.emit, "x") end
jobs["filter, many handlers"] = function(n) return handlers(n, "x") and call(tycho.filter, "x", 1) end
jobs["filter, after cancels"] = function(n)
  each(handlers(n, "x"), function(handler) handler:cancel() end)()
  return times(n, function(i) tycho.filter("x", i) end)
end
jobs["Owner:child"] = function(n) return call(owners, n) end
jobs["Owner:drop, each"] = function(n) return each(owners(n), function(owner) owner:drop() end) end
jobs["task.after"] = function(n) return call(timers, n) end
jobs["task.all"] = function(n) return call(task.run, task.all, sleepers(n)) end
jobs["task.all, to its end"] = function(n) return task.run(task.all, sleepers(n)) and ticks(61) end
jobs["task.all, skipped"] = function(n)
  local whole = task.run(task.all, sleepers(n))
  return call(whole.skip, whole)
end
jobs["Task:cancel, each"] = function(n) return each(timers(n), function(timer) timer:cancel() end) end
jobs["tick, sleeping tasks"] = function(n) return timers(n) and ticks(10) end
jobs["tick, wait_until"] = function(n)
  return list(n, function() return task.run(task.wait_until, nothing) end) and ticks(1)
end
local function tweens(n) return list(n, function() return task.tween({ x = 0 }, { x = 1 }, 9) end) end
jobs["task.tween"] = function(n) return call(tweens, n) end
jobs["tick, tweens"] = function(n) return tweens(n) and ticks(1) end
jobs["scene.push"] = function(n) return times(n, function() tycho.scene.push {} end) end

-- Collections and text.
jobs["inspect, list"] = function(n) return call(tycho.inspect, records(n)) end
jobs["inspect, keys"] = function(n) return call(tycho.inspect, keyed(n, same)) end
jobs["sorted_pairs"] = function(n)
  local map = keyed(n, same)
  return function() for _ in tycho.sorted_pairs(map) do nothing() end end
end
jobs["table.sort"] = function(n) return call(table.sort, tycho.rng(1):shuffle(list(n, same))) end
jobs["Rng:shuffle"] = function(n) return call(tycho.rng(1).shuffle, tycho.rng(1), list(n, same)) end
jobs["grid, fill, walk and empty"] = function(n)
  return function()
    local grid = tycho.grid()
    for i = 1, n do grid[ivec2(i * 1024, i % 7 * 65536)] = i end
    for cell in pairs(grid) do grid[cell] = nil end
  end
end
jobs["storage.save"] = function(n)
  tycho.config { id = "sweep" }
  return call(tycho.storage.save, "a", records(n))
end
jobs["storage.load"] = function(n) return jobs["storage.save"](n)() or call(tycho.storage.load, "a") end
jobs["mods.copy"] = function(n) return call(tycho.mods.copy, records(n)) end
jobs["input.simulate"] = function(n) return times(n, call(tycho.input.simulate, "text a")) end
jobs["tick, typed text"] = function(n) return jobs["input.simulate"](n)() or ticks(1) end
jobs["input.bind"] = function(n) return times(n, function(i) tycho.input.bind(name(i), { "a" }) end) end
local function menu(n) return list(n, function(i) return { name(i), nothing } end) end
jobs["menu.new"] = function(n) return call(tycho.menu.new, menu(n)) end

-- Arrays and kernels.
local function points(n) return tycho.array("vec3", list(n, spot)) end
jobs["array, from a list"] = function(n) return call(tycho.array, "vec3", list(n, spot)) end
for _, method in ipairs { "to_table", "copy", "sum", "min" } do
  jobs["array:" .. method] = function(n) return call(points(0)[method], points(n)) end
end
for method, argument in pairs { push = vec3.X, append = points(1), swap_remove = 1, pop = false } do
  jobs["array:" .. method .. ", each"] = function(n) return times(n, call(points(0)[method], points(n), argument)) end
end
jobs["array:resize, by one"] = function(n)
  local array = points(0)
  return times(n, function(i) array:resize(i) end)
end
for _, method in ipairs { "map", "remove", "find_all" } do
  jobs["Kernel:" .. method] = function(n)
    local kernel = tycho.kernel(function(p) return method == "map" and p.x or p.x > 100 end)
    kernel[method](kernel, points(1))
    return call(kernel[method], kernel, points(n))
  end
end

-- Physics.
local function bodies(n, kind)
  return list(n, function(i) return tycho.world:add { kind = kind, sphere = 1, position = spot(i), tag = name(i) } end)
end
local function settled(n, kind)
  local all = bodies(n, kind)
  tycho.step()
  return all
end
local function strip(n) return list(3 * n, function(i) return spot(i // 3) + vec3(i % 3, i % 3 // 2, 0) end) end

jobs["World:add"] = function(n) return call(bodies, n) end
jobs["World:add, in one place"] = function(n)
  return times(n, function() tycho.world:add { kind = "fixed", box = 1 } end)
end
jobs["World:add, a mesh"] = function(n)
  return call(tycho.world.add, tycho.world, { kind = "fixed", mesh = { strip(n), list(3 * n, same) } })
end
jobs["World:add and a ray, each"] = function(n)
  return times(n, function(i)
    tycho.world:add { sphere = 1, position = spot(i) }
    tycho.world:raycast(spot(i) + vec3.Z * 3, -vec3.Z, 5)
  end)
end
jobs["World:step, the first"] = function(n) return bodies(n) and ticks(1) end
for _, method in ipairs { "step", "bodies", "checksum", "clear" } do
  jobs["World:" .. method] = function(n) return settled(n) and call(tycho.world[method], tycho.world) end
end
for job, act in pairs {
  ["World:with_tag"] = function(_, i) tycho.world:with_tag(name(i)) end,
  ["World:nearest"] = function(_, i) tycho.world:nearest(spot(i)) end,
  ["World:nearest, by tag"] = function(_, i) tycho.world:nearest(spot(i), { tag = "name1" }) end,
  ["World:in_radius"] = function(_, i) tycho.world:in_radius(spot(i), 4) end,
  ["World:sweep"] = function(body) tycho.world:sweep(body, vec3.X * 5) end,
  ["Body:move_by"] = function(body) body:move_by(vec3(0.5, 0, 0)) end,
  ["Body:teleport"] = function(body, i) body:teleport(spot(i * 7) + vec3.Z * 9) end,
  ["Body:remove"] = function(body) body:remove() end,
  ["Body:on"] = function(body) body:on("collision", nothing) end,
} do
  jobs[job .. ", each"] = function(n) return each(settled(n), act) end
end
jobs["Body:on, one body"] = function(n)
  local body = bodies(1)[1]
  return times(n, call(body.on, body, "collision", nothing))
end
jobs["Body:remove, on one floor"] = function(n)
  tycho.world.gravity = tycho.physics.EARTH
  tycho.world:add { kind = "fixed", box = vec3(2000, 2000, 2), position = vec3(0, 0, -2) }
  return each(settled(n), function(body) body:remove() end)
end
jobs["Body:remove, in one sensor"] = function(n)
  tycho.world:add { kind = "sensor", box = 2000 }
  return each(settled(n), function(body) body:remove() end)
end
jobs["Owner:drop, a body each"] = function(n)
  local all = owners(n)
  for i, owner in ipairs(all) do owner:run(tycho.world.add, tycho.world, { sphere = 1, position = spot(i) }) end
  return each(all, function(owner) owner:drop() end)
end
jobs["array:write_positions"] = function(n) return call(points(0).write_positions, points(n), settled(n)) end
jobs["level.build"] = function(n)
  local rng = tycho.rng(1)
  local function row() return table.concat(list(50, function() return rng:pick { "#", " ", " ", "c" } end)) end
  return call(tycho.level.build, tycho.world, table.concat(list(n // 50, row), "\n"))
end

-- Transforms.
local function chain(n, parent)
  return list(n, function()
    parent = tycho.node { parent = parent, position = vec3.X }
    return parent
  end)
end
local function children(n, parent) return list(n, function() return tycho.node { parent = parent } end) end
local function bone(i) return { name = name(i), parent = i > 1 and name(i - 1) or nil } end
local function bones(n) return list(n, bone) end
local function track() return { position = { { 0, vec3.ZERO }, { 1, vec3.X } } } end
local function world_position(node) return node.world_position end

jobs["node, a chain"] = function(n) return call(chain, n) end
jobs["Node.world_position, a chain"] = function(n) return each(chain(n), world_position) end
jobs["Node.position =, a chain"] = function(n) return each(chain(n), function(node) node.position = vec3.Y end) end
jobs["Node.position =, and read, a chain"] = function(n)
  return each(chain(n), function(node) node.position = world_position(node) * 0 end)
end
jobs["Node:attach, siblings"] = function(n)
  local other = tycho.node()
  return each(children(n, tycho.node()), function(node) node:attach(other) end)
end
jobs["tree"] = function(n) return call(tycho.tree, list(n, function(i) return i // 2 end)) end
jobs["Tree:set and read, each"] = function(n)
  local tree = tycho.tree(list(n, function(i) return i // 2 end))
  return times(n, function(i) tree:set(i, { position = vec3.X }):world_position(i) end)
end
jobs["skeleton"] = function(n) return call(tycho.skeleton, bones(n)) end
jobs["Skeleton:clip"] = function(n)
  local skeleton = tycho.skeleton(bones(n))
  return call(skeleton.clip, skeleton, { tracks = keyed(n, track) })
end
jobs["Skeleton:adopt"] = function(n)
  local skeleton = tycho.skeleton(bones(n))
  return call(skeleton.adopt, skeleton, tycho.skeleton(bones(n)):clip { tracks = keyed(n, track) })
end
jobs["Skeleton:skin"] = function(n)
  local skeleton = tycho.skeleton(bones(50))
  return call(skeleton.skin, skeleton, { positions = points(n), bones = list(n, function(i) return i % 50 + 1 end) })
end

-- Sound. There may be 4,096 voices, so an item is a quarter of one.
local function voices(n)
  local sound = audio.synth()
  return list(n // 4, function(i) return audio.play(sound, { at = spot(i), loop = true }) end)
end
jobs["audio.play"] = function(n) return call(voices, n) end
jobs["Voice:stop, each"] = function(n) return each(voices(n), function(voice) voice:stop() end) end
jobs["tick, voices"] = function(n) return voices(n) and ticks(1) end
jobs["audio.synth"] = function(n) return call(audio.synth, { length = n / 4800 }) end
jobs["speech.say"] = function(n) return times(n, function(i) tycho.speech.say(name(i), { interrupt = i == n }) end) end

-- Drawing, up to the list that the host submits.
local function drawing(fn, ...)
  local canvas = gfx.canvas(8, 8)
  return call(canvas.draw, canvas, fn, ...)
end
local function ring(n, dent)
  return list(n, function(i) return vec2.from_angle(360 * i / n) * (1000 - i % 2 * dent) end)
end
jobs["gfx.line"] = function(n) return drawing(gfx.line, ring(n, 100), { width = 3 }) end
jobs["gfx.polygon, convex"] = function(n) return drawing(gfx.polygon, ring(n, 0)) end
jobs["gfx.polygon, concave"] = function(n) return drawing(gfx.polygon, ring(n, 100)) end
jobs["gfx.text"] = function(n) return drawing(gfx.text, words(n), 0, 0, { wrap = 300 }) end
jobs["gfx.text, one long word"] = function(n) return drawing(gfx.text, ("a"):rep(n), 0, 0, { wrap = 30 }) end
jobs["gfx.text_size"] = function(n) return call(gfx.text_size, words(n), { wrap = 300 }) end
jobs["gfx.mesh"] = function(n) return call(gfx.mesh, { vertices = strip(n) }) end
jobs["gfx.image, each"] = function(n) return times(n // 4, function() return gfx.image(1, 1) end) end
jobs["gfx.world"] = function(n)
  local camera = gfx.camera()
  return settled(n) and drawing(camera.draw, camera, gfx.world, tycho.world)
end
jobs["Menu:draw"] = function(n)
  local made = tycho.menu.new(menu(n))
  return drawing(made.draw, made)
end

return jobs
