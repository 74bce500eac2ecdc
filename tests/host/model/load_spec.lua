local gltf = require "tests.host.model.gltf"
local pictures = require "tests.host.gfx.pictures"
local support = require "tests.host.support"

local PRELUDE = [[
  local load = tycho.model.load
  local function near(expected, actual) assert(expected:near(actual, 1e-5), expected .. " is not " .. actual) end
]]

-- Runs the script, which asserts, in a game of those files. Returns what it printed.
local function run(files, script, package)
  files["main.lua"] = PRELUDE .. script
  return support.output(support.run { (package or support.folder)(files), "--headless", "--frames", 1 })
end

local TRIANGLE = "v 0 0 0\nv 1 0 0\nv 1 2 3\nf 1 2 3\n"
local HALF = math.sqrt(0.5)

-- Two bones up the y axis, 1 apart, that have the same name as each other and as the mesh.
local function skinned(joints)
  local model = gltf { 0, 0, 0, 0, 2, 0, 0, 2, 1 }
  model.root.scenes[1].nodes = { 0, 1 }
  model.root.nodes = {
    { name = "twin", mesh = 0, skin = 0 },
    { name = "twin", children = { 2 } },
    { name = "twin", translation = { 0, 1, 0 } },
  }
  model.attributes.JOINTS_0 = model:store("VEC4", joints or { 0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0 }, "B")
  model.attributes.WEIGHTS_0 = model:store("VEC4", { 1, 0, 0, 0, 0.25, 0.75, 0, 0, 1, 0, 0, 0 })
  local matrices = { 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, 0, 1 }
  model.root.skins = { { joints = { 1, 2 }, inverseBindMatrices = model:store("MAT4", matrices) } }
  model:animate("bend", 2, "rotation", "LINEAR", { 0, 2 }, { 0, 0, 0, 1, 0, 0, HALF, HALF })
  return model
end

describe("loading a model", function()
  it("turns y up to z up without mirroring, from a folder or a zip", function()
    local model = gltf()
    local files = {
      ["art/a.obj"] = "mtllib a.mtl\n" .. TRIANGLE,
      ["art/a.mtl"] = "newmtl m\n",
      ["art/Schöner Name.OBJ"] = "\xEF\xBB\xBF" .. TRIANGLE:gsub("\n", "\r\n"),
      ["art/a.glb"] = model:glb(),
      ["art/a.gltf"] = "\xEF\xBB\xBF" .. model:text "../data/the%20bytes.bin",
      ["data/the bytes.bin"] = model.binary,
    }
    local script = [[
      for _, name in ipairs { "a.obj", "Schöner Name.OBJ", "a.glb", "a.gltf" } do
        local model = load("art/" .. name)
        local vertices, indices = model:triangles()
        print(vertices[indices[3] ], model.min, model.max, model.triangle_count, #model.clips)
      end
    ]]
    local expected = ("vec3(1, -3, 2)\tvec3(0, -3, 0)\tvec3(1, 0, 2)\t1\t0\n"):rep(4)
    assert.equal(expected, run(files, script))
    assert.equal(expected, run(files, script, support.zip))
  end)

  it("places meshes by their nodes, which a pose moves", function()
    local model = gltf()
    model.root.nodes = {
      { name = "base", children = { 1, 2 }, matrix = { 1, 0, 0, 0, 0, 2, 0, 0, 0, 0, 3, 0, 10, 20, 30, 1 } },
      { name = "turned", mesh = 0, rotation = { 0, HALF, 0, HALF } },
      { name = "scaled", mesh = 0, scale = { -1, 2, 3 }, translation = { 0, 0, 1 } },
    }
    run({ ["m.glb"] = model:glb() }, [[
      local model = load "m.glb"
      local vertices, indices = model:triangles()
      near(vec3(13, -27, 24), vertices[indices[3] ])
      near(vec3(9, -60, 28), vertices[indices[6] ])
      near(vec3(3, 1, 2), model:triangles(model.skeleton:pose():set("base", { position = vec3(), scale = 1 }))[3])
    ]])
  end)

  it("skins a vertex as worked out by hand, though the nodes share a name", function()
    run({ ["m.glb"] = skinned():glb() }, [[
      local model = load "m.glb"
      assert(model.clips[1] == model.clips.bend and model.clips.bend.duration == 2)
      near(vec3(0, 0, 2), model:triangles()[2])
      near(vec3(-0.75, 0, 1.25), model:triangles(model.clips.bend:sample(2))[2])
      near(vec3(0, 0, -1), model.skeleton:offset_matrix(#model.skeleton) * vec3())
    ]])
  end)

  it("copes with a joint out of range, and with no inverse bind matrices", function()
    local unbound = skinned()
    unbound.root.skins[1].inverseBindMatrices = nil
    run({ ["wild.glb"] = skinned { 0, 0, 0, 0, 0, 1, 0, 0, 200, 0, 0, 0 }:glb(), ["unbound.glb"] = unbound:glb() }, [[
      local wild = load "wild.glb"
      near(vec3(0, -1, 2), wild:triangles(wild.clips.bend:sample(2))[3])
      near(vec3(0, -1, 3), load "unbound.glb":triangles()[3])
    ]])
  end)

  it("keeps how keys are joined", function()
    local model = gltf()
    model:animate("step", 0, "translation", "STEP", { 0, 1 }, { 0, 1, 0, 0, 5, 0 })
    model:animate("cubic", 0, "translation", "CUBICSPLINE", { 1, 3 }, -- y = t³
      { 9, 9, 9, 0, 1, 0, 0, 3, 0, 0, 27, 0, 0, 27, 0, 9, 9, 9 })
    model:animate(nil, 0, "scale", nil, { 0, 1 }, { 1, 1, 1, 3, 5, 7 })
    run({ ["m.glb"] = model:glb() }, [[
      local clips = load "m.glb".clips
      assert(#clips == 3 and clips[3].name == nil)
      near(vec3(0, 0, 1), clips.step:sample(0.9):get(1))
      near(vec3(0, 0, 8), clips.cubic:sample(2):get(1))
      near(vec3(2, 4, 3), select(3, clips[3]:sample(0.5):get(1)))
    ]])
  end)

  it("gives triangles that a body can be made of", function()
    run({ ["floor.obj"] = "v -1 2 -1\nv 1 2 -1\nv 1 2 1\nv -1 2 1\nf 1 2 3 4\n" }, [[
      tycho.world:add { kind = "fixed", mesh = { load "floor.obj":triangles() } }
      near(vec3(0.5, 0, 2), tycho.world:raycast(vec3(0.5, 0, 9), -vec3.Z, 20).point)
    ]])
  end)

  it("works in a mod, and between a mod and the game", function()
    local files = { ["m.glb"] = skinned():glb(), ["mods/a/own.obj"] = TRIANGLE }
    files["mods/a/mod.lua"] = "return { name = 'a', version = '1.0.0' }"
    files["mods/a/init.lua"] = [[
      local lent = game.model
      print(lent:triangles(lent.clips.bend:sample(2))[2]:near(vec3(-0.75, 0, 1.25), 1e-5))
      game.take(tycho.model.load "own.obj")
    ]]
    local script = 'tycho.mods.expose { model = load "m.glb", take = function(model) print(model.max) end }'
    assert.equal("true\nvec3(1, 0, 2)\n", run(files, script))
  end)

  it("takes a mod's replacement, unless that is broken", function()
    local model = gltf()
    local files = { ["m.gltf"] = model:text "m.bin", ["m.bin"] = model.binary }
    model.root.nodes[1].scale = { 2, 2, 2 }
    for name, text in pairs { good = model:text "m.bin", ruined = model:text "gone.bin" } do
      files[("mods/%s/mod.lua"):format(name)] = ("return { name = %q, version = '1.0.0' }"):format(name)
      files[("mods/%s/assets/m.gltf"):format(name)] = text
    end
    local script = [[
      function tycho.load() print(load "m.gltf".max) end
      tycho.on("quit", function() print(tycho.mods.list()[2].error) end)
    ]]
    local output = run(files, script)
    support.contains(output, "vec3(2, 0, 4)\n")
    support.contains(output, "cannot read 'gone.bin'")
  end)

  it("lets go with its owner", function()
    local output = run({ ["m.glb"] = skinned():glb() }, [[
      local owner = tycho.owner():child "level"
      local model = owner:run(load, "m.glb")
      owner:drop()
      print(#model.clips.bend:sample(1), pcall(model.triangles, model))
    ]])
    support.contains(output, "4\tfalse")
    support.contains(output, "has been released")
  end)
end)

describe("a broken model", function()
  local function changed(change, model)
    model = model or gltf()
    change(model, model.root)
    return model:glb()
  end

  local function textured(uri)
    return changed(function(model, root)
      root.images, root.textures = { { uri = uri } }, { { source = 0 } }
      root.materials = { { pbrMetallicRoughness = { baseColorTexture = { index = 0 } } } }
      model.primitive.material = 0
    end)
  end

  local CASES = {
    { "absent.glb", nil, "there is no such file" },
    { "ship.fbx", "x", "only .gltf, .glb and .obj" },
    { "empty.obj", "", "the file is empty" },
    { "words.obj", "Just some words, and no more than that.\n", "no triangles" },
    { "wide.obj", "\xFF\xFEv\0", "UTF-16" },
    { "face.obj", TRIANGLE .. "f 1 2 9\n", "out of range" },
    { "lost.obj", "mtllib gone.mtl\n" .. TRIANGLE, "cannot read 'gone.mtl'" },
    { "text.gltf", '{\n"asset": }', "line 2" },
    { "cut.glb", gltf():glb():sub(1, -9), "cut off" },
    { "lost.gltf", gltf():text "gone.bin", "cannot read 'gone.bin'" },
    { "outside.gltf", gltf():text "../outside.bin", "outside the game" },
    { "nan.glb", gltf { 0, 0, 0, 1, 0, 0, 0 / 0, 0, 0 }:glb(), "not finite" },
    { "bare.glb", textured "gone.png", "cannot read 'gone.png'" },
    { "smudged.glb", textured "cut.png", "its texture 'cut.png'" },
    { "index.glb", changed(function(m) m.primitive.indices = m:store("SCALAR", { 0, 1, 7 }, "B") end), "out of range" },
    { "cycle.glb", changed(function(_, root) root.nodes[1].children = { 0 } end), "recursive" },
    { "shared.glb", changed(function(_, root) root.nodes[1].children = { 0, 0 } end), "two parents" },
    { "packed.glb", changed(function(_, root) root.extensionsRequired = { "EXT_meshopt" } end), "EXT_meshopt" },
    { "bytes.glb", changed(function(m) m.attributes.NORMAL = m:store("VEC3", { 1, 2, 3 }, "B") end), "not floats" },
    { "short.glb", changed(function(m) m.attributes.NORMAL = m:store("VEC3", { 1, 2, 3 }) end), "1 of NORMAL" },
    { "keys.glb", changed(function(m) m:animate("a", 0, "scale", nil, { 0, 1 }, { 1, 1, 1 }) end), "for each time" },
    { "back.glb", changed(function(m) m:animate("a", 0, "scale", nil, { 1, 0 }, { 1, 1, 1, 2, 2, 2 }) end), "go back" },
    { "joint.glb", changed(function(_, root) root.nodes[2].children = nil end, skinned()), "not in the scene" },
  }

  it("raises with its path and the cause, and the game goes on", function()
    local files, script = { ["cut.png"] = pictures.png { "rg" }:sub(1, 45) }, ""
    for _, case in ipairs(CASES) do
      files[case[1]] = case[2]
      script = script .. ("print(select(2, pcall(load, %q)))\n"):format(case[1])
    end
    script = script .. 'for _, name in ipairs { "lost.obj", "bare.glb" } do load(name, { materials = false }) end'
    local lines = run(files, script):gmatch "[^\n]+"
    for _, case in ipairs(CASES) do
      local line = lines()
      support.contains(line, ("cannot load the model '%s'"):format(case[1]))
      support.contains(line, case[3])
    end
  end)

  it("cannot crash the game by overflowing the reader's stack", function()
    local model = gltf()
    for i = 1, 30000 do model.root.nodes[i] = { children = { i } } end
    model.root.nodes[30001] = { mesh = 0 }
    local output = run({ ["deep.glb"] = model:glb() }, 'print(pcall(load, "deep.glb")) print "alive"')
    support.contains(output, "alive")
  end)

  it("cannot take gigabytes with a few bytes", function()
    local model = gltf()
    local sparse = { count = 1, indices = { bufferView = 0, componentType = 5121 }, values = { bufferView = 0 } }
    model.root.accessors[1] = { type = "VEC3", componentType = 5126, count = 300000000, sparse = sparse }
    local output = run({ ["vast.glb"] = model:glb() }, 'print(pcall(load, "vast.glb"))')
    local is_sanitized = (os.getenv "TYCHO_SANITIZE" or "") ~= "" -- which aborts where an allocation would fail
    support.contains(output, is_sanitized and "cannot load the model" or "too much memory")
  end)

  it("is refused or loaded, whichever bytes are changed", function()
    local files, whole = {}, skinned():glb()
    math.randomseed(6)
    for i = 1, 40 do
      local at = math.random(#whole)
      local byte = i % 2 == 0 and string.char(math.random(0, 255)) or tostring(math.random(0, 9))
      at = i % 2 == 1 and whole:find("%d", at) or at
      files[i .. ".glb"] = whole:sub(1, at - 1) .. byte .. whole:sub(at + 1)
    end
    run(files, [[
      for i = 1, 40 do
        local ok, model = pcall(load, i .. ".glb")
        assert(ok or model:find "cannot load the model", model)
        if ok then model:triangles(model.clips[1] and model.clips[1]:sample(1)) end
      end
    ]])
  end)
end)

describe("assimp's own test models", function()
  local FOLDER = "/usr/share/assimp/models/"
  local TRIANGLES = {
    ["OBJ/spider.obj"] = 1368,
    ["glTF/TwoBoxes/TwoBoxes.gltf"] = 24,
    ["glTF2/BoxTextured-glTF-Binary/BoxTextured.glb"] = 12,
    ["glTF2/BoxTextured-glTF-Embedded/BoxTextured.gltf"] = 12,
    ["glTF2/simple_skin/simple_skin.gltf"] = 8,
  }

  it("load with their side files and textures", function()
    for path, count in pairs(TRIANGLES) do
      local folder, name = path:match "(.*)/(.*)"
      local game = support.path()
      support.shell("cp -rL " .. support.quote(FOLDER .. folder, game))
      support.write(game .. "/main.lua", ("print(tycho.model.load(%q).triangle_count)"):format(name))
      assert.equal(count .. "\n", support.output(support.run { game, "--headless" }))
    end
  end)
end)
