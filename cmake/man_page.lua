-- Writes the man page from the program's own --help. usage: tycho man_page.lua PROGRAM OUTPUT
local pipe = assert(io.popen(("'%s' --help"):format(arg[1]:gsub("'", "'\\''"))))
local usage, options = pipe:read("a"):match("^Usage:\n(.-\n)\nOptions.-\n(.*)$")
assert(pipe:close())

---Each line of a term, two or more spaces and its meaning.
---@param lines string
---@return string
local function items(lines)
  return (lines:gsub("%-", "\\-"):gsub(" *(.-)  +(.-)\n", ".TP\n.B %1\n%2\n"))
end

local page <close> = assert(io.open(arg[2], "w"))
assert(page:write(([[
.TH TYCHO 1 "" "Tycho %s"
.SH NAME
tycho \- Lua-scriptable math and game runtime
.SH SYNOPSIS
%s.SH DESCRIPTION
Tycho runs games written in Lua 5.4, with vectors, physics, 3D sound, drawing and mods built in.
At the prompt,
.B help()
lists the modules and
.BI help( anything )
explains it.
.SH OPTIONS
Options may stand before or after GAME, up to \-\-.
%s.SH EXIT STATUS
0, or what the game gave to tycho.quit; 1 for a script's error; 2 for wrong usage.
.SH FILES
.TP
.I $XDG_DATA_HOME/tycho/ID
A game's saves, and the player's mods for it.
.TP
.I share/tycho/examples
Complete little games, under the prefix that Tycho is installed in.
.TP
.I share/doc/tycho
The manual.
.SH SEE ALSO
.BR lua5.4 (1)
]]):format(require("tycho").version, items(usage), items(options))))
