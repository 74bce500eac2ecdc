---@meta

---@alias tycho.Element number|vec2|vec3|vec4|quat

---Makes an array of zeros (identities, for quats), or of the items of a list.
---```lua
---#tycho.array("vec3", 1000) --> 1000
---tycho.array("number", { 3, 4 })[2] --> 4
---```
---@param kind "number"|"vec2"|"vec3"|"vec4"|"quat"
---@param contents? integer|tycho.Element[] a count, 0 by default, or a list
---@return tycho.array
function tycho.array(kind, contents) end

---Many values of one kind, stored as doubles. `a[i]`, `a[i] = v`, `#a`, `ipairs` and `pairs` work, and an index
---outside it raises. Methods that change it return it.
---@class tycho.array
---@field kind "number"|"vec2"|"vec3"|"vec4"|"quat" read only
---@field [integer] any
---@operator len: integer
local array = {}

---Sets every element, or those from `first` to `last`.
---```lua
---tycho.array("number", 4):fill(2, 3):sum() --> 4
---```
---@param value tycho.Element
---@param first? integer
---@param last? integer
---@return tycho.array
function array:fill(value, first, last) end

---Adds one or more elements at the end.
---```lua
---#tycho.array("vec2"):push(vec2(1, 2), vec2(3, 4)) --> 2
---```
---@param ... tycho.Element
---@return tycho.array
function array:push(...) end

---Adds all the elements of another array at the end.
---```lua
---#tycho.array("vec2", 3):append(tycho.array("vec2", 4)) --> 7
---```
---@param other tycho.array
---@return tycho.array
function array:append(other) end

---Removes the last element and returns it, or nil if there is none.
---```lua
---tycho.array("number", { 3, 4 }):pop() --> 4
---```
---@return any
function array:pop() end

---Removes an element and returns it. The last one takes its place.
---```lua
---local a = tycho.array("number", { 10, 20, 30 })
---a:swap_remove(1) --> 10
---a[1] --> 30
---```
---@param index integer
---@return any
function array:swap_remove(index) end

---Changes the length. The memory stays, so growing back is quick.
---```lua
---tycho.array("number", { 1 }):resize(3, 5):sum() --> 11
---```
---@param count integer
---@param value? tycho.Element for new elements; zero or the identity by default
---@return tycho.array
function array:resize(count, value) end

---Removes every element.
---```lua
---#tycho.array("vec3", 10):clear() --> 0
---```
---@return tycho.array
function array:clear() end

---A new array with the same elements, or those from `first` to `last`.
---```lua
---tycho.array("number", { 1, 2, 3 }):copy(2)[1] --> 2
---```
---@param first? integer
---@param last? integer
---@return tycho.array
function array:copy(first, last) end

---Overwrites elements, from index `at` on, with those of another array or of this one.
---```lua
---local a = tycho.array("number", { 1, 2, 3 })
---a:copy_from(a, 2, 1, 2)[3] --> 2
---```
---@param source tycho.array
---@param at? integer 1 by default
---@param first? integer in the source
---@param last? integer
---@return tycho.array
function array:copy_from(source, at, first, last) end

---The elements as a list.
---```lua
---tycho.array("vec2", 2):to_table()[2] --> vec2(0, 0)
---```
---@return any[]
function array:to_table() end

---The total, added from first to last.
---```lua
---tycho.array("vec2", { vec2(1, 5), vec2(3, 2) }):sum() --> vec2(4, 7)
---```
---@return any
function array:sum() end

---The average, or nil if the array is empty.
---```lua
---tycho.array("vec2", { vec2(1, 5), vec2(3, 2) }):mean() --> vec2(2, 3.5)
---```
---@return any
function array:mean() end

---The smallest of each component, or nil if the array is empty.
---```lua
---tycho.array("vec2", { vec2(1, 5), vec2(3, 2) }):min() --> vec2(1, 2)
---```
---@return any
function array:min() end

---The largest of each component, or nil if the array is empty.
---```lua
---tycho.array("vec2", { vec2(1, 5), vec2(3, 2) }):max() --> vec2(3, 5)
---```
---@return any
function array:max() end

---Fills it in even steps. With the defaults each element is its own index, which a kernel can take.
---```lua
---tycho.array("vec2", 3):sequence(vec2(0, 5), vec2(10, 0))[3] --> vec2(20, 5)
---```
---@param start? tycho.Element 1 by default
---@param step? tycho.Element 1 by default
---@return tycho.array
function array:sequence(start, step) end

---Fills it as `rng:range(low, high)` would, or an array of quats as `rng:rotation()` would.
---```lua
---local stars = tycho.array("vec2", 500):random(tycho.rng(1), vec2(0, 0), vec2(960, 540))
---stars:max().y < 540 --> true
---```
---@param rng tycho.Rng
---@param low? tycho.Element a corner, or a number for every component; 0 by default
---@param high? tycho.Element 1 by default
---@return tycho.array
function array:random(rng, low, high) end

---Fills an array of vec2 or vec3 with vectors that point anywhere, with lengths between two.
---```lua
---tycho.array("vec3", 100):random_directions(tycho.rng(1), 5)[7]:length() --> 5
---```
---@param rng tycho.Rng
---@param shortest? number 1 by default
---@param longest? number the same by default
---@return tycho.array
function array:random_directions(rng, shortest, longest) end

---Becomes `source[i]` for each `i` of the indices: the way to bring neighbours to a kernel.
---```lua
---local source, indices = tycho.array("number", { 10, 20, 30 }), tycho.array("number", { 3, 3, 1 })
---tycho.array("number"):gather(source, indices):sum() --> 70
---```
---@param source tycho.array
---@param indices tycho.array of numbers
---@return tycho.array
function array:gather(source, indices) end

---Adds each value to the element that the index beside it names.
---```lua
---local values, indices = tycho.array("number", { 10, 20, 30 }), tycho.array("number", { 2, 2, 1 })
---tycho.array("number", 2):scatter_add(values, indices)[2] --> 30
---```
---@param values tycho.array
---@param indices tycho.array of numbers
---@return tycho.array
function array:scatter_add(values, indices) end

---Becomes the positions of a list of bodies. An array of vec2 leaves out z.
---```lua
---local ball = tycho.world:add { sphere = 1, position = vec3(1, 2, 3) }
---tycho.array("vec3"):read_positions({ ball })[1] --> vec3(1, 2, 3)
---```
---@param bodies tycho.Body[]
---@return tycho.array
function array:read_positions(bodies) end

---Becomes the velocities of a list of bodies.
---```lua
---local ball = tycho.world:add { sphere = 1, velocity = vec3(4, 0, 0) }
---tycho.array("vec2"):read_velocities({ ball })[1] --> vec2(4, 0)
---```
---@param bodies tycho.Body[]
---@return tycho.array
function array:read_velocities(bodies) end

---Sets the position of each body in a list of the same length. A vec2 means z = 0.
---```lua
---local ball = tycho.world:add { sphere = 1 }
---tycho.array("vec3", { vec3(1, 2, 3) }):write_positions { ball }
---ball.position --> vec3(1, 2, 3)
---```
---@param bodies tycho.Body[]
---@return tycho.array
function array:write_positions(bodies) end

---Sets the velocity of each body in a list of the same length.
---```lua
---local ball = tycho.world:add { sphere = 1 }
---tycho.array("vec2", { vec2(4, 0) }):write_velocities { ball }
---ball.velocity --> vec3(4, 0, 0)
---```
---@param bodies tycho.Body[]
---@return tycho.array
function array:write_velocities(bodies) end
