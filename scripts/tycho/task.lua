local tycho = require "tycho"
local scheduler = require "tycho.internal.scheduler"
local tween = require "tycho.internal.tween"
local check = tycho.check

---Code that waits: timers, tweens and cutscenes, written in the order that they happen.
---@class tycho.task
local task = {}

local SHORTEST_PERIOD = 1e-4

---@param name string
---@return tycho.Task
local function current(name)
  local this = scheduler.current()
  if not this then check.fail(name .. " works only inside a task; start one with task.run(function() ... end)") end
  return this --[[@as tycho.Task]]
end

---Starts a task, and runs it up to its first wait.
---```lua
---tycho.task.run(function()
---  tycho.task.wait(1)
---  print("a second later")
---end)
---```
---@param fn function
---@param ... any its arguments
---@return tycho.Task
function task.run(fn, ...)
  check.type("task.run", 1, fn, "function")
  if select("#", ...) == 0 then return scheduler.start(fn) end
  local arguments = table.pack(...)
  return scheduler.start(function() return fn(table.unpack(arguments, 1, arguments.n)) end)
end

---Inside a task, waits for the first tick that is at least this much later.
---```lua
---tycho.task.run(function() tycho.task.wait(0.5) end).done --> false
---```
---@param seconds number? without it, one tick
function task.wait(seconds)
  local this = current("task.wait")
  if seconds ~= math.huge then seconds = check.number("task.wait", 1, seconds or 0) end
  scheduler.sleep(this, scheduler.clock(this) + seconds)
end

---Inside a task, asks now and then in each tick, until the answer is true.
---```lua
---tycho.task.run(function()
---  tycho.task.wait_until(function() return tycho.input.pressed("space") end)
---end)
---```
---@param condition fun(): any
---@return any answer nil if the wait was skipped
function task.wait_until(condition)
  local this = current("task.wait_until")
  local answer = check.type("task.wait_until", 1, condition, "function")()
  while not answer do
    scheduler.sleep(this, scheduler.clock(this))
    answer = condition()
    if scheduler.is_skipped(this) then return answer or nil end
  end
  return answer
end

---Calls a function once, later. It runs as a task, so it may wait.
---```lua
---tycho.task.after(2, function() print("boom") end)
---```
---@param seconds number
---@param fn function
---@return tycho.Task
function task.after(seconds, fn)
  check.number("task.after", 1, seconds)
  check.type("task.after", 2, fn, "function")
  return scheduler.start(function()
    task.wait(seconds)
    return fn()
  end)
end

---Calls a function again and again, with no drift, until cancelled. Periods that pass while it waits are left out.
---```lua
---local timer = tycho.task.every(0.5, function() print("tick") end)
---timer:cancel()
---```
---@param seconds number 0 for once a tick
---@param fn function
---@return tycho.Task
function task.every(seconds, fn)
  if seconds ~= 0 then check.number("task.every", 1, seconds, SHORTEST_PERIOD) end
  check.type("task.every", 2, fn, "function")
  return scheduler.start(function()
    local this = current("task.every")
    local start, count = scheduler.clock(this), 1
    while not this.done do
      local due = start + count * seconds
      if seconds == 0 or due > scheduler.clock(this) + scheduler.SLACK then scheduler.sleep(this, due) end
      local before = scheduler.clock(this)
      fn()
      local after = scheduler.clock(this)
      count = count + 1
      if after > before and seconds > 0 then count = math.max(count, math.ceil((after - start) / seconds - 1e-9)) end
    end
  end, { endless = true })
end

---Runs functions side by side, and waits for them all. Outside a task, it starts one.
---```lua
---local ship, task = { x = 0, y = 0 }, tycho.task
---task.all {
---  function() task.tween(ship, { x = 10 }, 1) end,
---  function() task.tween(ship, { y = 5 }, 2, "bounce_out") end,
---}
---```
---@param fns function[]
---@return tycho.Task
function task.all(fns)
  check.type("task.all", 1, fns, "table")
  for i, fn in ipairs(fns) do check.type("task.all", "item " .. i, fn, "function") end
  local this = scheduler.current()
  if not this then return task.run(task.all, fns) end
  for _, fn in ipairs(fns) do
    if not this.done then scheduler.start(fn, { parent = this }) end
  end
  while this.done or scheduler.has_children(this) do scheduler.sleep(this, scheduler.clock(this)) end
  return this
end

---Moves fields to their targets over time, and waits for that. Outside a task, it starts one.
---Numbers, vectors and quaternions blend, and a `facing` goes the short way.
---```lua
---local lamp = { glow = 0, position = vec2(0, 0) }
---tycho.task.tween(lamp, { glow = 1, position = vec2(3, 4) }, 0.5, "quad_out")
---```
---@param object table|userdata
---@param targets table
---@param seconds number
---@param easing? string|fun(t: number): number "linear" by default
---@return tycho.Task
function task.tween(object, targets, seconds, easing)
  if type(object) ~= "userdata" or getmetatable(object) == nil then check.type("task.tween", 1, object, "table") end
  local tracks = tween.tracks(object, check.type("task.tween", 2, targets, "table"))
  check.number("task.tween", 3, seconds, 0)
  local ease = tween.easing("task.tween", 4, easing or "linear")
  local function play()
    local this = current("task.tween")
    tween.play(this, object, tracks, seconds, ease)
    return this
  end
  return scheduler.current() and play() or scheduler.start(play)
end

---Whether the running code is in a task that is being skipped: the time to leave out sparks and shakes.
---```lua
---tycho.task.skipping() --> false
---```
---@return boolean
function task.skipping() return scheduler.is_muted() end

return task
