local tycho = require "tycho"

describe("keep", function()
  it("gives the same table again, with the fields that are new in init", function()
    local first = tycho.keep("kept", { level = 1, target = "door" })
    first.level, first.target = 4, nil
    assert.equal(first, tycho.keep("kept", { level = 1, target = "door", lives = 3 }))
    assert.same({ level = 4, lives = 3 }, first)
  end)

  it("calls a function for the first value only", function()
    assert.same({ 1 }, tycho.keep("made", function() return { 1 } end))
    assert.same({ 1 }, tycho.keep("made", error))
  end)

  it("refuses what is not a table", function()
    assert.error_matches(function() tycho.keep("number", 5) end, "got 5")
    assert.error_matches(function() tycho.keep("nothing", function() end) end, "table expected")
  end)
end)
