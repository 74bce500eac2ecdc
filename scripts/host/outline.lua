-- Reads the structure of Lua source that has compiled: its functions, its file-level statements, and
-- which variable each name means. Places are token numbers, and a range is a table with `first` and `last`.
local tokens = require "tycho.host.tokens"

---@class host.Variable
---@field name string
---@field at integer where it is declared
---@field file_level? boolean
---@field is_in_block? boolean at file level, but inside a `do`
---@field assigned? boolean whether anything sets it after its declaration
---@field hides? host.Variable
---@field cell? function a closure whose first upvalue is the running program's variable

---@class host.Outline
---@field name string the chunk's name
---@field link table what rewritten code knows as `__tycho`; its `globals` are the code's
---@field words string[]
---@field lines integer[]
---@field meanings table<integer, host.Variable|false> by the place of a name; false for a global
---@field statements table[] at file level: `kind`, a range, and for assignments `targets` and `values`
---@field variables host.Variable[] at file level
---@field functions table<integer, table> by the place of their "("
---@field constructors table<integer, table> tables made at file level, by the place of their "{"
---@field rewrites table<integer, string> text that stands in for a token when the code is compiled
---@field loops table<integer, table> see reload/loops.lua

local function set(words)
  local result = {}
  for word in words:gmatch "%S+" do
    result[word] = true
  end
  return result
end

local UNARY = set "not - # ~"
local BINARY = set "+ - * / // % ^ .. == ~= < <= > >= and or & | ~ << >>"
local CONSTANTS = set "nil true false ..."
local BLOCK_ENDS = set "end else elseif until"

local Parser = {}
Parser.__index = Parser

function Parser:peek(ahead)
  return self.words[self.at + (ahead or 0)]
end

function Parser:skip(count)
  self.at = self.at + (count or 1)
end

function Parser:accept(word)
  local found = self.words[self.at] == word
  self.at = found and self.at + 1 or self.at
  return found
end

function Parser:declare(name, at)
  local variable = { name = name, at = at, hides = self.visible[name], file_level = self.file_level }
  self.visible[name], self.scope[#self.scope + 1] = variable, variable
  if self.file_level then
    variable.is_in_block = self.depth > 0
    table.insert(self.outline.variables, variable)
  end
  return variable
end

function Parser:leave_scope(size)
  for i = #self.scope, size + 1, -1 do
    local variable = table.remove(self.scope, i)
    self.visible[variable.name] = variable.hides
  end
end

function Parser:name()
  self.outline.meanings[self.at] = self.visible[self:peek()] or self.visible._ENV or false
  self:skip()
end

function Parser:parameters(fn)
  if fn.is_method then
    self:declare("self", self.at)
  end
  repeat
    self:skip()
    if self:accept "..." then
      fn.is_vararg = true
    elseif self:peek() ~= ")" then
      self:declare(self:peek(), self.at)
      self:skip()
    end
  until self:accept ")"
end

-- A function's range runs from its "(" to its "end". `context` is where the statement that holds it begins.
function Parser:function_body(is_method)
  local outer, file_level, depth, context = self.fn, self.file_level, self.depth, self.context
  local fn = { first = self.at, is_method = is_method, context = context, children = {}, loops = {} }
  table.insert(outer.children, fn)
  self.outline.functions[fn.first] = fn
  self.fn, self.file_level, self.depth, fn.scope_size = fn, nil, 0, #self.scope
  self:parameters(fn)
  self:statements()
  fn.last = self.at
  self:skip()
  self:leave_scope(fn.scope_size)
  self.fn, self.file_level, self.depth, self.context = outer, file_level, depth, context
  return fn
end

-- Gives the field's value, with its key as Lua text: none for a position, and false when it is computed.
function Parser:field()
  local key
  if self:accept "[" then
    local range = self:expression()
    local word = self.words[range.first]
    key = range.first == range.last and not word:find "^[%a_]" and "[ " .. word .. " ]"
    self:skip(2)
  elseif self:peek(1) == "=" then
    key = "." .. self:peek()
    self:skip(2)
  end
  return self:expression(), key
end

function Parser:constructor()
  local first, fields, position, is_plain = self.at, {}, 0, true
  repeat
    self:skip()
    if self:peek() ~= "}" then
      local field, key = self:field()
      position = position + (key == nil and 1 or 0)
      field.key, fields[#fields + 1] = key or ("[%d]"):format(position), field
      is_plain = is_plain and key ~= false
    end
  until self:accept "}"
  if self.file_level and is_plain then
    self.outline.constructors[first] = { last = self.at - 1, fields = fields }
  end
end

local function is_string(word)
  return word:find "^['\"]" or word:find "^%[[=[]"
end

function Parser:suffix()
  local word = self:peek() or ""
  if word == "." or word == ":" then
    self:skip(2)
  elseif word == "(" or word == "[" then
    self:skip()
    if self:peek() ~= ")" then
      self:list(self.expression)
    end
    self:skip()
  elseif word == "{" then
    self:constructor()
  elseif is_string(word) then
    self:skip()
  else
    return false
  end
  return true
end

function Parser:chain()
  local first = self.at
  if self:accept "(" then
    self:expression()
    self:skip()
  else
    self:name()
  end
  repeat
  until not self:suffix()
  return { first = first, last = self.at - 1 }
end

function Parser:operand()
  while UNARY[self:peek()] do
    self:skip()
  end
  local word = self:peek()
  if self:accept "function" then
    self:function_body()
  elseif word == "{" then
    self:constructor()
  elseif CONSTANTS[word] or not word:find "^[%a_(]" then
    self:skip()
  else
    self:chain()
  end
end

function Parser:expression()
  local first = self.at
  self:operand()
  while BINARY[self:peek()] do
    self:skip()
    self:operand()
  end
  local fn = self.words[first] == "function" and self.outline.functions[first + 1]
  return fn and fn.last == self.at - 1 and fn or { first = first, last = self.at - 1 }
end

function Parser:list(read)
  local items = {}
  repeat
    items[#items + 1] = read(self)
  until not self:accept ","
  return items
end

-- A name being declared. `<const>` is dropped, since Lua would copy such a value into the code that uses it.
function Parser:new_name()
  local name = { first = self.at, last = self.at }
  self:skip()
  if self:accept "<" then
    if self:peek() == "const" then
      local rewrites = self.outline.rewrites
      rewrites[self.at - 1], rewrites[self.at], rewrites[self.at + 1] = "", "", ""
    else
      self.fn.has_close = true
    end
    self:skip(2)
  end
  return name
end

function Parser:declare_all(names)
  for _, name in ipairs(names) do
    self.outline.meanings[name.first] = self:declare(self.words[name.first], name.first)
  end
end

-- A block that may run any number of times, so that its locals are not the file's.
function Parser:block(names, until_condition)
  local size, file_level = #self.scope, self.file_level
  self.file_level, self.depth = nil, self.depth + 1
  self:declare_all(names or {})
  self:statements()
  if until_condition then
    self:skip()
    self:expression()
  end
  self:leave_scope(size)
  self.file_level, self.depth = file_level, self.depth - 1
end

function Parser:mark_assigned(target)
  local variable = self.outline.meanings[target.first]
  local is_own = variable and target.first == target.last and variable.at >= (self.fn.first or 0)
  self.fn.writes_outside = self.fn.writes_outside or not is_own or variable.name == "_ENV"
  if variable and target.first == target.last and variable.name == self.words[target.first] then
    variable.assigned = true
  end
end

-- Each reads what follows its keyword, and may give a kind, targets and values.
local STATEMENTS = {}

STATEMENTS["local"] = function(self)
  local is_function = self:accept "function"
  local names = self:list(self.new_name)
  local values = self:accept "=" and self:list(self.expression) or {}
  self:declare_all(names)
  return "local", names, is_function and { self:function_body() } or values
end

STATEMENTS["function"] = function(self)
  local target = { first = self.at }
  self:name()
  while self:peek() ~= "(" do
    self:skip(2)
  end
  target.last = self.at - 1
  self:mark_assigned(target)
  return "assign", { target }, { self:function_body(self:peek(-2) == ":") }
end

STATEMENTS["return"] = function(self)
  local word = self:peek()
  return "return", {}, word and word ~= ";" and not BLOCK_ENDS[word] and self:list(self.expression) or {}
end

STATEMENTS["if"] = function(self)
  repeat
    self:expression()
    self:skip()
    self:block()
  until not self:accept "elseif"
  if self:accept "else" then
    self:block()
  end
  self:skip()
end

STATEMENTS["while"] = function(self)
  local loop = { first = self.at - 1, condition = self:expression() }
  if self.depth == 0 then
    loop.locals = table.move(self.scope, self.fn.scope_size + 1, #self.scope, 1, {})
    table.insert(self.fn.loops, loop)
  end
  self:skip()
  self:block()
  loop.last = self.at
  self:skip()
end

STATEMENTS["for"] = function(self)
  local names = self:list(self.new_name)
  self:skip()
  self:list(self.expression)
  self:skip()
  self:block(names)
  self:skip()
end

STATEMENTS["repeat"] = function(self)
  self:block(nil, true)
end

STATEMENTS["do"] = function(self)
  local size = #self.scope
  self.depth = self.depth + 1
  self:statements()
  self.depth = self.depth - 1
  self:leave_scope(size)
  self:skip()
  return "nothing"
end

STATEMENTS[";"] = function()
  return "nothing"
end

STATEMENTS["break"] = function() end

STATEMENTS["goto"] = function(self)
  self:skip()
end

STATEMENTS["::"] = function(self)
  self:skip(2)
end

function Parser:call_or_assignment()
  local targets = self:list(self.chain)
  if self:accept "=" then
    for _, target in ipairs(targets) do
      self:mark_assigned(target)
    end
    return "assign", targets, self:list(self.expression)
  end
end

function Parser:statements()
  while self:peek() and not BLOCK_ENDS[self:peek()] do
    local first, read = self.at, STATEMENTS[self:peek()]
    self.context = first
    self:skip(read and 1 or 0)
    local kind, targets, values = (read or self.call_or_assignment)(self)
    if self.file_level and kind ~= "nothing" then
      local statement = { kind = kind, first = first, last = self.at - 1, targets = targets, values = values }
      table.insert(self.outline.statements, statement)
    end
  end
end

---@param source string
---@param name string
---@param link table
---@param outer? table<string, host.Variable> variables that are there already
---@return host.Outline
return function(source, name, link, outer)
  local words, lines = tokens(source)
  local outline = { name = name, link = link, words = words, lines = lines, statements = {}, variables = {} }
  outline.meanings, outline.functions, outline.constructors, outline.rewrites, outline.loops = {}, {}, {}, {}, {}
  local parser = { outline = outline, words = words, at = 1, scope = {}, file_level = true, depth = 0 }
  parser.visible = outer and setmetatable({}, { __index = outer }) or {}
  parser.fn = { children = {}, loops = {}, scope_size = 0 }
  setmetatable(parser, Parser):statements()
  return outline
end
