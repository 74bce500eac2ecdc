local helpers = require "tests.lua.helpers"
local advance, near, raises = helpers.advance, helpers.near, helpers.raises
local task = tycho.task

describe("tasks", function()
  helpers.isolate(before_each, after_each)

  local log
  before_each(function() log = {} end)
  local function note(text) return function() log[#log + 1] = text end end

  it("runs to the first wait at once, with its arguments", function()
    local running = task.run(function(a, b)
      log[1] = a + b
      task.wait()
    end, 1, 2)
    assert.same({ 3 }, log)
    assert.is_false(running.done)
    tycho.step()
    assert.is_true(running.done)
  end)

  it("waits exactly the ticks that a time holds, whatever the rounding", function()
    for ticks = 1, 40 do
      local start, woke = tycho.time.tick, nil
      task.after(ticks / 60, function() woke = tycho.time.tick end)
      advance((ticks + 1) / 60)
      assert.equal(ticks, woke - start)
    end
  end)

  it("fires timers that are due together in the order that they were made", function()
    for i = 1, 5 do task.after(0.1, note(i)) end
    advance(0.1)
    assert.same({ 1, 2, 3, 4, 5 }, log)
  end)

  it("fires one of ten timers that each cancel all", function()
    local timers = {}
    for i = 1, 10 do
      timers[i] = task.after(0.1, function()
        log[#log + 1] = i
        for _, timer in ipairs(timers) do timer:cancel() end
      end)
    end
    advance(0.5)
    assert.same({ 1 }, log)
  end)

  it("repeats without drift, at periods above and below a tick", function()
    for period, expected in pairs { [0.025] = 400, [0.1] = 100, [0.004] = 2500, [0] = 600 } do
      local count = 0
      local timer = task.every(period, function() count = count + 1 end)
      advance(10)
      timer:cancel()
      assert.equal(expected, count)
    end
  end)

  it("does not burst after a repeat that waited", function()
    local start = tycho.time.tick
    task.every(0.1, function()
      log[#log + 1] = tycho.time.tick - start
      if #log == 1 then task.wait(0.35) end
    end)
    advance(0.6)
    assert.same({ 6, 30, 36 }, log)
  end)

  it("stops repeating when it cancels itself", function()
    local timer
    timer = task.every(0.001, function()
      log[#log + 1] = true
      timer:cancel()
    end)
    advance(0.1)
    assert.equal(1, #log)
  end)

  it("waits until a condition holds, and returns it", function()
    local answer
    task.run(function() log[1] = task.wait_until(function() return answer end) end)
    advance(0.1)
    assert.same({}, log)
    answer = 42
    tycho.step()
    assert.same({ 42 }, log)
  end)

  it("goes on in the very tick in which the last part of an all ends", function()
    local whole = task.run(function()
      task.all { function() task.wait(0.5) end, function() end, function() task.wait(0.25) end }
    end)
    advance(29 / 60)
    assert.is_false(whole.done)
    tycho.step()
    assert.is_true(whole.done)
  end)

  it("cancels the parts with the whole, and closes their variables", function()
    local whole = task.all {
      function()
        local _ <close> = setmetatable({}, { __close = note("closed") })
        task.wait(1)
        log[#log + 1] = "went on"
      end,
    }
    whole:cancel()
    advance(2)
    assert.same({ "closed" }, log)
  end)

  it("ends with its owner", function()
    local owner = tycho.owner():child()
    local timer = owner:run(task.after, 0.1, note("fired"))
    owner:drop()
    assert.is_true(timer.done)
    advance(0.2)
    assert.same({}, log)
  end)

  it("raises a task's error with the task's own traceback, and the others go on", function()
    local function culprit() error("broken") end
    local failing = task.after(0, function() culprit() end)
    task.after(0, note("other"))
    raises(tycho.step, "broken", "task_spec.lua", "culprit")
    assert.is_true(failing.done)
    tycho.step()
    assert.same({ "other" }, log)
  end)

  it("says how to wait, and names bad arguments at the caller's line", function()
    raises(function() task.wait(1) end, "task_spec.lua", "inside a task")
    raises(function() task.after("1", print) end, "task_spec.lua", "task.after", '"1"')
    raises(function() task.after(0 / 0, print) end, "nan")
    raises(function() task.every(-1, print) end, "task.every", "-1")
    raises(function() task.run(print).cancel() end, "task expected")
  end)

  describe("tween", function()
    it("blends numbers, vectors and rotations, and lands exactly", function()
      local turned = quat.axis_angle(vec3.Z, 90)
      local thing = { n = 0.7, v = vec3(), q = quat.IDENTITY }
      local tween = task.tween(thing, { n = 0.1, v = vec2(2, 4), q = turned }, 1)
      advance(0.5)
      near(0.4, thing.n)
      near(vec3(1, 2, 0), thing.v)
      near(quat.axis_angle(vec3.Z, 45), thing.q)
      advance(0.5)
      assert.is_true(tween.done)
      assert.is_true(thing.n == 0.1 and thing.v == vec3(2, 4, 0) and thing.q == turned)
    end)

    it("takes an easing by name or as a function", function()
      local a, b = { x = 0 }, { x = 0 }
      task.tween(a, { x = 1 }, 1, "back_in_out")
      task.tween(b, { x = 1 }, 1, function(t) return t ^ 3 end)
      advance(0.2)
      near(-0.092555656, a.x)
      near(0.008, b.x)
    end)

    it("is over at once with no time", function()
      local thing = { x = 0 }
      assert.is_true(task.tween(thing, { x = 5 }, 0).done)
      assert.equal(5, thing.x)
    end)

    it("refuses at the call what it could not blend", function()
      raises(function() task.tween({}, { x = 1 }, 1) end, "task_spec.lua", "'x'", "got nil")
      raises(function() task.tween({ x = 1 }, { x = vec2() }, 1) end, "number expected, got vec2(0, 0)")
      raises(function() task.tween({ x = 1 }, { x = 2 }, 1, "quad_inn") end, "did you mean 'quad_in'")
    end)
  end)

  describe("skip", function()
    it("runs the rest at once, with no time passing", function()
      local thing = { x = 0 }
      local cutscene = task.run(function()
        task.tween(thing, { x = 1 }, 3)
        task.wait_until(function() return false end)
        task.wait(math.huge)
        log[1] = task.skipping()
        task.tween(thing, { x = thing.x + 1 }, 3)
      end)
      advance(1)
      local tick = tycho.time.tick
      cutscene:skip()
      assert.same({ true, true, 2, tick }, { log[1], cutscene.done, thing.x, tycho.time.tick })
      assert.is_false(task.skipping())
    end)

    it("keeps the order in which parallel parts would have happened", function()
      local function part(seconds) return function() task.wait(seconds); task.wait(seconds); note(seconds)() end end
      task.run(function()
        task.all { part(3), function() task.all { part(2), part(4) } end, part(1) }
        note("end")()
      end):skip()
      assert.same({ 1, 2, 3, 4, "end" }, log)
    end)

    it("works from within the task", function()
      local this
      this = task.after(0, function()
        this:skip()
        task.wait(100)
        note("end")()
      end)
      tycho.step()
      assert.same({ "end" }, log)
    end)

    it("raises for a task that never ends, even one that catches errors", function()
      local looping = task.run(function()
        while true do pcall(task.wait, 1) end
      end)
      raises(function() looping:skip() end, "task_spec.lua", "never ends")
      assert.is_true(looping.done)
      raises(function() task.every(1, note("fired")):skip() end, "never ends")
      assert.same({}, log)
    end)

    it("is harmless for a task that is over", function()
      local over = task.run(note("once"))
      over:skip()
      assert.same({ "once" }, log)
    end)
  end)
end)

describe("skipping many parts", function()
  helpers.isolate(before_each, after_each)

  it("wakes them by their times, and an inner `all` as soon as its own are done", function()
    local woken, parts, expected = {}, {}, {}
    local function sleeper(seconds)
      return function()
        task.wait(seconds)
        woken[#woken + 1] = seconds
      end
    end
    for i = 1, 300 do parts[i], expected[i] = sleeper(i), i end
    parts[100] = function()
      task.all { sleeper(100), function() task.wait(50) end }
      sleeper(0.5)()
    end
    table.insert(expected, 101, 0.5)
    task.all(tycho.rng(1):shuffle(parts)):skip()
    assert.same(expected, woken)
  end)
end)
