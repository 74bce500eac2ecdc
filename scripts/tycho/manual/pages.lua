-- The text that help prints.
local index = require "tycho.manual.index"
local signature = require "tycho.manual.signature"

local pages = {}

local WIDTH = 80
local MOST_HITS = 40

---@class tycho.manual.Page
---@field [integer] string its lines
local Page = {}
Page.__index = Page

---@return tycho.manual.Page
local function new_page(lines) return setmetatable(lines or {}, Page) end

---@param text string
---@param lead? string what the first line starts with; the others are indented as far
function Page:prose(text, lead)
  local line, words = lead or "", 0
  local indent = (" "):rep(#line)
  for word in text:gsub("`", ""):gmatch "%S+" do
    if words > 0 and #line + #word >= WIDTH then self[#self + 1], line, words = line, indent, 0 end
    line, words = line .. (words > 0 and " " or "") .. word, words + 1
  end
  self[#self + 1] = line:find "%S" and line:match "^(.-)%s*$" or nil
end

---@param heading? string
---@param rows {name: string, text: string}[]
function Page:table(heading, rows)
  if not rows[1] then return end
  self[#self + 1] = ""
  self[#self + 1] = heading
  local width = 0
  for _, row in ipairs(rows) do width = #row.name <= 28 and math.max(width, #row.name) or width end
  for _, row in ipairs(rows) do
    local fits = #row.name <= width
    if not fits then self[#self + 1] = "  " .. row.name end
    self:prose(row.text, ("  %-" .. width + 2 .. "s"):format(fits and row.name or ""))
  end
end

---@param block tycho.manual.Block
function Page:examples(block)
  for _, example in ipairs(block.examples) do
    self[#self + 1] = "\nExample:\n  " .. example.code:gsub("\n$", ""):gsub("\n", "\n  ")
  end
end

---@param field tycho.manual.Slot
local function field_row(field)
  return { name = field.name .. ": " .. signature.type(field.type), text = field.text }
end

---@param class tycho.manual.Class
local function field_rows(class)
  local rows = {}
  for _, field in ipairs(index.members(class, "fields")) do
    rows[#rows + 1] = not index.module_of(field) and field_row(field) or nil
  end
  return rows
end

---A function's page, with the keys of the tables of options that it takes.
---@param name string
---@param block tycho.manual.Block
---@param class? tycho.manual.Class
---@return tycho.manual.Page
function pages.call(name, block, class)
  local page = new_page(signature.calls(name, block, class))
  page:prose(block.text, "  ")
  page:table(nil, signature.notes(block))
  for _, parameter in ipairs((signature.slots(block))) do
    local options = parameter.type:find "^tycho%.[%w_]+%??$" and index.class((parameter.type:gsub("%?", "")))
    if options and not index.members(options, "functions")[1] then
      page:table(("Keys of %s:"):format(parameter.name), field_rows(options))
    end
  end
  page:examples(block)
  return page
end

---@param class tycho.manual.Class
local function class_page(class)
  local page, modules, functions = new_page(signature.uses(class)), {}, {}
  page[1] = page[1] or signature.class(class)
  page:prose(class.block.text, "  ")
  for _, field in ipairs(class.fields) do
    local module = index.module_of(field)
    modules[#modules + 1] = module and { name = field.name, text = signature.first_sentence(module.block.text) }
  end
  for i, fn in ipairs(index.members(class, "functions")) do
    functions[i] = { name = (fn.is_method and ":" or ".") .. fn.name, text = signature.first_sentence(fn.block.text) }
  end
  page:table("Types and modules:", modules)
  page:table("Fields:", field_rows(class))
  page:table("Functions:", functions)
  page:examples(class.block)
  return page
end

---@param topic tycho.manual.Topic
local function title(topic)
  if topic.fn then return signature.name(topic.fn, topic.class) end
  return signature.class(topic.class) .. "." .. topic.field.name
end

---@param topic tycho.manual.Topic
---@return tycho.manual.Page
function pages.topic(topic)
  if topic.fn then return pages.call(title(topic), topic.fn.block, topic.class) end
  if not topic.field then return class_page(topic.class) end
  local page = new_page { title(topic) .. ": " .. signature.type(topic.field.type) }
  page:prose(topic.field.text, "  ")
  return page
end

---@param word string
---@param topics tycho.manual.Topic[]
---@return tycho.manual.Page
function pages.matches(word, topics)
  local rows, page = {}, new_page { ("%d matches for %s:"):format(#topics, word) }
  for i, topic in ipairs { table.unpack(topics, 1, math.min(#topics, MOST_HITS)) } do
    local text = topic.fn and topic.fn.block.text or topic.field.text
    rows[i] = { name = title(topic), text = signature.first_sentence(text) }
  end
  page:table(nil, rows)
  if #topics > MOST_HITS then page:prose(("... and %d more"):format(#topics - MOST_HITS), "  ") end
  return page
end

return pages
