-- Tab completion. It reads fields to find its way, but calls none of the game's functions.
local tycho = require "tycho"

local MOST_SHOWN = 200
local KEYWORDS = {}
for word in ("break else elseif false function local repeat return then true until while"):gmatch "%S+" do
  KEYWORDS[word] = true
end

local function add_keys(names, container, only_functions)
  for key, value in next, type(container) == "table" and container or {} do
    local is_name = type(key) == "string" and key:find "^[%a_][%w_]*$" and not key:find "^__"
    if is_name and (not only_functions or type(value) == "function") then names[key] = true end
  end
end

local function add_members(names, value, only_functions)
  local kind = tycho.type(value)
  if kind:find "^i?vec%d$" or kind:find "^mat%d" or kind == "quat" then
    add_keys(names, tycho[kind], true)
    local components = kind == "quat" and 4 or tonumber(kind:match "vec(%d)") or 0
    for i = 1, only_functions and 0 or components do names[("xyzw"):sub(i, i)] = true end
    return
  end
  local seen = {}
  while value ~= nil and type(value) ~= "function" and not seen[value] and value == value do
    seen[value] = true
    add_keys(names, value, only_functions)
    local metatable = debug.getmetatable(value) or {}
    add_keys(names, rawget(metatable, "__members"), only_functions)
    add_keys(names, rawget(metatable, "__modules"), only_functions)
    value = rawget(metatable, "__index")
  end
end

---The expression that ends the text: names, dots and indices, after a math value written out or a string.
local function last_expression(text)
  local reversed = text:reverse()
  local _, last = reversed:find "^[%w_.]*"
  while true do
    local _, more = reversed:find("^%][%w_\"' .]+%[[%w_.]*", last + 1)
    if not more then break end
    last = more
  end
  local chain = text:sub(#text - last + 1):gsub("^.*%.%.", "")
  local head = text:sub(1, #text - #chain):match "%f[%w_](i?vec%d%([%d%s,.-]*%))$"
  return (head or "") .. chain
end

local function common_start(names)
  local first, last, length = names[1], names[#names], 0
  while length < #first and first:byte(length + 1) == last:byte(length + 1) do length = length + 1 end
  return first:sub(1, length)
end

local function in_columns(names, columns)
  local shown, width, cells = math.min(#names, MOST_SHOWN), 0, {}
  for i = 1, shown do width = math.max(width, #names[i] + 2) end
  local across = math.max(1, (columns - 1) // width)
  for i = 1, shown do
    cells[i] = names[i] .. ((i % across == 0 or i == shown) and "\n" or (" "):rep(width - #names[i]))
  end
  return table.concat(cells) .. (shown < #names and ("and %d more\n"):format(#names - shown) or "")
end

---@param line string up to the cursor
---@param columns integer
---@param evaluate fun(expression: string): any
---@param scopes table[] whose keys are the bare names
---@return string insertion
---@return string? choices when there is nothing to insert
return function(line, columns, evaluate, scopes)
  local before, word = line:match "^(.-)([%w_]*)$"
  local owner, operator = before:match "^(.*[^.:])([.:])$"
  local names, matches = {}, {}
  if owner then
    local ok, value = pcall(evaluate, last_expression(owner))
    if ok then add_members(names, value, operator == ":") end
  else
    add_keys(names, KEYWORDS)
    for _, scope in ipairs(scopes) do add_members(names, scope) end
  end
  for name in pairs(names) do
    if name:sub(1, #word) == word then matches[#matches + 1] = name end
  end
  if not matches[1] then return "" end
  table.sort(matches)
  local insertion = common_start(matches):sub(#word + 1)
  return insertion, insertion == "" and matches[2] and in_columns(matches, columns) or nil
end
