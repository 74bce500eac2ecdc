-- Calls every public function, method, setter and metamethod with wrong, extreme and stale arguments. Each must return,
-- or raise a message of its own. TYCHO_ROUNDS makes the run longer, TYCHO_SEED changes it, and TYCHO_TRACE names each
-- call before it is made, to find one that crashes.
local calls = require "tests.lua.misuse.calls"
local loop = require "tycho.internal.loop"
local values = require "tests.lua.misuse.values"

local ROUNDS, TRACE = tonumber(os.getenv "TYCHO_ROUNDS") or 3, os.getenv "TYCHO_TRACE"
local ACCIDENTS = { "attempt to ", "stack overflow", "not enough memory", "'for' ", "no integer rep", "table index is" }
local ALWAYS_FINITE = {
  body = { "position", "velocity", "facing", "pitch" },
  node = { "position", "rotation", "scale" },
  voice = { "position", "volume", "rate" },
}

local misuse = {}

local called, problems = {}, {}
local has_screen, screen = pcall(function() return tycho.gfx.canvas(8, 8) end)

local function describe_call(fn, arguments)
  local texts = {}
  for i = 1, arguments.n do
    local show = getmetatable(arguments[i]) and tostring or tycho.inspect
    texts[i] = select(2, pcall(show, arguments[i])):gsub("%s+", " "):sub(1, 200)
  end
  return ("%s(%s)"):format(calls.names[fn] or "a frame", table.concat(texts, ", "))
end

-- An accident is an error that Lua itself raised within Tycho's scripts, for want of a check.
local function is_accident(message)
  if type(message) ~= "string" then return false end
  for _, words in ipairs(ACCIDENTS) do
    if message:find(words, 1, true) and not message:find "^example:" then return true end
  end
end

local function try(fn, arguments)
  called[fn] = true
  if fn == tycho.quit and math.type(arguments[1] or 0) then return end
  if TRACE then io.stderr:write(("%.3f "):format(os.clock()), describe_call(fn, arguments), "\n") end
  local ok, message = pcall(fn, table.unpack(arguments, 1, arguments.n))
  local class = calls.class_of[fn]
  if not ok and is_accident(message) and (not class or class == getmetatable(arguments[1])) then
    problems[calls.names[fn] or message] = describe_call(fn, arguments) .. ": " .. message
  end
end

local function try_spoiled(call)
  for place = 1, call.arguments.n + 1 do
    local arguments = table.pack(table.unpack(call.arguments, 1, math.max(place, call.arguments.n)))
    local other = math.random(1, 3 * arguments.n)
    arguments[place] = values.spoil(arguments[place])
    if other <= arguments.n then arguments[other] = values.spoil(arguments[other]) end
    try(call.fn, arguments)
  end
end

local function try_options(call)
  local keys, arguments = calls.option_keys(call.fn), table.move(call.arguments, 1, call.arguments.n, 1, {})
  local last = arguments[call.arguments.n]
  local has_options = type(last) == "table" and not getmetatable(last) and math.random(4) > 1
  arguments.n = call.arguments.n + (has_options and 0 or 1)
  for _ = 1, math.min(#keys, 4) do
    arguments[arguments.n] = values.with_option(call.arguments[arguments.n], keys)
    try(call.fn, arguments)
  end
end

local function try_treachery(call, harm)
  for place = 1, call.arguments.n do
    local arguments, good = table.pack(table.unpack(call.arguments, 1, call.arguments.n)), call.arguments[place]
    if type(good) == "function" or type(good) == "table" and not getmetatable(good) then
      arguments[place] = values.treacherous(good, harm)
      try(call.fn, arguments)
    end
  end
end

local function try_blindly(fn, first)
  try(fn, table.pack(table.unpack({ first, values.any(), values.any(), values.any() }, 1, math.random(0, 4))))
end

local function try_members(object)
  local methods, fields = calls.of_object(object)
  local metatable = getmetatable(object)
  for _, field in ipairs(fields) do
    local ok, value = pcall(metatable.__index, object, field)
    try(metatable.__newindex, table.pack(object, field, values.spoil(ok and value or nil)))
  end
  for _, method in ipairs(methods) do
    if method ~= metatable.__gc and (not called[method] or math.random(1, 8) == 1) then try_blindly(method, object) end
  end
end

local function check_finite(object)
  for _, field in ipairs(ALWAYS_FINITE[tycho.type(object)] or {}) do
    local ok, value = pcall(getmetatable(object).__index, object, field)
    if ok and value and value - value ~= value * 0 then
      problems[tycho.type(object) .. field] = ("%s.%s became %s"):format(tycho.type(object), field, value)
    end
  end
end

-- Drawing is allowed only within a frame.
local function in_frame(fn, in_3d)
  if not has_screen then return fn() end
  local camera = in_3d and tycho.gfx.camera { view = "perspective", position = vec3(0, -5, 1) }
  try(screen.draw, table.pack(screen, camera and function() camera:draw(fn) end or fn))
end

local function tick()
  try(tycho.step, table.pack())
  if has_screen and loop.draws() then in_frame(function() loop.draw(1) end) end
end

local function try_all(made, objects, rounds)
  local has_camera = false
  for _, object in ipairs(objects) do has_camera = has_camera or tycho.type(object) == "camera" end
  in_frame(function()
    for _ = 1, rounds do
      for _, call in ipairs(made) do
        try_spoiled(call)
        try_options(call)
      end
    end
    for _, object in ipairs(objects) do
      for _ = 1, (rounds + 3) // 4 do try_members(object) end
    end
    for _, call in ipairs(made) do try(call.fn, call.arguments) end
  end, has_camera)
  tick()
  for _, object in ipairs(objects) do check_finite(object) end
end

local function is_shared(object)
  for _, value in next, tycho do
    if rawequal(value, object) then return true end
  end
end

local function finalize(objects)
  for _, object in ipairs(objects) do
    local gc = getmetatable(object).__gc
    if gc and not is_shared(object) then try(gc, table.pack(object)) end
  end
end

-- Runs a function under an owner, drops that, and puts back what an owner does not.
local function isolated(fn)
  local root, settings = tycho.owner(), tycho.config()
  local owner = root:child("misuse")
  owner:run(fn)
  root:enter()
  owner:drop()
  while tycho.scene.current() do pcall(tycho.scene.pop) end
  tycho.load, tycho.update, tycho.draw, tycho.time.scale = nil, nil, nil, 1
  tycho.config(settings)
end

-- Misuses what a function from calls.compile uses: while it lives, with its owner dropped, and once finalized.
function misuse.example(example)
  local made, objects
  isolated(function()
    made, objects = calls.watch(function()
      in_frame(function() pcall(example) end)
      tick()
    end)
    for i = #objects, 1, -1 do
      if tycho.type(objects[i]):lower():find "owner" then table.remove(objects, i) else values.remember(objects[i]) end
    end
    try_all(made, objects, ROUNDS)
  end)
  isolated(function()
    try_all(made, objects, 1)
    in_frame(function()
      for _, call in ipairs(made) do try_treachery(call, function() finalize(objects) end) end
    end)
    finalize(objects)
    try_all(made, objects, 1)
  end)
end

-- For the functions that no example calls, and those that work only within a task.
function misuse.blindly(fn)
  isolated(function()
    in_frame(function()
      for _ = 1, ROUNDS do
        try_blindly(fn, values.any())
        tycho.task.run(function() try(fn, table.pack(values.spoil(1))) end)
      end
    end)
  end)
end

function misuse.finish()
  if has_screen then tycho.quit() end -- whatever handlers were left behind
  local lines = {}
  for i, cause in ipairs(calls.sorted_names(problems)) do lines[i] = problems[cause] end
  if lines[1] then error("\n" .. table.concat(lines, "\n"), 0) end
end

return misuse
