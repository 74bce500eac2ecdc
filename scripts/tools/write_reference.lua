-- Writes the reference into the folder that its argument names.
for name, text in pairs(require("reference").pages()) do
  local file <close> = assert(io.open(arg[1] .. "/" .. name, "wb"))
  assert(file:write(text))
end
