local tycho = require "tycho"
local scheduler = require "tycho.internal.scheduler"
local check = tycho.check

---A stack of screens, such as a title, a level and a pause menu. The top one is updated and drawn.
---What a scene makes in its methods (handlers, tasks, bodies, sounds) goes when it leaves.
---@class tycho.scene
local scene = {}

---A table of optional methods, such as `function title:update(dt)`.
---@class tycho.Scene
---@field enter? fun(self: any, ...) Called with the arguments of `push` or `switch`.
---@field leave? fun(self: any) Called before what it made is released.
---@field resume? fun(self: any, ...) Called with the arguments of `pop` when it is the top again.
---@field update? fun(self: any, dt: number) Called each tick while it is the top.
---@field draw? fun(self: any, alpha: number) Called each frame while it can be seen.
---@field overlay? boolean Whether the scene below is drawn first.
---@field pauses? boolean Whether `tycho.world` and the tasks that were waiting stand still until it leaves.

local root = tycho.owner()

---@alias tycho.SceneEntry {scene: tycho.Scene, owner: tycho.Owner, unpause: fun()?}
---@type tycho.SceneEntry[]
local stack = {}
---@type tycho.Owner? of the handlers, which exist only while there is a scene
local driver

---@param entry tycho.SceneEntry?
---@param method string
local function call(entry, method, ...)
  local fn = entry and entry.scene[method]
  if entry and fn then entry.owner:run(check.type("the scene", method, fn, "function"), entry.scene, ...) end
end

---@param alpha number
local function draw(alpha)
  local lowest = #stack
  while lowest > 1 and stack[lowest].scene.overlay do lowest = lowest - 1 end
  for i = lowest, #stack do call(stack[i], "draw", alpha) end
end

local function drive()
  tycho.on("update", function(dt) call(stack[#stack], "update", dt) end)
  tycho.on("draw", draw)
end

local function stop_if_empty()
  if driver and not stack[1] then
    driver:drop()
    driver = nil
  end
end

---A mod leaves the world alone, since it may be stopped before it can unpause.
---@return fun() unpause
local function pause()
  local release = scheduler.hold()
  if tycho.mods.name or tycho.world.paused then return release end
  tycho.world.paused = true
  return function()
    tycho.world.paused = false
    release()
  end
end

local function leave_top()
  local entry = table.remove(stack)
  if not entry then return end
  local _ <close> = setmetatable({}, { __close = function() entry.owner:drop() end })
  if entry.unpause then entry.unpause() end
  call(entry, "leave")
end

---Puts a scene on top, and enters it.
---```lua
---local title = { enter = function(self, text) self.text = text end }
---tycho.scene.push(title, "Hello")
---title.text --> "Hello"
---```
---@param new tycho.Scene|table
---@param ... any for its `enter`
function scene.push(new, ...)
  check.type("scene.push", 1, new, "table")
  stack[#stack + 1] = { scene = new, owner = root:child("scene"), unpause = new.pauses and pause() or nil }
  if not driver then
    driver = root:child("scenes")
    driver:run(drive)
  end
  call(stack[#stack], "enter", ...)
end

---Leaves the top scene, and resumes the one below.
---```lua
---tycho.scene.push {}
---tycho.scene.pop()
---```
---@param ... any for the `resume` of the one below
---@return tycho.Scene left
function scene.pop(...)
  if not stack[1] then check.fail("scene.pop: there is no scene") end
  local left = stack[#stack].scene
  local _ <close> = setmetatable({}, { __close = stop_if_empty })
  leave_top()
  call(stack[#stack], "resume", ...)
  return left
end

---Leaves the top scene, if there is one, and enters another in its place.
---```lua
---local level = {}
---tycho.scene.switch(level)
---tycho.scene.current() == level --> true
---```
---@param new tycho.Scene|table
---@param ... any for its `enter`
function scene.switch(new, ...)
  check.type("scene.switch", 1, new, "table")
  leave_top()
  scene.push(new, ...)
end

---Leaves every scene from the top down, resuming none, and enters another: the way from a pause menu to the title.
---```lua
---local title = {}
---tycho.scene.push { name = "level" }
---tycho.scene.push { name = "pause" }
---tycho.scene.reset(title)
---tycho.scene.pop() == title, tycho.scene.current() --> true, nil
---```
---@param new tycho.Scene|table
---@param ... any for its `enter`
function scene.reset(new, ...)
  check.type("scene.reset", 1, new, "table")
  for _ = 1, #stack do leave_top() end
  scene.push(new, ...)
end

---The scene on top.
---```lua
---tycho.scene.push { name = "title" }
---tycho.scene.current().name --> "title"
---```
---@return table?
function scene.current() return stack[1] and stack[#stack].scene end

return scene
