local lfs = require "lfs"
local helpers = require "tests.lua.helpers"
local raises, storage = helpers.raises, tycho.storage

-- The tests' runner points XDG_DATA_HOME into the build folder.
local id = "storage-" .. tycho.rng():random(1 << 60)
local folder = ("%s/tycho/%s/"):format(assert(os.getenv("XDG_DATA_HOME")), id)

local function read(name)
  local file <close> = assert(io.open(folder .. name, "rb"))
  return file:read("a")
end

local function write(name, bytes)
  local file <close> = assert(io.open(folder .. name, "wb"))
  assert(file:write(bytes))
end

local function round_trip(value)
  assert.is_true(storage.save("slot", value))
  local loaded, problem = storage.load("slot")
  assert.is_nil(problem)
  return loaded
end

describe("storage", function()
  it("needs an id, and one that names a folder", function()
    raises(function() storage.save("a", 1) end, "storage_spec.lua", "tycho.config{id", "--save-dir")
    for _, bad in ipairs { "../other", "..", "a/b", "", "a\0" } do
      raises(function() tycho.config { id = bad } end, "no slash or leading dot")
    end
    tycho.config { id = id }
  end)

  describe("with an id", function()
    after_each(function()
      for _, slot in ipairs(storage.list()) do assert(storage.delete(slot)) end
    end)
    teardown(function() lfs.rmdir(folder) end)

    it("keeps every number exactly, and its kind", function()
      for _, n in ipairs {
        0.1 + 0.2, 3.0, 3, -3, 1 / 0, -1 / 0, (1 << 53) + 1, math.mininteger, math.maxinteger, 5e-324,
      } do
        assert.equal(("%q"):format(n), ("%q"):format(round_trip(n)))
      end
      assert.equal(-1 / 0, 1 / round_trip(-0.0))
      local nan = round_trip(0 / 0)
      assert.is_true(nan ~= nan)
    end)

    it("keeps any bytes, false, and every math type", function()
      local bytes = {}
      for i = 0, 255 do bytes[#bytes + 1] = string.char(i) end
      local turn = quat.euler(1, 2, 3)
      for _, value in ipairs {
        table.concat(bytes):rep(3), "", "a", false, vec2(0.1, 2), vec3(1, 2, 1e-300), vec4(1, 2, 3, 4), turn,
        ivec2(1 << 60, -1), ivec3(1, 2, 3), mat3.rotation(turn), mat3x4.trs(vec3(1), turn),
        mat4.perspective(60, 1, 1, 9),
      } do
        assert.is_true(round_trip(value) == value)
      end
    end)

    it("keeps cycles, shared tables, holes and odd keys", function()
      local shared = { "same" }
      local value = { shared, nil, shared, [0] = 0, [2.5] = true, [false] = "same", [shared] = 1, [1 << 40] = 2 }
      value.self = value
      local loaded = round_trip(value)
      assert.is_true(loaded.self == loaded and loaded[1] == loaded[3] and loaded[2] == nil)
      assert.same({ 0, true, "same", 1, 2 },
        { loaded[0], loaded[2.5], loaded[false], loaded[loaded[1]], loaded[1 << 40] })
    end)

    it("keeps random trees", function()
      local rng = tycho.rng(3)
      local function grow(depth)
        local choice = rng(depth > 0 and 6 or 4)
        if choice < 5 then return ({ rng(), rng(-1000, 1 << 40), ("k"):rep(rng(0, 60)), rng() < 0.5 })[choice] end
        local made = {}
        for i = 1, rng(0, 7) do made[choice == 5 and i or grow(0)] = grow(depth - 1) end
        return made
      end
      local forest = {}
      for i = 1, 500 do forest[i] = grow(4) end
      assert.same(forest, round_trip(forest))
    end)

    it("names the path of what it cannot save, and keeps the old save", function()
      round_trip("old")
      raises(function() storage.save("slot", { player = { items = { 1, { use = print } } } }) end,
        "storage_spec.lua", "value.player.items[2].use is a function")
      raises(function() storage.save("slot", { ["a b"] = { [io.stdout] = 1 } }) end, 'a key of value["a b"]')
      raises(function() storage.save("slot", { hero = setmetatable({}, {}) }) end, "value.hero has a metatable")
      raises(function() storage.save("slot") end, "value expected")
      assert.equal("old", storage.load("slot"))
    end)

    it("nests 200 deep and no more", function()
      local value = {}
      for _ = 2, 200 do value = { value } end
      assert.same(value, round_trip(value))
      raises(function() storage.save("slot", { value }) end, "200 levels")
    end)

    it("refuses more than 256 MiB", function()
      raises(function() storage.save("slot", ("x"):rep(1 << 10):rep(1 << 18)) end, "256 MiB")
    end)

    it("lists and deletes slots, whatever their names hold", function()
      for _, slot in ipairs { "b", "a.save", 2, "é ü", "a", "b" } do assert(storage.save(slot, 1)) end
      assert.same({ "2", "a", "a.save", "b", "é ü" }, storage.list())
      assert.is_true(storage.delete("b"))
      assert.same({ nil, 'cannot load "b": there is no such save' }, { storage.load("b") })
      assert.is_nil((storage.delete("b")))
    end)

    it("keeps names within the folder", function()
      for _, slot in ipairs { "../x", "/tmp/x", "a/b", "a\\b", "..", "", "a\0b", ("x"):rep(201) } do
        for _, call in ipairs { storage.save, storage.load, storage.delete } do
          local result, reason = call(slot, 1)
          assert.is_nil(result)
          assert.matches("name will not do", reason)
        end
      end
    end)

    it("loads the last good save for one that is empty, cut, zeroed or changed in any byte", function()
      round_trip("first")
      round_trip({ "second", 2 })
      local whole = read("slot.save")
      local damaged = { "", whole:sub(1, #whole // 2), ("\0"):rep(#whole), whole .. "\0" }
      for at = 1, #whole do
        damaged[#damaged + 1] = whole:sub(1, at - 1) .. string.char(whole:byte(at) ~ 4) .. whole:sub(at + 1)
      end
      for _, bytes in ipairs(damaged) do
        write("slot.save", bytes)
        local value, problem = storage.load("slot")
        assert.equal("first", value)
        assert.matches("damaged", problem)
      end
    end)

    it("never lets a damaged save replace the last good one", function()
      round_trip("first")
      round_trip("second")
      write("slot.save", "junk")
      round_trip("third")
      write("slot.save", "junk")
      assert.equal("first", (storage.load("slot")))
    end)

    it("refuses a newer format, and leaves it alone", function()
      round_trip("first")
      round_trip("second")
      local newer = "TYCHOSAV" .. string.pack("<I4I4", 2, ~2 & 0xFFFFFFFF) .. "whatever comes later"
      write("slot.save", newer)
      for _, call in ipairs { storage.load, storage.save } do
        local result, reason = call("slot", 1)
        assert.is_nil(result)
        assert.matches("newer version", reason)
      end
      assert.equal(newer, read("slot.save"))
    end)

    it("follows no symbolic link", function()
      round_trip("target")
      assert(lfs.link(folder .. "slot.save", folder .. "link.save", true))
      assert.matches("symbolic link", select(2, storage.load("link")))
      assert.is_nil((storage.save("link", "other")))
      assert.equal("target", storage.load("slot"))
    end)
  end)
end)
