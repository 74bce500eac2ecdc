-- The tables of tycho.keep, where the program finds them when it restarts a game.
return {
  ---@type table<string, table>
  tables = {},
  ---For each, the keys that its starting values have had so far.
  ---@type table<string, table>
  fields = {},
  ---@type function?
  on_use = nil,
}
