local tycho = require "tycho"
local menu_item = require "tycho.internal.menu_item"
local view = require "tycho.internal.menu_view"
local check, input, speech = tycho.check, tycho.input, tycho.speech

---Menus for the keyboard, mouse and gamepad that are both drawn and spoken.
---@class tycho.menu
local menu = {}

---A line of a menu. `{ "Play", play }` is short for its `label` and `action`.
---@class tycho.MenuItem
---@field label string What is shown and spoken.
---@field action? fun(value: any) Called when it is chosen, or with the new value when that changes.
---@field value? any A boolean makes a switch, and a number a slider.
---@field choices? any[] The values to go through.
---@field min? number Of a slider; 0 by default.
---@field max? number Of a slider; 10 by default.
---@field step? number Of a slider; 1 by default.
---@field disabled? boolean It is announced, but does nothing.

---A menu. It is a scene, so `tycho.scene.push` and `switch` take it; or call its `update` and `draw` yourself.
---@class tycho.Menu
---@field title? string Shown above it, and spoken when it opens.
---@field items tycho.MenuItem[] Its lines, which may be changed.
---@field index integer The selected line.
---@field cancel? fun() Called for Escape. Without it, Escape does nothing.
---@field overlay boolean Whether the scene below shows through; true at first.
---@field pauses? boolean Whether the world and the waiting tasks stand still under it; true from `open`.
---@field private pointer vec2
---@field private owner tycho.Owner
---@field private opened? integer
---@field private armed table<string, boolean>
local Menu = { __name = "menu" }
---@private
Menu.__index = Menu

local root = tycho.owner()
local BEEPS = {
  move = tycho.audio.synth { frequency = 660, length = 0.04, volume = 0.12 },
  choose = tycho.audio.synth { frequency = 660, sweep_to = 1320, length = 0.09, volume = 0.15 },
  refuse = tycho.audio.synth { wave = "triangle", frequency = 160, length = 0.09, volume = 0.2 },
}

---The beep outlasts a menu that closes.
---@param name string
local function beep(name) root:run(tycho.audio.play, BEEPS[name]) end

---@param test fun(key: string): boolean
---@param ... string
---@return boolean
local function any_key(test, ...)
  for _, key in ipairs { ... } do
    if test(key) then return true end
  end
  return false
end

---Makes a menu from a list of items, with an optional `title` and `cancel`.
---```lua
---local main = tycho.menu.new {
---  title = "Rockfall",
---  { "Play", function() print("go") end },
---  { "Level", choices = { "easy", "hard" } },
---}
---main.items[2].value --> "easy"
---```
---@param description table
---@return tycho.Menu
function menu.new(description)
  local items, options = {}, {}
  for i, item in ipairs(check.type("menu.new", 1, description, "table")) do items[i] = menu_item.read(item, i) end
  for key, value in pairs(description) do options[key] = not items[key] and value or nil end
  check.options("menu.new", options, { "title", "cancel" })
  if not items[1] then check.fail("menu.new: a menu needs at least one item") end
  return setmetatable({
    title = check.type("menu.new", "title", options.title, "string or nil"),
    cancel = check.type("menu.new", "cancel", options.cancel, "function or nil"),
    items = items, index = 1, overlay = true, owner = tycho.owner(),
  }, Menu)
end

---Makes a menu and pushes it as a scene, which pauses the one below, `tycho.world` and the tasks that are waiting.
---Escape closes it, unless it has a `cancel`.
---```lua
---local pause = tycho.menu.open { title = "Paused", { "Resume", tycho.scene.pop }, { "Quit", tycho.quit } }
---tycho.scene.current() == pause --> true
---```
---@param description table
---@return tycho.Menu
function menu.open(description)
  local new = menu.new(description)
  new.cancel, new.pauses = new.cancel or tycho.scene.pop, true
  tycho.scene.push(new)
  return new
end

---What is spoken for the selected line.
---```lua
---tycho.menu.new { { "Music", value = true }, { "Back" } }:describe() --> "Music: on, 1 of 2"
---```
---@return string
function Menu:describe()
  local item = self.items[self.index]
  local value = menu_item.value_text(item)
  return ("%s%s%s, %d of %d"):format(item.label, value and ": " .. value or "", item.disabled and ", unavailable" or "",
    self.index, #self.items)
end

---Speaks the title and the selected line, after whatever is being said. The first `update` does so by itself.
---```lua
---tycho.menu.new { title = "Options", { "Back" } }:enter()
---```
function Menu:enter()
  self.opened, self.armed, self.pointer = tycho.time.tick, {}, input.mouse()
  local title = self.title and self.title .. (self.title:find "[.!?:]$" and " " or ". ") or ""
  speech.say(title .. self:describe())
end

---The same, when a scene above it has left.
---```lua
---tycho.menu.new { title = "Options", { "Back" } }:resume()
---```
function Menu:resume() self:enter() end

---Selects a line and speaks it. Past either end, the count goes round.
---```lua
---local list = tycho.menu.new { { "One" }, { "Two" } }
---list:select(0)
---list.index --> 2
---```
---@param index integer
function Menu:select(index)
  if math.type(index) ~= "integer" then check.refuse("menu:select", 1, index, "integer") end
  self.index = (index - 1) % #self.items + 1
  beep("move")
  speech.say(self:describe(), { interrupt = true })
end

---Does what Enter does: calls the selected line's action, or steps its value on (back, with a direction of -1).
---```lua
---local options = tycho.menu.new { { "Volume", value = 5 } }
---options:choose(-1)
---options.items[1].value --> 4
---```
---@param direction? integer
function Menu:choose(direction)
  local item = self.items[self.index]
  if item.disabled then return beep("refuse") end
  if item.value == nil then return self:leave_by(item.action) end
  local old = item.value
  item.value = menu_item.stepped(item, direction == -1 and -1 or 1)
  beep(item.value == old and "refuse" or "move")
  speech.say(menu_item.value_text(item) or "", { interrupt = true })
  if item.action and item.value ~= old then self.owner:run(item.action, item.value) end
end

---What an action makes belongs to whoever made the menu, and so outlives the menu's scene.
---@private
---@param action? function
function Menu:leave_by(action)
  beep("choose")
  speech.say("", { interrupt = true })
  if action then self.owner:run(action) end
end

---@private
---@param letters string
function Menu:jump_to(letters)
  for step = 1, #self.items do
    local index = (self.index + step - 1) % #self.items + 1
    if self.items[index].label:lower():sub(1, #letters) == letters:lower() then return self:select(index) end
  end
end

---1, -1 or 0. A key that has been held since before the menu opened does not repeat in it.
---@private
---@param negative string
---@param positive string
---@return integer
function Menu:arrows(negative, positive)
  local function counts(key)
    self.armed[key] = self.armed[key] or input.pressed(key)
    return self.armed[key] and input.repeating(key)
  end
  if any_key(counts, negative, "pad_" .. negative) then return -1 end
  return any_key(counts, positive, "pad_" .. positive) and 1 or 0
end

---Pointing selects, unless that would scroll the lines from under the pointer. Only the built-in look has known places.
---@private
function Menu:read_mouse()
  local pointer, clicked = input.mouse(), input.pressed("mouse1")
  if self.draw ~= Menu.draw or pointer == self.pointer and not clicked then return end
  local has_appeared = self.pointer == tycho.vec2.ZERO -- the window has opened under it, which is no move
  self.pointer = pointer
  if has_appeared and not clicked then return end
  local index, direction, scrolls = view.line_at(self, pointer)
  if not index then return end
  if index ~= self.index and (clicked or not scrolls) then self:select(index) end
  if clicked then self:choose(direction) end
end

---Reads the keys (arrows, Home, End, Enter, Space, Escape and first letters), the mouse, and the pad's arrows, A and B.
---```lua
---local list = tycho.menu.new { { "One" }, { "Two" } }
---function tycho.update() list:update() end
---```
function Menu:update()
  self.index = math.min(self.index, #self.items)
  if not self.opened then self:enter() end
  if self.opened == tycho.time.tick then return end -- the key that opened it is not for it
  local down, right = self:arrows("up", "down"), self:arrows("left", "right")
  if down ~= 0 then
    self:select(self.index + down)
  elseif any_key(input.pressed, "home", "end") then
    self:select(input.pressed("home") and 1 or #self.items)
  elseif right ~= 0 and self.items[self.index].value ~= nil then
    self:choose(right)
  elseif any_key(input.pressed, "return", "kpenter", "space", "pad_a") then
    self:choose()
  elseif self.cancel and any_key(input.pressed, "escape", "pad_b") then
    self:leave_by(self.cancel)
  elseif input.text() ~= "" then
    self:jump_to(input.text())
  elseif input.wheel() ~= 0 then
    self:select(self.index + (input.wheel() > 0 and -1 or 1))
  else
    self:read_mouse()
  end
end

---Draws it in the middle of the screen. Replace this method to give a menu a look of your own.
---```lua
---local list = tycho.menu.new { { "One" }, { "Two" } }
---function tycho.draw() list:draw() end
---```
function Menu:draw() view.draw(self) end

return menu
