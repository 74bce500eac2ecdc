-- Compiles parts of an outlined file so that they share the variables of the running program.
local code = {}

-- The closures that hold variables, which are no part of anybody's program.
code.cells = setmetatable({}, { __mode = "k" })

---A cell for a variable that no running code has yet.
function code.new_cell()
  return load "local value; return function() return value end"()
end

---The tokens alone, for comparing code whatever its layout and comments.
---@param outline host.Outline
function code.plain(outline, range)
  return table.concat(outline.words, " ", range.first, range.last)
end

---The text to compile, with each token on its own line counted from the first.
---@param outline host.Outline
function code.text(outline, range)
  local words, lines, rewrites = outline.words, outline.lines, outline.rewrites
  local parts, line = {}, lines[range.first]
  for i = range.first, range.last do
    local word = rewrites[i] or words[i]
    if lines[i] > line then -- less the lines that a long string has just taken
      local within = select(2, words[i - 1]:gsub("\n", "\n"))
      word, line = ("\n"):rep(lines[i] - line - within) .. word, lines[i]
    end
    parts[i - range.first + 1] = word
  end
  return table.concat(parts, " ")
end

---The variables that a range uses and does not declare, by name and as a list.
---@param outline host.Outline
function code.outer_variables(outline, range)
  local by_name, list, meanings, loops = {}, {}, outline.meanings, outline.loops
  local function note(variable)
    if not by_name[variable.name] and (variable.at < range.first or range.is_target or variable.cell) then
      by_name[variable.name], list[#list + 1] = variable, variable
    end
  end
  for i = range.first, range.last do
    if meanings[i] then note(meanings[i]) end
    if loops[i] then
      for _, variable in ipairs(loops[i].carried) do
        note(variable)
      end
    end
  end
  return by_name, list
end

function code.names(variables)
  local names = {}
  for i, variable in ipairs(variables) do
    names[i] = variable.name
  end
  return table.concat(names, ", ")
end

---@class host.Piece
---@field source string a chunk that makes a new closure at each call
---@field line integer where it begins
---@field name string
---@field variables table<string, host.Variable>
---@field link table
---@field maker? function

---A function made of `before`, the range's text and `after`.
---@param outline host.Outline
---@return host.Piece
function code.piece(outline, range, before, after)
  local variables, list = code.outer_variables(outline, range)
  local names, text = (list[1] and ", " or "") .. code.names(list), code.text(outline, range)
  local source = ("local __tycho%s = ...; return %s %s %s"):format(names, before, text, after)
  local line = outline.lines[range.first] or 1
  return { source = source, line = line, name = outline.name, link = outline.link, variables = variables }
end

---@param outline host.Outline
function code.function_piece(outline, fn)
  if fn.is_method then outline.rewrites[fn.first] = outline.words[fn.first + 1] == ")" and "(self" or "(self," end
  local piece = code.piece(outline, fn, "function", "")
  outline.rewrites[fn.first] = nil
  return piece
end

---The number of a closure's upvalue.
function code.upvalue(closure, name)
  for i = 1, debug.getinfo(closure, "u").nups do
    if debug.getupvalue(closure, i) == name then
      return i
    end
  end
end

---A closure of the piece whose variables are its own.
---@param piece host.Piece
function code.unlinked(piece)
  if not piece.maker then
    piece.maker = assert(load(("\n"):rep(piece.line - 1) .. piece.source, piece.name, "t", piece.link.globals))
  end
  return piece.maker(piece.link)
end

---A closure of the piece that shares the file's variables, and any others with `donor`. Gives nil and a
---variable's name when the donor lacks it.
---@param piece host.Piece
---@param donor? function
function code.close(piece, donor)
  local closure = code.unlinked(piece)
  for i = 1, debug.getinfo(closure, "u").nups do
    local name = debug.getupvalue(closure, i)
    local variable = piece.variables[name]
    if variable and variable.cell then
      debug.upvaluejoin(closure, i, variable.cell, 1)
    elseif variable then
      local index = donor and code.upvalue(donor, name)
      if not (donor and index) then
        return nil, name
      end
      debug.upvaluejoin(closure, i, donor, index)
    end
  end
  return closure
end

-- Has each file-level `local` statement hand its variables over as it runs.
---@param outline host.Outline
local function with_captures(outline)
  local rewrites = setmetatable({}, { __index = outline.rewrites })
  for _, statement in ipairs(outline.statements) do
    if statement.kind == "local" then
      local parts = { rewrites[statement.last] or outline.words[statement.last] }
      for _, target in ipairs(statement.targets) do
        parts[#parts + 1] = ("__tycho.capture(%d, function() return %s end)"):format(
          target.first, outline.words[target.first])
      end
      rewrites[statement.last] = table.concat(parts, "; ") .. ";"
    end
  end
  function outline.link.capture(at, cell) outline.meanings[at].cell, code.cells[cell] = cell, true end
  return setmetatable({ rewrites = rewrites }, { __index = outline })
end

---A whole file, which gives each file-level variable its `cell` as it runs. Nil past one of Lua's limits.
---@param outline host.Outline
---@return function?
function code.file(outline)
  local body = code.text(with_captures(outline), { first = 1, last = #outline.words })
  local source = "local __tycho = _ENV; _ENV = __tycho.globals; " .. ("\n"):rep((outline.lines[1] or 1) - 1) .. body
  return (load(source, outline.name, "t", outline.link))
end

---The same for a line at the prompt, which also sees the variables that it was outlined with.
---@param outline host.Outline
---@return function?
function code.line(outline)
  return (code.close(code.piece(with_captures(outline), { first = 1, last = #outline.words }, "function(...)", "end")))
end

return code
