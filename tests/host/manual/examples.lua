-- The examples in the annotations and the manual, and how their stated values are checked. Runs in the program.
local annotations = require "tycho.manual.annotations"
local sources = require "tycho.manual.sources"

local examples = {}

local function add_annotated(list)
  for name, text in pairs(sources) do
    for _, block in ipairs(annotations.blocks(text)) do
      for _, example in ipairs(block.examples) do
        list[#list + 1] = { file = "scripts/" .. name, line = example.line, code = example.code }
      end
    end
  end
end

local function add_blocks(list, path)
  local number, example = 0, nil
  for line in io.lines(path) do
    number = number + 1
    if line:find "^%s*```" then
      example = line:find "```lua%s*$" and { file = path, line = number + 1, code = "" } or nil
      list[#list + 1] = example
    elseif example and example.code == "" and line:find "^%-%- mods/" then
      example, list[#list] = nil, nil -- a mod's file, which the mods' own tests run
    elseif example then
      example.code = example.code .. line .. "\n"
    end
  end
end

-- Those of the annotations and of these Markdown files, in order. Each has an `id`, "file:line".
function examples.list(pages)
  local list = {}
  add_annotated(list)
  for _, path in ipairs(pages) do add_blocks(list, path) end
  for _, example in ipairs(list) do example.id = example.file .. ":" .. example.line end
  table.sort(list, function(a, b) return a.file < b.file or a.file == b.file and a.line < b.line end)
  return list
end

-- A text's numbers, and what is left of it without them and its layout.
local function split(text)
  local numbers = {}
  local rest = text:gsub("~0", "0"):gsub("%-?%f[%w_]%d[%d.]*e?[-+]?%d*", function(number)
    numbers[#numbers + 1] = tonumber(number) and number
    return tonumber(number) and "#"
  end)
  return rest:gsub("%s", ""):gsub(",}", "}"), numbers
end

-- A number that is stated to three decimals or more may be rounded there.
local function agree(stated, printed)
  local shape, numbers = split(stated)
  local printed_shape, printed_numbers = split(printed)
  for i, number in ipairs(shape == printed_shape and numbers or {}) do
    local decimals = #(number:match "%.(%d+)$" or "")
    local tolerance = math.max(decimals >= 3 and 0.51 * 10 ^ -decimals or 0, 1e-9 * math.abs(tonumber(number)))
    if math.abs(number - printed_numbers[i]) > tolerance then return false end
  end
  return shape == printed_shape
end

-- Values may be stated as the prompt prints them, or as `print` does. The last of several may be left out.
local function expect(stated, ...)
  local inspected, printed = {}, {}
  for i = 1, select("#", ...) do
    inspected[i], printed[i] = tycho.inspect((select(i, ...))), tostring((select(i, ...)))
    if agree(stated, table.concat(inspected, ", ")) or agree(stated, table.concat(printed, ", ")) then return end
  end
  error(("it says %s, and gives %s"):format(stated, table.concat(inspected, ", ")), 2)
end

local function as_check(code, stated)
  local statement, names = code:match "^(%s*local%s+([%w_,%s]+)=.*)"
  local values = names or code:match "^%s*print%s*%((.*)%)%s*$" or code
  return ("%s; expect(%q, %s);"):format(statement or "", stated:match "^(.-)%s*$", values)
end

-- The example as a function, which raises at the example's own file and line.
function examples.compile(example)
  local code = example.code:gsub("([^\n]-)%-%-> *([^\n]*)", as_check)
  local chunk = assert(load("local expect = ...;" .. ("\n"):rep(example.line - 1) .. code, "=" .. example.file))
  return function() chunk(expect) end
end

return examples
