---@meta

---@class tycho.Placement
---@field position? vec3|vec2
---@field rotation? quat
---@field scale? vec3|number

---@class tycho.NodeOptions: tycho.Placement
---@field parent? tycho.Node

---A place in a tree of transforms. It is scaled, then turned, then moved, all within its parent's space.
---@class tycho.Node
---@field position vec3
---@field rotation quat
---@field scale vec3 one number may be written for all three
---@field parent? tycho.Node writing it keeps the three above; set nil to be rid of a child
---@field children tycho.Node[] a new list, in the order they came; read-only
---@field local_matrix mat3x4 from its own space to its parent's
---@field world_matrix mat3x4 from its own space to the world; read-only
---@field world_position vec3
---@field world_rotation quat read-only
local Node = {}

---The matrix from this node's space to another's.
---```lua
---local a = tycho.node({ position = vec3(10, 0, 0) })
---local b = tycho.node({ position = vec3(0, 5, 0), rotation = quat.axis_angle(vec3.Z, 90) })
---a:transform_to(b) * vec3(1, 2, 3) --> vec3(-3, -11, 3)
---```
---@param other tycho.Node
---@return mat3x4
function Node:transform_to(other) end

---Turns the node's +y toward a point of the world or another node. A vec2 is level with it.
---```lua
---local turret = tycho.node()
---turret:look_at(vec3(5, 0, 0))
---turret:to_world(vec3.Y) --> vec3(1, 0, 0)
---```
---@param target vec3|vec2|tycho.Node
---@param up? vec3 where its +z leans; up by default
function Node:look_at(target, up) end

---Where a point of the node's space is in the world.
---```lua
---tycho.node({ position = vec3(10, 0, 0), scale = 2 }):to_world(vec3(1, 1, 1)) --> vec3(12, 2, 2)
---```
---@param point vec3|vec2
---@return vec3
function Node:to_world(point) end

---Where a point of the world is in the node's space.
---```lua
---tycho.node({ position = vec3(10, 0, 0), scale = 2 }):to_local(vec3(12, 2, 2)) --> vec3(1, 1, 1)
---```
---@param point vec3|vec2
---@return vec3
function Node:to_local(point) end

---Gives the node another parent, or none, without moving it in the world.
---```lua
---local cart, crate = tycho.node({ position = vec3(10, 0, 0) }), tycho.node({ position = vec3(11, 0, 0) })
---crate:attach(cart)
---crate.position --> vec3(1, 0, 0)
---```
---@param parent? tycho.Node
function Node:attach(parent) end

---Makes a node.
---```lua
---local tank = tycho.node({ position = vec3(10, 0, 0) })
---tycho.node({ parent = tank, position = vec3(0, 0, 2) }).world_position --> vec3(10, 0, 2)
---```
---@param options? tycho.NodeOptions
---@return tycho.Node
function tycho.node(options) end

---Many nodes with fixed parents, updated together. They go by index or, in a pose, also by name. `#tree` counts them.
---@class tycho.Tree
---@operator len: integer
local Tree = {}

---One node's transform within its parent.
---```lua
---tycho.tree({ 0 }):get(1) --> vec3(0, 0, 0), quat(1, 0, 0, 0), vec3(1, 1, 1)
---```
---@param node integer|string
---@return vec3 position
---@return quat rotation
---@return vec3 scale
function Tree:get(node) end

---Changes parts of one node's transform.
---```lua
---tycho.tree({ 0, 1 }):set(1, { position = vec3.X }):world_position(2) --> vec3(1, 0, 0)
---```
---@generic T
---@param self T
---@param node integer|string
---@param placement tycho.Placement
---@return T self
function Tree.set(self, node, placement) end

---Changes parts of every node's transform, from arrays with an element for each.
---```lua
---local steps = tycho.array("vec3", { vec3.X, vec3.X, vec3.X })
---tycho.tree({ 0, 1, 2 }):set_all({ position = steps }):world_position(3) --> vec3(3, 0, 0)
---```
---@generic T
---@param self T
---@param arrays { position?: tycho.array, rotation?: tycho.array, scale?: tycho.array }
---@return T self
function Tree.set_all(self, arrays) end

---The matrix from a node's space to the world. The world of a pose is the model's own space.
---```lua
---tycho.tree({ 0, 1 }):set(1, { scale = 2 }):world_matrix(2) * vec3.ONE --> vec3(2, 2, 2)
---```
---@param node integer|string
---@return mat3x4
function Tree:world_matrix(node) end

---Where a node's origin is in the world.
---```lua
---tycho.tree({ 0 }):set(1, { position = vec3.Z }):world_position(1) --> vec3(0, 0, 1)
---```
---@param node integer|string
---@return vec3
function Tree:world_position(node) end

---Where every node is in the world, as an array of vec3.
---```lua
---tycho.tree({ 0, 1 }):set(1, { position = vec3.Z }):world_positions()[2] --> vec3(0, 0, 1)
---```
---@param into? tycho.array is resized and filled, in place of a new one
---@return tycho.array
function Tree:world_positions(into) end

---A copy that can be changed on its own.
---```lua
---#tycho.tree({ 0, 1, 1 }):copy() --> 3
---```
---@generic T
---@param self T
---@return T
function Tree.copy(self) end

---Makes a tree from the index of each node's parent, or 0 for none. All start at the origin.
---```lua
---#tycho.tree({ 0, 1, 1, 2 }) --> 4
---```
---@param parents integer[]
---@return tycho.Tree
function tycho.tree(parents) end

---@class tycho.SampleOptions
---@field loop? boolean false holds the ends; by default a time outside the clip wraps round

---Where each bone of a skeleton is. Its methods change it in place and return it.
---@class tycho.Pose: tycho.Tree
---@field skeleton tycho.Skeleton
---@operator len: integer
local Pose = {}

---Takes a clip's pose at a time. What the clip does not move goes to rest.
---```lua
---local skeleton = tycho.skeleton({ { name = "lift" } })
---local rise = skeleton:clip({ tracks = { lift = { position = { { 0, vec3.ZERO }, { 2, vec3.Z } } } } })
---skeleton:pose():sample(rise, 2.5):world_position("lift") --> vec3(0, 0, 0.25)
---```
---@param clip tycho.Clip
---@param seconds number
---@param options? tycho.SampleOptions
---@return tycho.Pose self
function Pose:sample(clip, seconds, options) end

---Moves a fraction of the way to another pose, with slerp for the rotations.
---```lua
---local skeleton = tycho.skeleton({ { name = "lift" } })
---local raised = skeleton:pose():set("lift", { position = vec3.Z })
---skeleton:pose():blend(raised, 0.25):world_position("lift") --> vec3(0, 0, 0.25)
---```
---@param other tycho.Pose
---@param fraction number clamped to [0, 1]
---@param bone? integer|string blends only this bone and those below it
---@return tycho.Pose self
function Pose:blend(other, fraction, bone) end

---Goes back to rest.
---```lua
---tycho.skeleton({ {} }):pose():set(1, { position = vec3.Z }):reset():world_position(1) --> vec3(0, 0, 0)
---```
---@return tycho.Pose self
function Pose:reset() end

---Keyframed movement of a skeleton's bones.
---@class tycho.Clip
---@field name? string
---@field duration number seconds
---@field skeleton tycho.Skeleton
local Clip = {}

---A new pose, from a time in the clip. `pose:sample` uses one again.
---```lua
---local grow = tycho.skeleton({ {} }):clip({ tracks = { { scale = { { 0, 1 }, { 1, 3 } } } } })
---select(3, grow:sample(0.5):get(1)) --> vec3(2, 2, 2)
---```
---@param seconds number
---@param options? tycho.SampleOptions
---@return tycho.Pose
function Clip:sample(seconds, options) end

---Vertices that are tied to a skeleton's bones. `#skin` counts them.
---@class tycho.Skin
---@operator len: integer
local Skin = {}

---The vertices in a pose, to single precision, as arrays of vec3.
---```lua
---local skeleton = tycho.skeleton({ {} })
---local skin = skeleton:skin({ positions = { vec3.X }, bones = { 1 } })
---skin:apply(skeleton:pose():set(1, { position = vec3.Z }))[1] --> vec3(1, 0, 1)
---```
---@param pose tycho.Pose
---@param positions? tycho.array is resized and filled, in place of a new one
---@param normals? tycho.array likewise
---@return tycho.array positions
---@return tycho.array normals of length 1; only if the skin has normals
function Skin:apply(pose, positions, normals) end

---@class tycho.Bone: tycho.Placement
---@field name? string
---@field parent? integer|string any other bone
---@field offset_matrix? mat3x4 its inverse bind matrix, if the mesh was not made in the rest pose

---@class tycho.Track
---@field position? [number, vec3][] keys of `{seconds, value}`, in order of time
---@field rotation? [number, quat][]
---@field scale? [number, vec3|number][]
---@field interpolation? "linear"|"step"

---@class tycho.ClipOptions
---@field tracks table<integer|string, tycho.Track> by bone
---@field name? string
---@field duration? number seconds; by default the time of the last key
---@field interpolation? "linear"|"step" for tracks that do not say; linear, with slerp for rotations, by default

---@class tycho.SkinData
---@field positions vec3[]|tycho.array with the skeleton at rest
---@field normals? vec3[]|tycho.array
---@field bones (integer|vec2|vec3|vec4)[]|tycho.array the indices of one to four bones for each vertex
---@field weights? (number|vec2|vec3|vec4)[]|tycho.array one for each of those; they count in proportion to their sum

---Bones at rest. It never changes, so any number of poses can share it. `#skeleton` counts the bones.
---@class tycho.Skeleton
---@operator len: integer
local Skeleton = {}

---The inverse bind matrix: from the mesh's space to the bone's.
---```lua
---local skeleton = tycho.skeleton({ { position = vec3(0, 0, 2), rotation = quat.axis_angle(vec3.Z, 90) } })
---skeleton:offset_matrix(1) * vec3(1, 2, 3) --> vec3(2, -1, 1)
---```
---@param bone integer|string
---@return mat3x4
function Skeleton:offset_matrix(bone) end

---The index of the first bone with a name, or nil.
---```lua
---tycho.skeleton({ { name = "arm" }, { name = "hand" } }):find("hand") --> 2
---```
---@param name string
---@return integer?
function Skeleton:find(name) end

---A new table that describes a bone at rest. Its parent is an index.
---```lua
---tycho.skeleton({ { name = "arm" }, { name = "hand", parent = "arm" } }):bone("hand").parent --> 1
---```
---@param bone integer|string
---@return tycho.Bone
function Skeleton:bone(bone) end

---A new pose, at rest.
---```lua
---tycho.skeleton({ { position = vec3.Z } }):pose():world_position(1) --> vec3(0, 0, 1)
---```
---@return tycho.Pose
function Skeleton:pose() end

---Makes a clip from keys.
---```lua
---local keys = { { 0, quat.IDENTITY }, { 1.5, quat.axis_angle(vec3.Z, 90) } }
---tycho.skeleton({ { name = "door" } }):clip({ tracks = { door = { rotation = keys } } }).duration --> 1.5
---```
---@param options tycho.ClipOptions
---@return tycho.Clip
function Skeleton:clip(options) end

---A copy of another skeleton's clip for this one, with bones matched by name. Tracks of other bones are left out.
---```lua
---local grow = tycho.skeleton({ { name = "head" } }):clip({ tracks = { head = { scale = { { 0, 2 } } } } })
---local giant = tycho.skeleton({ { name = "body" }, { name = "head" } })
---select(3, giant:adopt(grow):sample(0):get("head")) --> vec3(2, 2, 2)
---```
---@param clip tycho.Clip
---@return tycho.Clip
function Skeleton:adopt(clip) end

---Ties vertices to bones. It copies and checks them once, so that each pose is quick.
---```lua
---local skeleton = tycho.skeleton({ {}, {} })
---local skin = skeleton:skin({ positions = { vec3.X }, bones = { vec2(1, 2) }, weights = { vec2(0.75, 0.25) } })
---skin:apply(skeleton:pose():set(2, { position = vec3.Z }))[1] --> vec3(1, 0, 0.25)
---```
---@param data tycho.SkinData
---@return tycho.Skin
function Skeleton:skin(data) end

---Makes a skeleton from a list of bones at rest, each placed within its parent.
---```lua
---#tycho.skeleton({ { name = "arm" }, { name = "hand", parent = "arm", position = vec3(0, 0.3, 0) } }) --> 2
---```
---@param bones tycho.Bone[]
---@return tycho.Skeleton
function tycho.skeleton(bones) end
