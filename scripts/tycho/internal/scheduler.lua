-- Runs tasks: coroutines that sleep until a time on the game's clock.
local tycho = require "tycho"
local loop = require "tycho.internal.loop"
local queue = require "tycho.internal.queue"
local check, time = tycho.check, tycho.time

local scheduler = {}

-- Seconds by which rounding may miss a tick.
scheduler.SLACK = 1e-9
local MOST_SKIPPED_WAITS = 100000

---A function that runs across ticks.
---@class tycho.Task
---@field done boolean Whether it has returned, failed, been cancelled or lost its owner.
---@field package fn function
---@field package thread thread? nil once closed
---@field package owner tycho.Owner
---@field package scope tycho.Owner the owner that was current when it last slept
---@field package due number when it wakes
---@field package clock number its own time, which runs ahead of the game's while it is skipped
---@field package lag number how long it has been held, which its waits and tweens do not count
---@field package held boolean?
---@field package tick integer when it last ran
---@field package serial integer the order in which tasks began
---@field package queue tycho.Task[]? that of the skip which is to wake it
---@field package parent tycho.Task? the one whose `all` started it
---@field package children tycho.Task[]?
---@field package cancelled boolean?
---@field package skipped boolean?
---@field package hurrying boolean? while the loop that skips it runs
---@field package muted boolean? whether it runs because some task is skipped
---@field package endless boolean?
local Task = {}

---@type tycho.Task[]
local tasks = {}
local last_serial = 0
---@type table<thread, tycho.Task>
local by_thread = setmetatable({}, { __mode = "k" })

---@param task tycho.Task
local function is_done(task) return task.cancelled or not task.thread or task.owner.dropped end

local TASK = {
  __name = "task",
  __members = Task,
  __index = function(task, key)
    if key == "done" then return is_done(task) end
    return Task[key]
  end,
}

---@param task tycho.Task
local function is_asleep(task) return task.thread and coroutine.status(task.thread) == "suspended" end

---Whether it, or one of its children, is somewhere up the call stack.
---@param task tycho.Task
local function is_active(task)
  for _, child in ipairs(task.children or {}) do
    if is_active(child) then return true end
  end
  return task.thread and not is_asleep(task)
end

---The outermost task being skipped that this one is part of.
---@param task tycho.Task?
---@return tycho.Task?
local function skipped_whole(task)
  local whole
  while task do
    if task.skipped then whole = task end
    task = task.parent
  end
  return whole
end

---@param task tycho.Task
---@return tycho.Task
local function outermost(task) return task.parent and outermost(task.parent) or task end

---A task that is running goes on to its next wait.
---@param task tycho.Task
local function cancel(task)
  task.cancelled = true
  for _, child in ipairs(task.children or {}) do cancel(child) end
  local thread = task.thread
  if thread and is_asleep(task) then
    task.thread = nil
    local ok, failure = coroutine.close(thread)
    if not ok then error(failure, 0) end
  end
end

---Forgets the finished children at the end of the list.
---@param task tycho.Task
---@return boolean
function scheduler.has_children(task)
  local children = task.children or {}
  while #children > 0 and is_done(children[#children]) do children[#children] = nil end
  return #children > 0
end

---The task whose own code is running.
---@return tycho.Task?
function scheduler.current() return by_thread[coroutine.running()] end

---@param task tycho.Task
---@return boolean ok, any failure
local function switch_to(task)
  local _ <close> = task.scope:enter()
  local ok, failure = coroutine.resume(task.thread)
  task.scope = tycho.owner()
  return ok, failure
end

---@param task tycho.Task
---@param clock number
local function resume(task, clock)
  local thread, caller = assert(task.thread), scheduler.current()
  task.clock, task.due, task.tick = clock, clock, time.tick
  task.muted = caller and caller.muted or skipped_whole(task) ~= nil
  local ok, failure = switch_to(task)
  if coroutine.status(thread) == "dead" then task.thread = nil end
  if not ok then
    failure = check.traceback(thread, failure)
    coroutine.close(thread)
    cancel(outermost(task))
    error(failure, 0)
  end
  if is_done(task) then cancel(task) end
end

---@param a tycho.Task
---@param b tycho.Task
local function wakes_before(a, b) return a.due < b.due or a.due == b.due and a.serial < b.serial end

---Queues the parts of a task that wait for time alone, and not for parts of their own.
---@param sleepers tycho.Task[]
---@param task tycho.Task
local function queue_parts(sleepers, task)
  if is_done(task) then return end
  if scheduler.has_children(task) then
    for _, child in ipairs(task.children) do queue_parts(sleepers, child) end
  elseif task.queue ~= sleepers then
    task.queue = sleepers
    queue.push(sleepers, task, wakes_before)
  end
end

---Runs the rest in the order that time would have.
---@param task tycho.Task
local function hurry(task)
  task.hurrying = true
  local clock, sleepers = time.now, {}
  queue_parts(sleepers, task)
  for _ = 1, MOST_SKIPPED_WAITS do
    if is_done(task) then return end
    local part = assert(queue.pop(sleepers, wakes_before))
    part.queue = nil
    if not is_done(part) then
      if part.endless then break end
      if part.due < math.huge then clock = math.max(clock, part.due) end
      resume(part, clock)
    end
    while part ~= task and is_done(part) and not scheduler.has_children(part.parent) do
      part = part.parent --[[@as tycho.Task]]
    end
    queue_parts(sleepers, part)
  end
  cancel(task)
  check.fail("task:skip: the task never ends")
end

---Resumes a task, then what that sets off: a skip asked for from within, or the end of an `all`.
---@param task tycho.Task
---@param clock number
local function wake(task, clock)
  resume(task, clock)
  local whole, parent = skipped_whole(task), task.parent
  if whole then
    if not whole.hurrying and not is_active(whole) then hurry(whole) end
  elseif parent and is_asleep(parent) and not is_done(parent) and not scheduler.has_children(parent) then
    wake(parent, clock)
  end
end

---Runs `fn` up to its first wait.
---@param fn function
---@param options? {parent: tycho.Task?, endless: boolean?}
---@return tycho.Task
function scheduler.start(fn, options)
  local parent, thread, owner = options and options.parent, coroutine.create(fn), tycho.owner()
  last_serial = last_serial + 1
  local task = setmetatable({
    thread = thread, owner = owner, scope = owner, parent = parent, endless = options and options.endless,
    fn = fn, due = 0, clock = 0, lag = 0, tick = 0, serial = last_serial,
  }, TASK)
  tasks[#tasks + 1], by_thread[thread] = task, task
  if parent then
    parent.children = parent.children or {}
    table.insert(parent.children, task)
  end
  wake(task, parent and parent.clock or time.now)
  return task
end

---Sleeps until that time on the task's clock, and at least to the next tick.
---@param task tycho.Task
---@param due number
function scheduler.sleep(task, due)
  task.due = due + task.lag
  coroutine.yield()
end

---@param task tycho.Task
---@return number
function scheduler.clock(task) return task.clock - task.lag end

---Stops time for the tasks that are waiting now.
---@return fun() release
function scheduler.hold()
  local held, since = {}, time.now
  for _, task in ipairs(tasks) do
    if not task.held and not is_active(task) then task.held, held[#held + 1] = true, task end
  end
  return function()
    local seconds = time.now - since
    for _, task in ipairs(held) do task.held, task.due, task.lag = nil, task.due + seconds, task.lag + seconds end
  end
end

---@param task tycho.Task
---@return boolean
function scheduler.is_skipped(task) return skipped_whole(task) ~= nil end

---@return boolean
function scheduler.is_muted()
  local task = scheduler.current()
  return task ~= nil and (task.muted or scheduler.is_skipped(task))
end

---@param name string
---@return tycho.Task
local function check_self(name, task)
  if getmetatable(task) ~= TASK then check.refuse(name, "self", task, "task") end
  return task
end

---Ends the task where it waits, with the parts of its `all`. Its to-be-closed variables are closed.
---```lua
---local timer = tycho.task.after(1, error)
---timer:cancel()
---timer.done --> true
---```
function Task:cancel() cancel(check_self("task:cancel", self)) end

---Runs the rest of the task now: waits return, tweens finish, and new one-shot sounds and speech are dropped.
---Raises if the task never ends.
---```lua
---local door = { open = 0 }
---tycho.task.tween(door, { open = 1 }, 5):skip()
---door.open --> 1
---```
function Task:skip()
  check_self("task:skip", self).skipped = true
  if not self.hurrying and not is_active(self) then hurry(self) end
end

local function forget_finished()
  local kept = 0
  for i = 1, #tasks do
    local task = tasks[i]
    tasks[i] = nil
    if task.thread then kept, tasks[kept + 1] = kept + 1, task end
  end
end

---@type tycho.Task? the one that the tick is waking, or was when it raised
local waking

local function step()
  waking = nil
  local now, tick, finished = time.now, time.tick, false
  local horizon, living_owner = now + scheduler.SLACK, nil
  for i = 1, #tasks do
    local task = tasks[i]
    if task.owner ~= living_owner and task.owner.dropped then
      cancel(task)
    elseif task.due <= horizon and task.tick < tick and not task.held and is_asleep(task) then
      living_owner, waking = nil, task
      wake(task, now)
      waking = nil
    else
      living_owner = task.owner -- asked once for a run of sleepers
    end
    finished = finished or not task.thread
  end
  if finished then forget_finished() end
end

---If a task's error ended the last tick, has that task begin again at the next one.
---@return boolean
function scheduler.retry()
  local task = waking
  while task and task.parent do task = task.parent end
  if not task or task.thread then return false end
  task.thread, task.scope, task.due = coroutine.create(task.fn), task.owner, 0
  task.cancelled, task.skipped, task.hurrying, task.children = nil, nil, nil, nil
  by_thread[task.thread] = task
  return true
end

local function busy()
  for _, task in ipairs(tasks) do
    if not is_done(task) then return true end
  end
  return false
end

loop.join("tasks", step, busy)

return scheduler
