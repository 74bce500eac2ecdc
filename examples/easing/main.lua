-- A gallery of easings. An easing takes the time, from 0 to 1, and says how far along a movement is by then.
-- Each card graphs one; the dot at its side moves by it. Give the name to any tween.
local gfx, input, ease, task = tycho.gfx, tycho.input, tycho.ease, tycho.task

tycho.config { id = "easing", title = "Easings", scaling = "fit" }

local FAMILIES = { "sine", "quad", "cubic", "quart", "quint", "expo", "circ", "back", "elastic", "bounce" }
local KINDS = { { "_in", "#7fd6ff" }, { "_out", "#b8f28b" }, { "_in_out", "#ff8fa3" } }
local CARD, GAP, MARGIN = vec2(86, 112), vec2(7, 6), vec2(18, 60)

---@type {name: string, fn: (fun(t: number): number), corner: vec2, color: string, curve: vec2[]}[]
local cards = {}

---Where time t and progress y lie on a card. There is room above and below for those that overshoot.
local function on_card(corner, t, y)
  return corner + vec2(tycho.lerp(8, CARD.x - 20, t), tycho.lerp(CARD.y - 22, 42, y))
end

local function add_card(name, fn, column, row, color)
  local corner, curve = MARGIN + vec2(column - 1, row - 1) * (CARD + GAP), {}
  for step = 0, 100 do curve[#curve + 1] = on_card(corner, step / 100, fn(step / 100)) end
  cards[#cards + 1] = { name = name, fn = fn, corner = corner, color = color, curve = curve }
end

for column, family in ipairs(FAMILIES) do
  for row, kind in ipairs(KINDS) do add_card(family .. kind[1], ease[family .. kind[1]], column, row, kind[2]) end
end
add_card("linear", ease.linear, 1, 4, "#ffd166")
add_card("bezier", ease.bezier(0.2, 1.4, 0.7, -0.4), 2, 4, "#ffd166") -- as cubic-bezier() in CSS

local clock, chosen, last_mouse = { t = 0 }, cards[24], input.mouse()

-- While Space is held, a tone's pitch follows the chosen easing.
local tone = tycho.audio.play(tycho.audio.synth { frequency = 220, length = 0.5, attack = 0, decay = 0 }, {
  loop = true, volume = 0,
})

local function choose(number)
  chosen = cards[(number - 1) % #cards + 1]
  tycho.speech.say((chosen.name:gsub("_", " ")), { interrupt = true })
end

task.run(function()
  while true do
    clock.t = 0
    task.tween(clock, { t = 1 }, 2)
    task.wait(0.6)
  end
end)

function tycho.update()
  if input.pressed("escape") then tycho.quit() end
  local mouse, was_chosen = input.mouse(), chosen
  local step = input.repeating("right") and 1 or input.repeating("left") and -1
  for i, card in ipairs(cards) do
    if card == was_chosen and step then choose(i + step) end
    if mouse ~= last_mouse and mouse:clamp(card.corner, card.corner + CARD) == mouse then chosen = card end
  end
  last_mouse = mouse
  tone.volume, tone.rate = input.held("space") and 0.3 or 0, 2 ^ (2 * chosen.fn(clock.t))
end

local function draw_card(card)
  local y = card.fn(clock.t)
  gfx.rect(card.corner, CARD, { color = card == chosen and "#33425a" or "#1d2634", radius = 6 })
  gfx.text(card.name, card.corner + vec2(CARD.x / 2, 6), { color = "#c8d3e0", size = 11, align = "center" })
  for level = 0, 1 do
    gfx.line(on_card(card.corner, 0, level), on_card(card.corner, 1, level), { color = "#ffffff18" })
  end
  gfx.line(card.curve, { color = card.color, width = 1.5 })
  gfx.circle(on_card(card.corner, clock.t, y), 2.5)
  gfx.circle(on_card(card.corner, 1.18, y), 4.5, { color = card.color })
end

function tycho.draw()
  gfx.clear("#141a24")
  gfx.text("Easings", 18, 16, { size = 26 })
  gfx.text("Point at one or use ← →   ·   hold Space to hear it", 942, 26, { color = "#8a99b0", align = "right" })
  for _, card in ipairs(cards) do draw_card(card) end

  local from, to = vec2(380, 490), vec2(760, 490)
  local easing = chosen.name == "bezier" and "ease.bezier(0.2, 1.4, 0.7, -0.4)" or ('"%s"'):format(chosen.name)
  gfx.text(("task.tween(ball, { x = 760 }, 2, %s)"):format(easing), 570, 432, { color = "#c8d3e0", align = "center" })
  gfx.line(from, to, { color = "#33425a", width = 4 })
  gfx.circle(from:lerp(to, chosen.fn(clock.t)), 16, { color = chosen.color })
end
