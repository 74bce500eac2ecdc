local gltf = require "tests.host.model.gltf"
local pictures = require "tests.host.gfx.pictures"
local support = require "tests.host.support"

-- An upright square from (0, 0) to (1, 1), with its texture the right way up.
local function square(material)
  local model = gltf { 0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0 }
  model.primitive.indices, model.primitive.material = model:store("SCALAR", { 0, 1, 2, 0, 2, 3 }, "B"), material and 0
  model.attributes.TEXCOORD_0 = model:store("VEC2", { 0, 1, 1, 1, 1, 0, 0, 0 })
  model.root.materials = material and { material }
  model.root.images, model.root.samplers = { { uri = "t.png" } }, { { magFilter = 9728 } }
  model.root.textures = { { source = 0, sampler = 0 } }
  return model
end

local function textured(transform, alpha_mode)
  local texture = { index = 0, extensions = transform and { KHR_texture_transform = transform } }
  local model = square { pbrMetallicRoughness = { baseColorTexture = texture }, alphaMode = alpha_mode }
  model.root.extensionsUsed = { "KHR_texture_transform" }
  return model:glb()
end

local function painted()
  local model = square()
  model.attributes.COLOR_0 = model:store("VEC3", { 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0 })
  return model:glb()
end

local function skinned()
  local model = square()
  model.root.scenes[1].nodes, model.root.nodes = { 0, 1 }, { { mesh = 0, skin = 0 }, { name = "bone" } }
  model.root.skins = { { joints = { 1 } } }
  model.attributes.JOINTS_0 = model:store("VEC4", { 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0 }, "B")
  model.attributes.WEIGHTS_0 = model:store("VEC4", { 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0 })
  return model:glb()
end

local SQUARE = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n"

local FILES = {
  ["t.png"] = pictures.png { "rrgg", "rrgg", "bb..", "bb.." },
  ["m.mtl"] = "newmtl map\nKd 0 0 0\nmap_Kd C:\\Users\\me\\t.png\nnewmtl plain\nKd 1 0.2 0\n",
  ["map.obj"] = "mtllib m.mtl\nusemtl map\n" .. SQUARE,
  ["plain.obj"] = "mtllib m.mtl\nusemtl plain\n" .. SQUARE,
  ["blend.glb"] = textured(nil, "BLEND"),
  ["opaque.glb"] = textured(),
  ["turned.glb"] = textured({ rotation = math.pi / 2, offset = { 0, 1 } }, "BLEND"),
  ["linear.glb"] = square { pbrMetallicRoughness = { baseColorFactor = { 0.216, 0, 1, 0.5 } } }:glb(),
  ["painted.glb"] = painted(),
  ["skinned.glb"] = skinned(),
  ["main.lua"] = [[
    local gfx, models = tycho.gfx, {}
    tycho.config { width = 400, height = 80 }
    for i, name in ipairs(arg) do models[i] = tycho.model.load(name) end
    local camera = gfx.camera { view = "side", zoom = 40, position = vec3(5, 0, 1) }
    local function draw()
      for i, model in ipairs(models) do gfx.model(model, vec3(i - 1, 0, 0), { lit = false }) end
      local last, pose = models[#models], models[#models].skeleton:pose()
      for i, color in ipairs { "#ff0000", "#0000ff" } do
        gfx.model(last, { lit = false, color = color, pose = pose:set("bone", { position = vec3(i - 1, 0, 1) }) })
      end
      print(pcall(gfx.model, models[1], { pose = pose }))
    end
    function tycho.draw()
      gfx.clear "#333333"
      camera:draw(draw)
    end
  ]],
}

describe("gfx.model", function()
  local NAMES =
    { "map.obj", "plain.obj", "blend.glb", "opaque.glb", "turned.glb", "linear.glb", "painted.glb", "skinned.glb" }
  local screen, output

  setup(function()
    local path = support.path ".png"
    local command = { support.zip(FILES), "--headless", "--frames", 1, "--screenshot", path, table.unpack(NAMES) }
    output, screen = support.output(support.run(command)), support.image(path)
  end)

  -- The colours of a square's quarters, in reading order.
  local function quarters(column, row)
    local colors = {}
    for i = 0, 3 do
      local x, y = 40 * (column - 1) + 10 + i % 2 * 20, 50 + i // 2 * 20 - 40 * (row or 0)
      colors[i + 1] = ("%02x%02x%02x"):format(screen:pixel(x, y))
    end
    return table.concat(colors, " ")
  end

  local function all(color) return (color):rep(4, " ") end

  it("shows OBJ textures upright, and colours", function()
    assert.equal("ff0000 00ff00 0000ff 333333", quarters(1))
    assert.equal(all "ff3300", quarters(2))
  end)

  it("shows glTF textures upright, clear only where the material says so, and turned", function()
    assert.equal("ff0000 00ff00 0000ff 333333", quarters(3))
    assert.equal("ff0000 00ff00 0000ff 000000", quarters(4))
    assert.equal("0000ff ff0000 333333 00ff00", quarters(5))
  end)

  it("turns glTF's amounts of light into colours", function()
    assert.equal(all "8000ff", quarters(6))
    assert.equal(all "00ff00", quarters(7))
  end)

  it("draws one skinned model at rest and in two poses", function()
    assert.same({ all "ffffff", all "ff0000", all "0000ff" }, { quarters(8), quarters(1, 1), quarters(2, 1) })
    support.contains(output, "the pose and the model are of different skeletons")
  end)
end)
