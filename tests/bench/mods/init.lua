local game, time_calls = _ENV.game, require "calls"

return {
  work = require "work",
  first = function(a) return a end,
  call_game = function(...) return time_calls(game.first, ...) end,
  read_body = function()
    local body = game.body
    return time_calls(function() return body.position end)
  end,
}
