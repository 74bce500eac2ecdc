tycho.on("nest", function(value) return value end)

tycho.on("send", function(levels)
  local value
  for _ = 1, levels do value = { value } end
  return select(2, pcall(game.take, value))
end)
