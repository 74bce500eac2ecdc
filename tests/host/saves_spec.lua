local support = require "tests.host.support"

local function run(folder, code) return support.run { "--headless", "--save-dir", folder, "-e", code } end

describe("saves in the program", function()
  it("go to the data folder of the game's id, so that games share none", function()
    local env = { XDG_DATA_HOME = support.folder() }
    local function play(code) return support.output(support.run { "-e", code, env = env }) end
    play "tycho.config { id = 'one' } tycho.storage.save('best', 7)"
    assert.equal("7\n", play "tycho.config { id = 'one' } print(tycho.storage.load('best'))")
    support.contains(play "tycho.config { id = 'two' } print(tycho.storage.load('best'))", "no such save")
    assert.is_truthy(support.read(env.XDG_DATA_HOME .. "/tycho/one/best.save"))
  end)

  it("survive a disk that fills up", function()
    local folder = support.path(" é/new")
    support.output(run(folder, "assert(storage.save('slot', 'old'))"))
    local result = support.run {
      program = "sh", "-c", 'ulimit -f 64; exec "$@"', "sh", support.program, "--save-dir", folder,
      "-e", "print(storage.save('slot', ('x'):rep(1e6))) print(storage.load('slot'))",
    }
    assert.equal('nil\tcannot save "slot": File too large\nold\n', support.output(result))
    assert.equal("slot.save\n", support.shell("ls -A " .. support.quote(folder)))
  end)

  it("are whole, and never older than the last that was confirmed, wherever the process is killed", function()
    local folder, confirmed = support.folder(), 0
    for round = 1, 25 do
      local game <close> = support.start { "--headless", "--save-dir", folder, "-e", [[
        local old = storage.load("slot") or { count = 0, check = "0" }
        assert(old.count >= ]] .. confirmed .. [[ and old.check:sub(1, #tostring(old.count)) == tostring(old.count))
        for count = old.count + 1, math.huge do
          assert(storage.save("slot", { count = count, check = tostring(count):rep(20000) }))
          io.write("saved ", count, "\n"):flush()
        end
      ]] }
      game:expect "saved"
      support.sleep(round * 0.0003)
      game:signal "KILL"
      confirmed = tonumber(game:finish().stdout:match("(%d+)\n[^\n]*$"))
    end
    assert.is_true(confirmed >= 25)
  end)

  it("of format 1 still open", function()
    local result = run("tests/host/formats", [[
      local v = assert(storage.load("format-1"))
      assert(v.self == v and v.twice[1] == v.twice[2] and v[true] == false and v.bytes == "\0\255\n")
      print(v[1], v[2], v[3], v[4], v.twice[1][1])
      for _, value in ipairs(v.math) do print(value) end
    ]])
    assert.equal(table.concat({
      "3\t3.0\t-9007199254740993\tinf\tshared", "vec2(1, 2)", "vec3(1, 2, 3)", "vec4(1, 2, 3, 4)", "ivec2(-1, 2)",
      "ivec3(1, 2, 3)", "quat(1, 2, 3, 4)", "mat3.from_rows{1, 0, 0,  0, 2, 0,  0, 0, 3}",
      "mat3x4.from_rows{1, 0, 0, 4,  0, 1, 0, 5,  0, 0, 1, 6}",
      "mat4.from_rows{1, 0, 0, 7,  0, 1, 0, 8,  0, 0, 1, 9,  0, 0, 0, 1}", "",
    }, "\n"), support.output(result))
  end)
end)
