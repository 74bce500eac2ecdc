-- Works out a value only if that does nothing else: it may call mathematics and string functions, no more.
local tycho = require "tycho"
local sources = require "tycho.host.sources"

local PURE = { [tonumber] = true, [tostring] = true, [type] = true, [select] = true, [table.unpack] = true }

local function allow(library)
  for _, member in pairs(library) do
    if type(member) == "function" then PURE[member] = true end
  end
  local metatable = getmetatable(library)
  if metatable then allow(metatable) end
end

for name in ("vec2 vec3 vec4 ivec2 ivec3 quat mat3 mat3x4 mat4 angle ease compass geom y_up"):gmatch "%S+" do
  allow(tycho[name])
end
for name in ("lerp inverse_lerp remap clamp smoothstep damp noise"):gmatch "%S+" do PURE[tycho[name]] = true end
allow(math)
allow(string)
allow(utf8)
PURE[math.random], PURE[math.randomseed], PURE[string.gsub] = nil, nil, nil

local IMPURE = {}

-- The calls of the expression and of helpers are judged. Metamethods in C or in Tycho's scripts only read or calculate.
---@param may_use_helpers boolean?
local function judge(expression, may_use_helpers)
  return function()
    local called, caller = debug.getinfo(2, "fSn"), debug.getinfo(3, "fS")
    local is_own_call = caller and (caller.func == expression or may_use_helpers and sources.is_helper(caller))
    if not is_own_call or PURE[called.func] or may_use_helpers and sources.is_helper(called) then return end
    if called.namewhat == "metamethod" and (called.what == "C" or called.source:find "^@%[tycho%]") then return end
    error(IMPURE)
  end
end

---@param expression function must not end in a tail call
---@param may_use_helpers boolean? the game's own functions, if they do no more than that either
---@return "ok"|"impure"|"failed" outcome
---@return any value or the error
return function(expression, may_use_helpers)
  local thread = coroutine.create(expression)
  debug.sethook(thread, judge(expression, may_use_helpers), "c")
  local ok, value = coroutine.resume(thread)
  return ok and "ok" or value == IMPURE and "impure" or "failed", value
end
