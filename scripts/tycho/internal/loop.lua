-- The tick, the game's clock and its settings. The host only decides when to call these.
local tycho = require "tycho"
local events = require "tycho.internal.events"
local check = tycho.check

local loop = {}

---@type integer?
loop.quit_status = nil

local settings = {
  title = "Tycho", width = 960, height = 540, rate = 60,
  scaling = "resize", resizable = true, fullscreen = false, vsync = true,
}
loop.settings = settings

local clock = { tick = 0, now = 0.0, dt = 1 / settings.rate, scale = 1 }
-- The time counts from the last change of rate, as a sum of dts would drift.
local since_tick, since_time = 0, 0.0

loop.time = setmetatable({}, {
  __index = setmetatable(clock, { __index = function(_, key) return check.key("time field", key, clock) end }),
  __pairs = function() return next, clock end,
  __newindex = function(_, key, value)
    check.key("time field", key, clock)
    if key ~= "scale" then check.fail(("time.%s is read-only"):format(key)) end
    clock.scale = check.number("tycho.time", key, value, 0)
  end,
})

---@param low integer
---@param high integer
local function whole_number(low, high)
  return function(value)
    local whole = type(value) == "number" and math.tointeger(value)
    return whole and whole >= low and whole <= high, ("whole number from %d to %d"):format(low, high)
  end
end

local function boolean(value) return type(value) == "boolean", "boolean" end

---Each returns whether a value will do, and what would.
---@type table<string, fun(value: any): any, string>
local SETTINGS = {
  id = function(value) -- it names the folder of the game's saves
    local valid = type(value) == "string" and #value <= 200 and value:find("^[^./\\%c][^/\\%c]*$")
    return valid, "name of up to 200 bytes, with no slash or leading dot,"
  end,
  title = function(value) return type(value) == "string", "string" end,
  width = whole_number(1, 16384),
  height = whole_number(1, 16384),
  rate = function(value) return type(value) == "number" and value >= 1 and value <= 1e4, "number from 1 to 10000" end,
  scaling = function(value) return value == "resize" or value == "fit" or value == "pixel", "resize, fit or pixel" end,
  resizable = boolean,
  fullscreen = boolean,
  vsync = boolean,
}

---@param changes table?
---@return table settings a copy
function loop.config(changes)
  changes = check.type("tycho.config", 1, changes, "table or nil") or {}
  for key, value in pairs(changes) do
    local valid, expected = check.key("tycho.config option", key, SETTINGS)(value)
    if not valid then check.refuse("tycho.config", key, value, expected) end
  end
  if changes.rate and changes.rate ~= settings.rate then
    since_tick, since_time, clock.dt = clock.tick, clock.now, 1 / changes.rate
  end
  local copy = {}
  for key in pairs(SETTINGS) do
    if changes[key] ~= nil then settings[key] = changes[key] end
    copy[key] = settings[key]
  end
  return copy
end

---@param status integer?
function loop.quit(status)
  if status == nil then status = 0 end
  local valid, expected = whole_number(0, 255)(status)
  if not valid then check.refuse("tycho.quit", 1, status, expected) end
  loop.quit_status = loop.quit_status or math.tointeger(status)
end

---The game's function of that name, if it has one.
---@param name string
local function call_game(name, ...)
  local callback = rawget(tycho, name)
  if callback then check.type("the game", "tycho." .. name, callback, "function")(...) end
end

---@param dt number
local function update(dt)
  call_game("update", dt)
  events.emit("update", dt)
end

---The stages of a tick in order, each a list of functions of dt. Modules join theirs when they load.
---@type {name: string, [integer]: fun(dt: number)}[]
loop.stages = {
  { name = "input" }, { name = "tasks" }, { name = "update", update }, { name = "physics" }, { name = "sound" },
}

---@type (fun(): boolean)[]
local busy_tests = { events.busy }

---@param name string
---@param step fun(dt: number)
---@param busy? fun(): boolean whether the program must go on for it
function loop.join(name, step, busy)
  for _, stage in ipairs(loop.stages) do
    if stage.name == name then stage[#stage + 1] = step end
  end
  busy_tests[#busy_tests + 1] = busy
end

local stepping = false
local end_of_step = setmetatable({}, { __close = function() stepping = false end })

function loop.step()
  if stepping then check.fail("tycho.step: a tick is already running") end
  stepping = true
  local _ <close> = end_of_step
  clock.tick = clock.tick + 1
  clock.now = since_time + (clock.tick - since_tick) / settings.rate
  local dt = clock.dt
  for _, stage in ipairs(loop.stages) do
    for i = 1, #stage do stage[i](dt) end
  end
end

function loop.load() call_game("load") end

---@param alpha number the part of a tick that has passed since the last one
function loop.draw(alpha)
  call_game("draw", alpha)
  events.emit("draw", alpha)
end

---@return boolean
function loop.draws() return rawget(tycho, "draw") ~= nil or events.heard("draw") end

---@return boolean
function loop.busy()
  if rawget(tycho, "update") or rawget(tycho, "draw") then return true end
  for _, busy in ipairs(busy_tests) do
    if busy() then return true end
  end
  return false
end

return loop
