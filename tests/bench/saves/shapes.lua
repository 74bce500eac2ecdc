-- Prints milliseconds of processor time. Tycho also waits for the disk and checks the old save; the peer does not.
local tycho, json = require "tycho", require "cjson"
tycho.config { id = "saves" }
local json_path = os.getenv("XDG_DATA_HOME") .. "/save.json"
local rng = tycho.rng(1)

local SHAPES = {
  records = { 100000, function(i)
    return {
      id = i, name = "unit " .. i, kind = rng:pick { "orc", "elf", "dwarf" }, health = rng(100), alive = i % 3 > 0,
      speed = rng(), at = { rng(), rng(), rng() },
    }
  end },
  floats = { 1000000, function() return rng() * 1000 end },
  integers = { 1000000, function() return rng(0, 255) end },
  strings = { 1000000, function(i) return "item " .. i end },
}

local function time(name, fn)
  local best = math.huge
  for _ = 1, 2 do
    collectgarbage()
    local start = os.clock()
    assert(fn())
    best = math.min(best, os.clock() - start)
  end
  print(name, best * 1000)
end

for name, shape in pairs(SHAPES) do
  local data = {}
  for i = 1, shape[1] do data[i] = shape[2](i) end
  time("save_" .. name, function() return tycho.storage.save("bench", data) end)
  time("json_save_" .. name, function()
    local file <close> = assert(io.open(json_path, "wb"))
    return file:write(json.encode(data))
  end)
  data = {} -- luacheck: ignore (loading starts from a small heap)
  time("load_" .. name, function() return tycho.storage.load("bench") end)
  time("json_load_" .. name, function()
    local file <close> = assert(io.open(json_path, "rb"))
    return json.decode(file:read("a"))
  end)
end
tycho.storage.delete("bench")
os.remove(json_path)
