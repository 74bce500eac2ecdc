-- Runs busted in whichever Lua runs this file: stock lua5.4 or the tycho program.
package.path = "./?.lua;./?/init.lua;" .. package.path
package.cpath = (os.getenv("TYCHO_BUILD") or "build") .. "/?.so;" .. package.cpath
-- The program looks beside this file first, where `busted` would be this file.
package.preload.busted = loadfile(assert(package.searchpath("busted", package.path)))
require("busted.runner")({ standalone = false })
