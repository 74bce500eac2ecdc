local tycho = require "tycho"
local check, vec3 = tycho.check, tycho.vec3

---Levels drawn as text.
---@class tycho.level
local level = {}

---@class tycho.LevelOptions
---@field tile? number metres a character; 1 by default
---@field plane? "xy"|"xz" a map seen from above, the default, or from the side
---@field origin? vec2|vec3 where the map's bottom left corner lies
---@field height? number how far walls reach across the plane, half to each side; 3 tiles by default
---@field floor? boolean in "xy": adds a floor at the plane, and stands the walls on it
---@field merge? boolean false makes a body of each `#`, for walls that can be broken
---@field tag? string of the walls; "wall" by default
---@field layer? integer of the walls

---A level that has been built. `level.S` is short for `level.marks.S`, and is empty if the map has no S.
---@class tycho.Level
---@field marks table<string, vec3[]> for each letter or other sign, the centres of its tiles in reading order
---@field walls tycho.Body[]
---@field floor tycho.Body?
---@field columns integer
---@field rows integer
---@field tile number
---@field center vec3
---@field package signs string[][] by row and column
---@field package corner vec3 the top left
---@field package down vec3 from one row to the next
---@field [string] vec3[]
local Level = {}

local function level_field(self, key)
  if type(key) == "string" and utf8.len(key) == 1 then return self.marks[key] or {} end
  return Level[key]
end

---The centre of a tile. Columns count from 1 at the left, and rows from 1 at the top.
---```lua
---tycho.level.build(tycho.physics.world(), "S.\n.."):at(1, 1) --> vec3(0.5, 1.5, 0)
---```
---@param column number
---@param row number
---@return vec3
function Level:at(column, row)
  local across, down = check.number("level:at", 1, column) - 0.5, check.number("level:at", 2, row) - 0.5
  return self.corner + vec3.X * (across * self.tile) + self.down * (down * self.tile)
end

---The column and row of the tile that a point is in.
---```lua
---tycho.level.build(tycho.physics.world(), "S.\n.."):cell(vec2(1.2, 0.3)) --> 2, 2
---```
---@param point vec2|vec3
---@return integer column
---@return integer row
function Level:cell(point)
  local from_corner = (check.point("level:cell", 1, point) - self.corner) / self.tile
  return math.floor(from_corner.x) + 1, math.floor(from_corner:dot(self.down)) + 1
end

local EMPTY = { ["."] = true, [" "] = true, ["\u{A0}"] = true }

---The map's character at a point: "." for any empty tile, and nil outside the map.
---```lua
---local room = tycho.level.build(tycho.physics.world(), "S #")
---room:sign(room.S[1]), room:sign(room:at(2, 1)), room:sign(vec2(9, 0)) --> "S", ".", nil
---```
---@param point vec2|vec3
---@return string?
function Level:sign(point)
  local column, row = self:cell(check.point("level:sign", 1, point))
  if not self.signs[row] or column < 1 or column > self.columns then return nil end
  local sign = self.signs[row][column]
  return sign and not EMPTY[sign] and sign or "."
end

---The lines of the map with their numbers, without the blank ones round it or the indent that they share.
---@param text string
---@return string[] lines
---@return integer first_number
local function trimmed_lines(text)
  local lines, first, last, indent = {}, nil, 0, nil
  for line in (text:gsub("^\u{FEFF}", ""):gsub("\r\n?", "\n") .. "\n"):gmatch "([^\n]*)\n" do
    lines[#lines + 1] = line:match "^.*[^ \t]" or ""
    if lines[#lines] ~= "" then
      first, last = first or #lines, #lines
      indent = indent or line:match "^[ \t]*"
      while line:sub(1, #indent) ~= indent do indent = indent:sub(1, -2) end
    end
  end
  if not first then check.fail "level.build: the map is empty" end
  local kept = {}
  for number = first, last do kept[#kept + 1] = lines[number]:sub(#indent + 1) end
  return kept, first or 1
end

---@param text string
---@return string[][] rows of characters
---@return integer columns
local function read_tiles(text)
  local lines, first = trimmed_lines(text)
  local rows, columns = {}, 0
  for i, line in ipairs(lines) do
    local fault = (not utf8.len(line) or line:find "\0") and "is not UTF-8 text"
      or line:find "\t" and "has a tab, which is no fixed number of tiles; use spaces or dots"
      or line:find "%c" and "has a control character"
    if fault then check.fail(("level.build: line %d of the map %s"):format(first + i - 1, fault)) end
    rows[i] = {}
    for character in line:gmatch(utf8.charpattern) do table.insert(rows[i], character) end
    columns = math.max(columns, #rows[i])
  end
  return rows, columns
end

---@param row string[]?
local function is_wall(row, from, to)
  for column = from, to do
    if not row or row[column] ~= "#" then return false end
  end
  return true
end

---Clears the block of wall that starts at a tile, as wide and then as deep as it goes, and returns its last tile.
---@param rows string[][]
---@return integer column
---@return integer row
local function take_block(rows, column, row)
  local right, bottom = column, row
  while rows[row][right + 1] == "#" do right = right + 1 end
  while is_wall(rows[bottom + 1], column, right) do bottom = bottom + 1 end
  for r = row, bottom do
    for c = column, right do rows[r][c] = "." end
  end
  return right, bottom
end

local OPTIONS = { "tile", "plane", "origin", "height", "floor", "merge", "tag", "layer" }

---@param options tycho.LevelOptions
---@return tycho.Level
local function new_level(options, columns, rows)
  local tile, plane = check.number("level.build", "tile", options.tile or 1, 0.001), options.plane or "xy"
  if plane ~= "xy" and plane ~= "xz" then check.refuse("level.build", "plane", plane, '"xy" or "xz"') end
  if options.floor and plane ~= "xy" then check.fail 'level.build: only a map in the plane "xy" can have a floor' end
  local up = plane == "xy" and vec3.Y or vec3.Z
  local corner = check.point("level.build", "origin", options.origin or vec3.ZERO) + up * (rows * tile)
  local built = { marks = {}, walls = {}, columns = columns, rows = rows, tile = tile, corner = corner, down = -up }
  setmetatable(built, { __name = "level", __index = level_field })
  built.center = Level.at(built, (columns + 1) / 2, (rows + 1) / 2)
  return built
end

---Adds the walls of a map to a world. `#` is a wall, a dot or a space is empty, and any other character marks a
---place. The first row is north, or the top.
---```lua
---local room = tycho.level.build(tycho.world, [[
---  #####
---  #S.c#
---  #####
---]], { tile = 2 })
---room.S[1] --> vec3(3, 3, 0)
---```
---@param world tycho.World
---@param text string
---@param options tycho.LevelOptions?
---@return tycho.Level
function level.build(world, text, options)
  check.type("level.build", 1, world, "world")
  options = check.options("level.build", options, OPTIONS)
  local rows, columns = read_tiles(check.type("level.build", 2, text, "string"))
  local built = new_level(options, columns, #rows)
  built.signs = {}
  for row, tiles in ipairs(rows) do built.signs[row] = table.move(tiles, 1, #tiles, 1, {}) end
  local across = vec3.ONE - vec3.X + built.down
  local height = check.number("level.build", "height", options.height or (3 * built.tile), 0.001)

  local function add_block(first, last, thickness, shift, tag)
    local size = (last - first):abs() + (vec3.ONE - across) * built.tile + across * thickness
    local position = (first + last) / 2 + across * shift
    return world:add { kind = "fixed", box = size, position = position, tag = tag, layer = options.layer }
  end

  if options.floor then
    built.floor = add_block(built:at(1, 1), built:at(columns, #rows), built.tile, -built.tile / 2, "floor")
  end
  for row, tiles in ipairs(rows) do
    for column = 1, #tiles do
      local sign = tiles[column]
      if sign == "#" then
        local last = options.merge == false and built:at(column, row) or built:at(take_block(rows, column, row))
        local shift = options.floor and height / 2 or 0
        table.insert(built.walls, add_block(built:at(column, row), last, height, shift, options.tag or "wall"))
      elseif not EMPTY[sign] then
        built.marks[sign] = built.marks[sign] or {}
        table.insert(built.marks[sign], built:at(column, row))
      end
    end
  end
  return built
end

return level
