local game, time_calls = _ENV.game, require "calls"

return {
  work = require "work",
  first = function(a) return a end,
  third = function(_, _, c) return c end,
  call_game = function(name, a, b, c) return time_calls(game[name], a, a == b and a or b, c) end,
  read_body = function()
    local body = game.body
    return time_calls(function() return body.position end)
  end,
}
