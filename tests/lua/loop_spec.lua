local helpers = require "tests.lua.helpers"
local loop = require "tycho.internal.loop"
local raises = helpers.raises

describe("the loop", function()
  helpers.isolate(before_each, after_each)

  local log
  before_each(function() log = {} end)
  local function note(text) return function() log[#log + 1] = text end end

  it("runs tasks, then update, then its handlers, from tick 1", function()
    tycho.on("update", note("handler"))
    tycho.update = function(dt) log[#log + 1] = { tycho.time.tick, dt } end
    tycho.task.after(0, note("task"))
    tycho.step()
    tycho.update = nil
    assert.same({ "task", { 1, 1 / 60 }, "handler" }, log)
  end)

  it("keeps time without drift, across a change of rate", function()
    helpers.advance(10 - tycho.time.now)
    assert.equal(10, tycho.time.now)
    tycho.config { rate = 10 }
    helpers.advance(3)
    assert.same({ 13, 0.1 }, { tycho.time.now, tycho.time.dt })
    tycho.config { rate = 60 }
  end)

  it("lets only the scale of time be set", function()
    raises(function() tycho.time.dt = 1 end, "loop_spec.lua", "read-only")
    raises(function() tycho.time.scale = -1 end, "-1")
    raises(function() return tycho.time.tik end, "did you mean 'tick'")
  end)

  it("refuses a bad setting, and then changes none", function()
    raises(function() tycho.config { title = "new", widht = 3 } end, "loop_spec.lua", "did you mean 'width'")
    raises(function() tycho.config { title = "new", rate = 0 } end, "'rate'")
    assert.equal("Tycho", tycho.config().title)
  end)

  it("refuses a tick within a tick, and goes on afterwards", function()
    local handler = tycho.on("update", tycho.step)
    raises(tycho.step, "already running")
    handler:cancel()
    assert.has_no.errors(tycho.step)
  end)

  describe("events", function()
    it("reach handlers in order, but not one added or cancelled on the way", function()
      local third
      tycho.on("hit", function(a, b)
        log[#log + 1] = a + b
        third:cancel()
        tycho.on("hit", note("late"))
      end)
      tycho.on("hit", note("second"))
      third = tycho.on("hit", note("third"))
      tycho.emit("hit", 1, 2)
      assert.same({ 3, "second" }, log)
    end)

    it("filter a value, where nil keeps it and false does not", function()
      tycho.on("damage", function(value, factor) return value * factor end)
      tycho.on("damage", function() end)
      tycho.on("damage", function(value) return value + 1 end)
      assert.equal(7, tycho.filter("damage", 2, 3))
      tycho.on("damage", function() return false end)
      assert.is_false(tycho.filter("damage", 2, 3))
      assert.equal(5, tycho.filter("unheard", 5))
    end)

    it("do not pile up when cancelled unheard", function()
      collectgarbage()
      local before = collectgarbage("count")
      for _ = 1, 20000 do tycho.on("rare", print):cancel() end
      collectgarbage()
      assert.is_true(collectgarbage("count") - before < 100)
      assert.is_false(loop.busy())
    end)
  end)

  describe("owners", function()
    it("take along their children, and what their handlers made", function()
      local parent = tycho.owner():child("parent")
      local child = parent:child()
      child:run(tycho.on, "spawn", function() tycho.on("ping", note("ping")) end)
      tycho.emit("spawn")
      tycho.emit("ping")
      parent:drop()
      tycho.emit("ping")
      assert.same({ "ping" }, log)
      assert.is_true(child.dropped)
    end)

    it("are current only within run, be it left by an error", function()
      local outer = tycho.owner()
      local inner = outer:child()
      assert.same({ inner, 2 }, { inner:run(function(n) return tycho.owner(), n end, 2) })
      assert.is_false(pcall(inner.run, inner, error))
      assert.equal(outer, tycho.owner())
    end)

    it("stay current for a task across its waits, and for it alone", function()
      local outer = tycho.owner()
      local inner = outer:child()
      tycho.task.run(inner.run, inner, function()
        tycho.task.wait()
        log[1] = tycho.owner()
      end)
      assert.equal(outer, tycho.owner())
      tycho.step()
      assert.equal(inner, log[1])
    end)

    it("pass to an ancestor what is made after they drop", function()
      local outer = tycho.owner()
      local inner = outer:child()
      assert.equal(outer, inner:run(function()
        inner:drop()
        return tycho.owner()
      end))
    end)

    it("nest only so deep", function()
      raises(function()
        local owner = tycho.owner()
        for _ = 1, 1000 do owner = owner:child() end
      end, "200")
    end)
  end)
end)
