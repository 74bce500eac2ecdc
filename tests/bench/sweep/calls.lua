-- Times each public function where its example calls it, with those arguments, and the fields of the objects met.
local index = require "tycho.manual.index"
local signature = require "tycho.manual.signature"
local stage = require "stage"

local LEAST_SECONDS, ROUNDS, SINGLE_ROUNDS, SLOW_NANOSECONDS = 0.0002, 3, 5, 1000
local CALLBACKS = { ["tycho.load"] = true, ["tycho.update"] = true, ["tycho.draw"] = true }
-- For those whose own examples wait for a key, or for a file that a game would have.
local EXAMPLES = {
  ["tycho.quit"] = "tycho.quit()",
  ["tycho.speech.repeat_last"] = "tycho.speech.say 'Hello' tycho.speech.repeat_last()",
  ["tycho.files.read"] = "tycho.files.read 'ship.obj'",
  ["tycho.files.read_text"] = "tycho.files.read_text 'ship.obj'",
}
local clock, create = os.clock, coroutine.create

-- Nanoseconds for one run of a statement, in which the values are called a, b, c and so on.
local function time(statement, ...)
  local source = "local n, a, b, c, d, e, f, g, h, i, j = ...; for _ = 1, n do %s end"
  local loop, repeats, rounds, best = assert(load(source:format(statement))), 1, 0, math.huge
  while rounds < ROUNDS do
    local start = clock()
    loop(repeats, ...)
    local spent = clock() - start
    if spent < LEAST_SECONDS then
      repeats = repeats * 2
    else
      rounds, best = rounds + 1, math.min(best, spent / repeats)
    end
  end
  return best * 1e9
end

local function time_repeated(callee, ...)
  return time(("a(%s)"):format(("b,c,d,e,f,g,h,i,j"):sub(1, math.max(2 * select("#", ...) - 1, 0))), callee, ...)
end

local function time_once(callee, ...)
  local start = clock()
  callee(...)
  return (clock() - start) * 1e9
end

-- Those of the call that a hook has stopped at, for a function that the hook calls.
local function arguments()
  local info, values = debug.getinfo(3, "ruS"), {}
  values.n = info.what == "C" and info.ntransfer or info.nparams
  for i = 1, values.n do values[i] = select(2, debug.getlocal(3, i)) end
  for i = 1, math.huge do
    local name, value = debug.getlocal(3, -i)
    if not name then return values end
    values.n = values.n + 1
    values[values.n] = value
  end
end

local function member(holder, name)
  local ok, value = pcall(function() return holder[name] end)
  return ok and value or nil
end

-- Plays an example up to its call of `fn`, and gives `use` that function and its arguments. Returns as pcall does.
local function intercept(fn, example, use)
  local module = fn.class.name == "tycho" and tycho or member(tycho, (fn.class.name:gsub("^tycho%.", "")))
  local known, outcome = member(module, fn.name), nil
  if known and type(known) ~= "function" then known = getmetatable(known).__call end
  local function hook()
    local callee = debug.getinfo(2, "f").func
    if outcome or known and callee ~= known then return end
    local values = arguments()
    if not known and (type(values[1]) == "string" or member(values[1], fn.name) ~= callee) then return end
    debug.sethook()
    outcome = {} -- the call may start threads, which have the hook too
    outcome = { pcall(use, callee, table.unpack(values, 1, values.n)) }
    error("intercepted")
  end
  rawset(coroutine, "create", function(body)
    local thread = create(body)
    debug.sethook(thread, hook, "c")
    return thread
  end)
  local _, failure = stage.run(function()
    local _ <close> = setmetatable({}, { __close = function() debug.sethook() end })
    debug.sethook(hook, "c")
    stage.play { file = fn.file, line = example.line, code = example.code:gsub("%w+%.glb", "ship.obj") }
  end)
  rawset(coroutine, "create", create)
  return table.unpack(outcome or { false, failure or "its example does not call it" })
end

-- A call that cannot be repeated, such as a pop, is timed alone, which is only good to a microsecond.
local function time_function(fn)
  local ok, result
  local code = EXAMPLES[signature.name(fn)]
  for _, example in ipairs(code and { { line = 1, code = code } } or fn.block.examples) do
    ok, result = intercept(fn, example, time_repeated)
    if ok then return result end
    local best = math.huge
    for _ = 1, SINGLE_ROUNDS do
      ok, result = intercept(fn, example, time_once)
      if not ok then break end
      best = math.min(best, result)
    end
    if ok then return best end
  end
  return tostring(result)
end

-- A slow call is timed again, in case it met the end of a collection or another thread's work.
local function time_fairly(fn)
  local cost = time_function(fn)
  if type(cost) == "string" or cost < SLOW_NANOSECONDS then return cost end
  collectgarbage()
  return math.min(cost, tonumber(time_function(fn)) or cost)
end

-- Reads each field, and writes back those that can be written.
local function time_fields(class, write)
  for _, fn in ipairs(index.members(class, "functions")) do
    local found = fn.is_method and fn.class == class and intercept(fn, fn.block.examples[1], function(_, object)
      for _, field in ipairs(index.members(class, "fields")) do
        local value = field.name:find "^%l[%w_]*$" and member(object, field.name) or nil
        local name = signature.class(class) .. "." .. field.name
        if value ~= nil then write(name, time("b = a." .. field.name, object)) end
        local writable, cost = pcall(time, ("a.%s = b"):format(field.name), object, value)
        if value ~= nil and writable then write(name .. " =", cost) end
      end
    end)
    if found then return end
  end
end

-- Memory costs far more at its first touch, which would be charged to whichever calls came first.
local function warm_heap()
  local blocks = {}
  for i = 1, 4000 do blocks[i] = ("x"):rep(8000) end
  return blocks[#blocks] -- which keeps the rest from going back to the system
end

return function(pattern, write)
  local _ = warm_heap()
  collectgarbage()
  for _, class in ipairs(index.classes) do
    for _, fn in ipairs(class.functions) do
      local name = signature.name(fn)
      if name:find(pattern) and not CALLBACKS[name] then write(name, time_fairly(fn)) end
    end
    if signature.class(class):find(pattern) then time_fields(class, write) end
  end
end
