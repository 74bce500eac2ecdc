-- The pages of docs/reference, made from the annotations.
local index = require "tycho.manual.index"
local signature = require "tycho.manual.signature"

local reference = {}

local NOTICE = "<!-- Made from the annotations in scripts/ by ./dev docs. -->\n"
local root = index.classes[1]

---A file's page. What an internal file declares goes with whatever leads to it.
---@param class tycho.manual.Class
---@param file string
---@return string
local function page_name(class, file)
  local from = index.reached_from[class]
  return file:match "^%a+/([%w_]+)%.lua$" or page_name(from, from.file)
end

---@param class tycho.manual.Class
local function link(class)
  local name = signature.class(class)
  return ("[%s](%s.md#%s)"):format(name, page_name(class, class.file), name:lower():gsub("[^%w_]", ""))
end

local function cell(text) return (text:gsub("|", "\\|")) end

---@param lines string[]
local function fenced(lines) return lines[1] and "```text\n" .. table.concat(lines, "\n") .. "\n```" end

---Links to the classes that some signatures mention, other than their own and the math types.
---@param lines string[]
---@param own tycho.manual.Class
local function see_also(lines, own)
  local links, seen = {}, { [own] = true }
  for name in table.concat(lines, " "):gmatch "%f[%w_]%u%l%w*" do
    local class = index.class(name) or own
    links[#links + 1], seen[class] = not seen[class] and link(class) or nil, true
  end
  return links[1] and "See " .. table.concat(links, ", ") .. "."
end

---@param page string[] its paragraphs
local function add(page, ...)
  for i = 1, select("#", ...) do
    local paragraph = select(i, ...)
    if paragraph and paragraph ~= "" then page[#page + 1] = paragraph end
  end
end

---@param page string[]
---@param block tycho.manual.Block
local function add_examples(page, block)
  for _, example in ipairs(block.examples) do add(page, "```lua\n" .. example.code .. "```") end
end

---@param page string[]
---@param class tycho.manual.Class
local function add_class(page, class)
  local parents, rows, types = {}, {}, {}
  for _, name in ipairs(class.parents) do
    local parent = index.class(name)
    parents[#parents + 1] = parent and link(parent)
  end
  for _, field in ipairs(class.fields) do
    if not index.module_of(field) then
      types[#types + 1] = signature.type(field.type)
      local name = field.name .. (field.optional and "?" or "")
      rows[#rows + 1] = ("| `%s` | `%s` | %s |"):format(name, cell(types[#types]), cell(field.text))
    end
  end
  add(page, "## " .. signature.class(class), class.block.text, fenced(signature.uses(class)),
    parents[1] and "It has all of " .. table.concat(parents, " and ") .. ".",
    rows[1] and "| Field | Type | |\n|---|---|---|\n" .. table.concat(rows, "\n"), see_also(types, class))
  add_examples(page, class.block)
end

---@param page string[]
---@param fn tycho.manual.Function
---@param level string
local function add_function(page, fn, level)
  local calls, notes = signature.calls(signature.name(fn), fn.block, fn.class), {}
  for i, note in ipairs(signature.notes(fn.block)) do notes[i] = ("- `%s`: %s"):format(note.name, note.text) end
  add(page, level .. " " .. signature.name(fn), fenced(calls), fn.block.text, table.concat(notes, "\n"),
    see_also(calls, fn.class))
  add_examples(page, fn.block)
end

---Everything by page, in the order of the sources.
local function gather()
  local pages = {}
  local function put(name, entry)
    pages[name] = pages[name] or {}
    table.insert(pages[name], entry)
  end
  for _, class in ipairs(index.classes) do
    local home = page_name(class, class.file)
    put(home, { class = class, file = class.file, line = class.block.line, title = signature.class(class) })
    for _, fn in ipairs(class.functions) do
      local entry = { fn = fn, file = fn.file, line = fn.block.line, title = class == root and signature.name(fn) }
      put(class == root and page_name(class, fn.file) or home, entry)
    end
  end
  return pages
end

---A function follows its class, wherever it is written.
local function sort_key(entry)
  local class = entry.fn and entry.fn.class ~= root and entry.fn.class
  local file, line = class and class.file or entry.file, class and class.block.line or entry.line
  local depth = select(2, file:gsub("/", ""))
  return ("%d %s %06d %s %06d %s"):format(depth, file, line, class and entry.file or "", entry.line, entry.title or "")
end

---The text of each page, by its file's name.
---@return table<string, string>
function reference.pages()
  local texts, rows = {}, {}
  for name, entries in pairs(gather()) do
    table.sort(entries, function(a, b) return sort_key(a) < sort_key(b) end)
    local page, titles = { NOTICE .. "# Reference: " .. name }, {}
    for _, entry in ipairs(entries) do
      if entry.class then add_class(page, entry.class) end
      if entry.fn then add_function(page, entry.fn, entry.title and "##" or "###") end
      if entry.title and (entry.fn or entry.class.functions[1]) then titles[#titles + 1] = "`" .. entry.title .. "`" end
    end
    texts[name .. ".md"] = table.concat(page, "\n\n") .. "\n"
    rows[#rows + 1] = ("| [%s](%s.md) | %s |\n"):format(name, name, table.concat(titles, ", "))
  end
  table.sort(rows)
  texts["README.md"] = NOTICE .. "# Reference\n\nEvery public name. `-->` in an example gives the value of its line. "
    .. "At the prompt, `help` shows the same.\n\n| Page | Has |\n|---|---|\n" .. table.concat(rows)
  return texts
end

return reference
