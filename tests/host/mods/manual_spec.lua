local mods = require "tests.host.mods.support"

-- The blocks of a page that are files of mods, by path.
local function mod_files(page)
  local files = {}
  for path, text in page:gmatch "```lua\n%-%- (mods/%S+)\n(.-)```" do files[path] = text end
  assert.truthy(next(files))
  return files
end

describe("the manual", function()
  it("opens with a game and a mod that work together", function()
    local page = mods.read "docs/mods.md"
    local files = mod_files(page)
    files["main.lua"] = page:match "```lua\n(.-)```"
    assert.same({ "Take it easy\n5\t5\n", "" }, { mods.play(mods.folder(files)) })
  end)

  it("shows the arena's mods as they are", function()
    for path, text in pairs(mod_files(mods.read "docs/modding.md")) do
      assert.equal(mods.read("examples/arena/" .. path), text)
    end
  end)
end)
