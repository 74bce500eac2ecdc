-- The annotations and the manual against the program.
local lfs = require "lfs"
local support = require "tests.host.support"

local RUNNER = support.root .. "/tests/host/manual/run_examples.lua"
local MOST_RERUNS = 40

local function files_in(folder)
  local names = {}
  for name in lfs.dir(folder) do names[#names + 1] = name:match "^.*%.md$" end
  table.sort(names)
  return names
end

local pages = { lfs.attributes "README.md" and support.root .. "/README.md" }
for _, name in ipairs(files_in "docs") do pages[#pages + 1] = support.root .. "/docs/" .. name end

-- Examples may write files, so they run in a folder of their own.
local function run(which, ...)
  local folder = support.folder()
  return support.output(support.run { cwd = folder, RUNNER, "--headless", "--save-dir", folder, which, ... })
end

local function assert_none(problems)
  if problems[1] then error("\n" .. table.concat(problems, "\n"), 0) end
end

describe("the manual", function()
  local report
  setup(function() report = run("all", table.unpack(pages)) end)

  it("has examples that run, and give the values that they state", function()
    local problems, reruns = {}, 0
    for id, failure in report:gmatch "\n@ ([^\n]-) failed: ([^\n]*)" do
      reruns = reruns + 1
      if reruns <= MOST_RERUNS then failure = run(id, table.unpack(pages)):match "\n@ [^\n]- failed: ([^\n]*)" end
      problems[#problems + 1] = failure and id .. ": " .. failure
    end
    assert_none(problems)
    assert.is_true(select(2, report:gsub("\n@ [^\n]* ok\n", "")) > 300)
  end)

  it("has a description and an example for every public name, and for no other", function()
    local problems = {}
    for problem in report:gmatch "\n! ([^\n]*)" do problems[#problems + 1] = problem end
    assert_none(problems)
  end)

  it("has a reference that is up to date", function()
    local folder = support.folder()
    support.output(support.run { "scripts/tools/write_reference.lua", "--headless", folder })
    assert.same(files_in(folder), files_in "docs/reference", "run ./dev docs")
    for _, name in ipairs(files_in(folder)) do
      assert(support.read(folder .. "/" .. name) == support.read("docs/reference/" .. name), name .. ": run ./dev docs")
    end
  end)

  it("has no link to a page that is missing", function()
    local problems = {}
    for _, page in ipairs(pages) do
      for target in support.read(page):gsub("```.-```", ""):gmatch "%]%(([^)#:]+)[)#]" do
        if not lfs.attributes(page:match ".*/" .. target) then problems[#problems + 1] = page .. ": " .. target end
      end
    end
    assert_none(problems)
  end)
end)

describe("the check of an example", function()
  it("fails for a wrong value, an error, and an error in a later tick or frame", function()
    local wrong = {
      "vec3(1, 2, 3) --> vec3(1, 2, 3.001)", "1 --> 1, 2", "'a' --> \"b\"", "0.54 --> 0.5", "nothing()",
      "function tycho.update() error() end", "function tycho.draw() error() end",
    }
    local page = support.file("```lua\n" .. table.concat(wrong, "\n```\n```lua\n") .. "\n```\n", ".md")
    assert.equal(#wrong, select(2, run(page, page):gsub(" failed: ", "")))
  end)
end)
