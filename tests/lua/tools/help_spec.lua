local function help(...)
  local printed
  local real = print
  rawset(_G, "print", function(text) printed = text end)
  local ok, message = pcall(tycho.help, ...)
  rawset(_G, "print", real)
  assert(ok, message)
  return printed
end

local function assert_has(text, ...)
  for _, part in ipairs { ... } do assert.matches(part, text, 1, true) end
end

describe("help", function()
  it("describes a user's function that takes nothing", function()
    assert_has(help(function() end), "()")
  end)

  it("gives a function's signature, sentence and example, by value or by any spelling of its name", function()
    local page = help(vec3.cross)
    assert_has(page, "vec3:cross(other: vec3) -> vec3", "The cross product", "vec3.X:cross(vec3.Y) --> vec3(0, 0, 1)")
    for _, name in ipairs { "vec3.cross", "vec3:cross", "tycho.vec3.cross", " vec3:cross() " } do
      assert.equal(page, help(name))
    end
  end)

  it("writes a shared method for the type that was asked about", function()
    assert_has(help(vec2().lerp), "vec2:lerp(to: vec2, t: number) -> vec2")
    assert_has(help "mat4.try_inverse", "mat4:try_inverse() -> mat4?")
  end)

  it("knows the methods of objects, in C and in Lua", function()
    assert_has(help(tycho.rng().pick), "Rng:pick(")
    local task = tycho.task.run(function() end)
    assert_has(help(task.skip), "Task:skip()")
    assert.equal(help(task.skip), help "task:skip")
    assert_has(help(task), ":cancel", "done: boolean")
    assert.not_matches("thread", help(task))
  end)

  it("lists a type's operators and methods, a module's functions, and all of Tycho", function()
    assert_has(help(quat()), "quat * vec3 -> vec3", ":slerp", ".axis_angle")
    assert.equal(help(quat), help(quat()))
    assert_has(help(tycho.angle), "tycho.angle", ".wrap360")
    assert_has(help(), "compass", ".lerp")
  end)

  it("lists the keys of a table of options", function()
    assert_has(help(tycho.config), "Keys of changes:", "title: string")
  end)

  it("has a page for every public function", function()
    local index, signature = require "tycho.manual.index", require "tycho.manual.signature"
    for _, class in ipairs(index.classes) do
      for _, fn in ipairs(class.functions) do assert_has(help(signature.name(fn)), signature.name(fn) .. "(") end
    end
  end)

  it("searches for any other word", function()
    assert_has(help "cross", "vec2:cross", "vec3:cross")
    assert_has(help "gimbal", "to_euler")
    assert_has(help "%[\27\0zq", "Nothing is known", "\\x1b")
  end)

  it("reads the annotations of a game's own function", function()
    ---Lowers the hit points.
    ---@param amount integer
    ---@return boolean died
    local function hurt(amount) return amount > 3 end
    assert_has(help(hurt), "hurt(amount: integer) -> died: boolean", "Lowers the hit points.", "help_spec.lua:")
    assert_has(help(load "return function(a, ...) end"()), "function(a: any, ...: any)")
  end)

  it("has an answer for anything else", function()
    assert_has(help(string.format), "manual.html#pdf-string.format")
    assert_has(help(math), "part of Lua")
    assert_has(help(nil), "nil")
    for _, value in ipairs { 3, false, { 1 }, io.stdout, coroutine.create(print), string.gmatch("", "") } do
      assert.matches("^A ", help(value))
    end
  end)
end)
