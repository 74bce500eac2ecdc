-- plot(f, ...): graphs of easings, other functions and lists of numbers.
local tycho = require "tycho"
local chart = require "tycho.viewer.chart"
local window = require "tycho.viewer.window"
local check, vec2 = tycho.check, tycho.vec2

local STEPS = 1000
local MOST_CURVES = 64
local LIMITS = { "from", "to", "low", "high" }
local VECTORS = { vec2 = "xy", vec3 = "xyz", vec4 = "xyzw", ivec2 = "xy", ivec3 = "xyz", quat = "wxyz" }

---@param fn function
---@return string?
local function known_name(fn)
  for _, library in ipairs { tycho.ease, tycho.angle, math } do
    for name, known in pairs(library) do
      if known == fn then return name end
    end
  end
end

---Of a long list, each step keeps its lowest and highest points, so that no spike is lost.
---@param points vec2[]
local function thinned(points)
  local kept, stride = {}, #points // STEPS
  if stride < 3 then return points end
  for first = 1, #points, stride do
    local low, high = points[first], points[first]
    for i = first, math.min(first + stride - 1, #points) do
      low, high = points[i].y >= low.y and low or points[i], points[i].y <= high.y and high or points[i]
    end
    kept[#kept + 1], kept[#kept + 2] = low.x < high.x and low or high, low.x < high.x and high or low
  end
  return kept
end

---Adds one curve for numbers, or one for each component of vectors.
---@param curves tycho.viewer.Curve[]
---@param label string
---@param count integer
---@param sample fun(i: integer): number, any
local function add_curves(curves, label, count, sample)
  local xs, values, letters = {}, {}, nil
  for i = 1, count do
    local x, value = sample(i)
    xs[i], values[i], letters = x, value, letters or VECTORS[tycho.type(value)]
    if value ~= nil and (VECTORS[tycho.type(value)] ~= letters or not letters and type(value) ~= "number") then
      check.fail(("plot: %s gives %s at %.6g; it needs numbers or vectors"):format(label, tycho.inspect(value), x))
    end
  end
  for letter in (letters or " "):gmatch "." do
    local points = {}
    for i, x in ipairs(xs) do
      local value = values[i]
      points[i] = vec2(x, type(value) == "userdata" and value[letter] or value or 0 / 0)
    end
    if #curves == MOST_CURVES then check.fail(("plot: at most %d curves fit"):format(MOST_CURVES)) end
    local name = letters and label .. "." .. letter or label
    curves[#curves + 1] = { label = name, color = window.color(#curves + 1), points = thinned(points) }
  end
end

---@param value any
local function is_data(value)
  if tycho.type(value) == "array" then return #value > 0 end
  return type(value) == "table" and (type(value[1]) == "number" or VECTORS[tycho.type(value[1])])
end

---@param curves tycho.viewer.Curve[]
---@param range {from: number?, to: number?}
---@param place integer|string the argument's number, or its key in a table
---@param subject any
local function add_subject(curves, range, place, subject)
  if type(subject) == "string" then subject = check.key("easing", subject, tycho.ease) end
  local label = type(place) == "string" and place or nil
  local function x_at(from, to, fraction) return tycho.lerp(range.from or from, range.to or to, fraction) end
  if type(subject) == "function" then
    add_curves(curves, label or known_name(subject) or ("f" .. #curves + 1), STEPS + 1, function(i)
      local x = x_at(0, 1, (i - 1) / STEPS)
      return x, (subject(x))
    end)
  elseif is_data(subject) then
    local last = math.max(#subject, 2)
    add_curves(curves, label or ("list " .. #curves + 1), #subject, function(i)
      return x_at(1, last, (i - 1) / (last - 1)), subject[i]
    end)
    curves[#curves].is_data = true
  else
    check.refuse("plot", place, subject, "function, easing's name or list of numbers")
  end
end

---Takes `from, to` off the end of the arguments, and checks the options.
local function read_options(arguments)
  local options = {}
  for key, value in pairs(window.take_options("plot", arguments, LIMITS)) do options[key] = value end
  if arguments.n > 2 and type(arguments[arguments.n - 1]) == "number" then
    arguments.n, options.from, options.to = arguments.n - 2, arguments[arguments.n - 1], arguments[arguments.n]
  end
  for _, key in ipairs(LIMITS) do
    if options[key] ~= nil then check.number("plot", key, options[key]) end
  end
  return options
end

return function(...)
  local arguments, curves = table.pack(...), {}
  if arguments.n == 0 then return window.close() end
  local options = read_options(arguments)
  for place = 1, arguments.n do
    local subject = arguments[place]
    if type(subject) == "table" and next(subject) and not is_data(subject) then
      for _, key in ipairs(window.keys(subject)) do
        if subject[key] ~= tycho.ease.bezier then add_subject(curves, options, key, subject[key]) end
      end
    else
      add_subject(curves, options, place, subject)
    end
  end
  local from, to, low, high = math.huge, -math.huge, chart.fit(curves)
  for _, curve in ipairs(curves) do
    local first, last = curve.points[1].x, curve.points[#curve.points].x
    from, to = math.min(from, first), math.max(to, #curve.points == 1 and first + 1 or last)
  end
  local view = { curves = curves, low = vec2(from, options.low or low), high = vec2(to, options.high or high) }
  local span = view.high - view.low
  if not (span.x > 0 and span.y > 0 and span:is_finite()) then check.fail("plot: it needs from < to and low < high") end
  window.present({ draw = function(is_live) chart.draw(view, is_live and tycho.input.mouse() or nil) end }, options)
end
