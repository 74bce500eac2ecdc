---@meta

---Nearest points, rays, crossings and curves. Given vec2s alone, they give vec2s. A ray's direction may have any
---length. A ray gives nil when it misses; its normal has length 1 and faces it.
---@class tycho.geom
local geom = {}

---The unit normal, on the side from which the corners run anticlockwise.
---```lua
---tycho.geom.triangle_normal(vec3(), vec3(2, 0, 0), vec3(0, 3, 0)) --> vec3(0, 0, 1)
---```
---@param a vec2|vec3
---@param b vec2|vec3
---@param c vec2|vec3
---@return vec3 zero if there is no area
function geom.triangle_normal(a, b, c) end

---The area.
---```lua
---tycho.geom.triangle_area(vec2(), vec2(2, 0), vec2(0, 3)) --> 3
---```
---@param a vec2|vec3
---@param b vec2|vec3
---@param c vec2|vec3
---@return number
function geom.triangle_area(a, b, c) end

---Whether two directions lie along one line. Zero lies along any.
---```lua
---tycho.geom.collinear(vec3(1, 2, 3), vec3(-2, -4, -6)) --> true
---```
---@param a vec2|vec3
---@param b vec2|vec3
---@param tolerance? number the sine of their angle, 1e-9 by default
---@return boolean
function geom.collinear(a, b, tolerance) end

---The point of a segment that is nearest to a point.
---```lua
---tycho.geom.nearest_on_segment(vec2(3, 5), vec2(0, 0), vec2(10, 0)) --> vec2(3, 0)
---```
---@generic V: vec2|vec3
---@param point V
---@param a V
---@param b V
---@return V
function geom.nearest_on_segment(point, a, b) end

---The point of a triangle, inside included, that is nearest to a point.
---```lua
---tycho.geom.nearest_on_triangle(vec3(1, 1, 9), vec3(), vec3(4, 0, 0), vec3(0, 4, 0)) --> vec3(1, 1, 0)
---```
---@generic V: vec2|vec3
---@param point V
---@param a V
---@param b V
---@param c V
---@return V
function geom.nearest_on_triangle(point, a, b, c) end

---Where segment ab meets segment cd, ends included. Where they overlap, it is the point nearest to `a`.
---```lua
---tycho.geom.segment_crossing(vec2(0, 0), vec2(4, 4), vec2(0, 4), vec2(4, 0)) --> vec2(2, 2)
---```
---@param a vec2
---@param b vec2
---@param c vec2
---@param d vec2
---@return vec2?
function geom.segment_crossing(a, b, c, d) end

---Where a ray meets a plane, from either side.
---```lua
---tycho.geom.ray_plane(vec3(1, 2, 5), -vec3.Z, vec3(), vec3.Z) --> 5, vec3(1, 2, 0), vec3(0, 0, 1)
---```
---@generic V: vec2|vec3
---@param origin V
---@param direction V
---@param point V any on the plane
---@param normal V
---@return number? distance
---@return V point
---@return V normal
function geom.ray_plane(origin, direction, point, normal) end

---Where a ray enters a sphere or circle. From inside, the distance is 0 and the normal is zero.
---```lua
---tycho.geom.ray_sphere(vec2(), vec2.X, vec2(5, 0), 1) --> 4, vec2(4, 0), vec2(-1, 0)
---```
---@generic V: vec2|vec3
---@param origin V
---@param direction V
---@param center V
---@param radius number
---@return number? distance
---@return V point
---@return V normal
function geom.ray_sphere(origin, direction, center, radius) end

---Where a ray enters the upright box between two corners. From inside, the distance is 0 and the normal is zero.
---```lua
---tycho.geom.ray_box(vec2(), vec2.X, vec2(3, -1), vec2(5, 1)) --> 3, vec2(3, 0), vec2(-1, 0)
---```
---@generic V: vec2|vec3
---@param origin V
---@param direction V
---@param corner V
---@param opposite V
---@return number? distance
---@return V point
---@return V normal
function geom.ray_box(origin, direction, corner, opposite) end

---Where a ray meets a triangle, from either side. No ray slips between two that share an edge.
---```lua
---(tycho.geom.ray_triangle(vec3(1, 1, 5), -vec3.Z, vec3(), vec3(4, 0, 0), vec3(0, 4, 0))) --> 5
---```
---@param origin vec3
---@param direction vec3
---@param a vec2|vec3
---@param b vec2|vec3
---@param c vec2|vec3
---@return number? distance
---@return vec3 point
---@return vec3 normal
function geom.ray_triangle(origin, direction, a, b, c) end

---A point on a cubic Bézier curve or, given three points, a quadratic one.
---```lua
---tycho.geom.bezier(vec2(0, 0), vec2(0, 4), vec2(4, 4), vec2(4, 0), 0.5) --> vec2(2, 3)
---```
---@generic V: vec2|vec3
---@param a V
---@param b V
---@param c V
---@param d V
---@param t number
---@return V
---@overload fun(a: vec2, b: vec2, c: vec2, t: number): vec2
---@overload fun(a: vec3, b: vec3, c: vec3, t: number): vec3
function geom.bezier(a, b, c, d, t) end

---A point on the smooth path through four points, from `b` at 0 to `c` at 1.
---```lua
---tycho.geom.catmull_rom(vec2(0, 0), vec2(1, 1), vec2(2, 1), vec2(3, 0), 0.5) --> vec2(1.5, 1.125)
---```
---@generic V: vec2|vec3
---@param a V
---@param b V
---@param c V
---@param d V
---@param t number
---@return V
function geom.catmull_rom(a, b, c, d, t) end
