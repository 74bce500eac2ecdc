-- Builds small glTF files for the tests. Indices are from 0, as in the format.
local json = require "dkjson"

local Gltf = {}
Gltf.__index = Gltf

local WIDTHS = { SCALAR = 1, VEC2 = 2, VEC3 = 3, VEC4 = 4, MAT4 = 16 }

-- Adds an accessor of floats, or of bytes if the format is "B".
function Gltf:store(kind, numbers, format)
  local bytes = ("<" .. (format or "f"):rep(#numbers)):pack(table.unpack(numbers))
  local views, accessors = self.root.bufferViews, self.root.accessors
  views[#views + 1] = { buffer = 0, byteOffset = #self.binary, byteLength = #bytes }
  accessors[#views] =
    { bufferView = #views - 1, type = kind, count = #numbers // WIDTHS[kind], componentType = format and 5121 or 5126 }
  self.binary = self.binary .. bytes .. ("\0"):rep(-#bytes % 4)
  return #views - 1
end

-- Adds an animation with one track.
function Gltf:animate(name, node, path, interpolation, times, values)
  local output = self:store(path == "rotation" and "VEC4" or "VEC3", values)
  self.root.animations = self.root.animations or {}
  table.insert(self.root.animations, {
    name = name,
    samplers = { { input = self:store("SCALAR", times), output = output, interpolation = interpolation } },
    channels = { { sampler = 0, target = { node = node, path = path } } },
  })
end

function Gltf:text(uri)
  self.root.buffers = { { byteLength = #self.binary, uri = uri } }
  return json.encode(self.root)
end

function Gltf:glb()
  local text = self:text()
  text = text .. (" "):rep(-#text % 4)
  local chunks = ("<I4c4"):pack(#text, "JSON") .. text .. ("<I4c4"):pack(#self.binary, "BIN") .. self.binary
  return ("<c4I4I4"):pack("glTF", 2, 12 + #chunks) .. chunks
end

-- One node with one mesh of these triangles.
return function(positions)
  local root = { asset = { version = "2.0" }, scene = 0, scenes = { { nodes = { 0 } } }, nodes = { { mesh = 0 } } }
  root.accessors, root.bufferViews = {}, {}
  local self = setmetatable({ root = root, binary = "" }, Gltf)
  self.attributes = { POSITION = self:store("VEC3", positions or { 0, 0, 0, 1, 0, 0, 1, 2, 3 }) }
  self.primitive = { attributes = self.attributes }
  root.meshes = { { primitives = { self.primitive } } }
  return self
end
