-- The Lua side of the prompt: gathers lines into a chunk, runs it as a task, and prints what it gives.
local tycho = require "tycho"
local code = require "tycho.host.code"
local complete = require "tycho.host.complete"
local environment = require "tycho.host.environment"
local literal = require "tycho.internal.literal"
local native = require "tycho.host.native"
local outline_of = require "tycho.host.outline"
local sources = require "tycho.host.sources"

local prompt = {}

local NAME = "=prompt"

local COMMANDS = require "tycho.host.commands"

local last_result = { name = "_", at = 0, cell = code.new_cell() }
local own_variables = {}
---@type string?, tycho.Task?, host.Outline?
local unfinished, task, outline

local globals = setmetatable({}, {
  __index = function(_, name)
    if rawget(_G, name) == nil and COMMANDS[name] then return COMMANDS[name] end
    return environment.globals[name]
  end,
  __newindex = _G,
})

---The prompt's own locals, which hide those of the game's main file.
---@return table<string, host.Variable>
local function variables()
  for _, variable in ipairs(outline and outline.variables or {}) do
    if variable.cell and not variable.is_in_block then own_variables[variable.name] = variable end
  end
  local visible = sources.variables(sources.main)
  for name, variable in pairs(own_variables) do visible[name] = variable end
  visible._ = last_result
  return visible
end

-- A traceback that stays within the line says nothing.
local function complain(message)
  message = message:gsub("[^\n\t]+", literal.printable):gsub("\n\tprompt:%d+: in function <prompt:1>$", "")
  message = message:gsub("\nstack traceback:\n\t%[C%][^\n]*$", ""):gsub("\nstack traceback:$", "")
  io.stdout:flush()
  io.stderr:write(native.has_color() and "\27[31m" .. message .. "\27[0m" or message, "\n")
end

local function show(...)
  local results, texts = table.pack(...), {}
  if results.n == 0 or results.n == 1 and rawequal(..., task) then return end -- a tween gives its own task
  if ... ~= nil then debug.setupvalue(last_result.cell, 1, (...)) end
  for i = 1, results.n do texts[i] = tycho.inspect(results[i], { color = native.has_color() }) end
  io.stdout:write(table.concat(texts, table.concat(texts):find "\n" and "\n" or "\t"), "\n"):flush()
end

local function run(source)
  outline = outline_of(source, NAME, { globals = globals }, variables())
  show(assert(code.line(outline))())
end

local function start(source)
  task = nil
  local started = tycho.task.run(function()
    local ok, message = xpcall(run, native.traceback, source)
    if not ok then complain(message) end
  end)
  task = started
end

---The text as a chunk. Otherwise the reason why not, or nothing if more lines could complete it.
---@return string?, string?
local function as_chunk(text)
  local expression, expression_error = load("return " .. text, NAME, "t")
  if expression then return "return " .. text end
  local statement, statement_error = load(text, NAME, "t")
  if statement then return text end
  local is_cut_short = tostring(statement_error):find "<eof>$" or tostring(expression_error):find "<eof>$"
  return nil, not is_cut_short and statement_error or nil
end

-- A command alone on a line needs no brackets. With a colon it works even if the game has taken its name.
local function expand_command(line)
  local colon, name = line:match "^%s*(:?)(%a+)%s*$"
  if not COMMANDS[name] then return line end
  if colon ~= "" then return ("require('tycho.host.commands').%s()"):format(name) end
  return (variables()[name] or rawget(_G, name) ~= nil) and line or name .. "()"
end

---@param line string
---@return boolean wants_more
function prompt.feed(line)
  local text = (unfinished or "") .. (unfinished and line or expand_command((line:gsub("^\u{FEFF}", "")))) .. "\n"
  local source, message = as_chunk(text)
  unfinished = not (source or message) and text or nil
  if source then start(source) end
  if message then complain(message) end
  return unfinished ~= nil
end

---At the end of the input.
function prompt.finish()
  if unfinished then complain(select(2, load(unfinished, NAME, "t")) or "") end
end

---@return boolean
function prompt.is_waiting() return task ~= nil and not task.done end

---Drops the unfinished lines, and the line that waits.
function prompt.cancel()
  unfinished = nil
  if task then task:cancel() end
end

---@param line string up to the cursor
---@param columns integer
---@return string insertion
---@return string? choices
function prompt.complete(line, columns)
  local visible = variables()
  local function evaluate(text)
    local source = "return " .. text
    return load(source) and code.line(outline_of(source, NAME, { globals = globals }, visible))()
  end
  return complete(line, columns, evaluate, { visible, COMMANDS, _G, tycho, environment.FROM_TASK })
end

return prompt
