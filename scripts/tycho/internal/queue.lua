-- A priority queue, kept in a list as a binary heap.
local queue = {}

---@generic T
---@param heap T[]
---@param item T
---@param before fun(a: T, b: T): boolean
function queue.push(heap, item, before)
  local at = #heap + 1
  while at > 1 and before(item, heap[at // 2]) do heap[at], at = heap[at // 2], at // 2 end
  heap[at] = item
end

---Takes out the item that comes before all others.
---@generic T
---@param heap T[]
---@param before fun(a: T, b: T): boolean
---@return T?
function queue.pop(heap, before)
  local first, last, at = heap[1], table.remove(heap), 1
  if not heap[1] then return first end
  while heap[2 * at] do
    local child = 2 * at
    if heap[child + 1] and before(heap[child + 1], heap[child]) then child = child + 1 end
    if not before(heap[child], last) then break end
    heap[at], at = heap[child], child
  end
  heap[at] = last
  return first
end

return queue
