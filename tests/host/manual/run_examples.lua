-- tycho run_examples.lua WHICH PAGE...: runs the example with that id, those of that file or, given "all", each in
-- turn and then the check of the names. It prints "@ ID ok", "@ ID failed: MESSAGE" and "! PROBLEM".
local examples = require "examples"
local stage = require "stage"

local which, write = table.remove(arg, 1), io.write

for _, example in ipairs(examples.list(arg)) do
  if which == "all" or which == example.id or which == example.file then
    local ok, message = stage.run(stage.play, example)
    write("\n@ ", example.id, ok and " ok" or " failed: " .. tostring(message):match "[^\n]*", "\n")
  end
end
for _, problem in ipairs(which == "all" and require "coverage"() or {}) do write("\n! ", problem, "\n") end
os.exit(0)
