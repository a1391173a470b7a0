-- Runs each of the installed Golly's scripts that needs no overlay, and some calls by themselves, and writes what each
-- leaves to the file that FACTS names. It runs in both Petri and Golly. golly_facts.txt is what Golly 3.3 wrote:
--
--     HOME=$(mktemp -d) FACTS=$PWD/golly_facts.txt xvfb-run golly $PWD/golly_cases.lua
--
-- CASE, if set, names the one case to run.
local g = golly()
local facts = assert(io.open(os.getenv("FACTS"), "wb"))
local scripts = g.getdir("app") .. "Scripts/Lua/"
local abort = "GOLLY: ABORT SCRIPT"

-- The scripts get these calls, of which those that need a user are answered from `user`.
local user
local calls = setmetatable({}, { __index = g })
function golly() return calls end
function calls.getstring() return user.answer end
function calls.savedialog() return g.getdir("temp") .. "out.gif" end
function calls.show(text) user.message = text end
calls.error, calls.note, calls.warn = calls.show, calls.show, calls.show
function calls.exit(text) user.message = text or user.message; error(abort) end
function calls.continue(text) assert(text:find(abort), text) end
function calls.getfiles(folder) -- Golly gives them in the order of the disk.
    local names = g.getfiles(folder)
    table.sort(names)
    return names
end
function calls.update() end
function calls.doevent() end
function calls.getxy() return user.pointer or "" end
function calls.getevent(wanted)
    if wanted == false then return "" end
    local event = table.remove(user, 1)
    if event == nil and user.patient then return "" end
    if event == nil then error(abort) end
    user.pointer = event:match("^move (.*)") or event:match("^click (%S+ %S+)") or user.pointer
    return event:find("^move") and "" or event
end
function calls.run(count)
    user.runs = (user.runs or math.huge) - 1
    if user.runs < 0 then error(abort) end
    g.run(count)
end

local function list(numbers) return "{" .. table.concat(numbers, ",") .. "}" end

local function board()
    local box = g.getrect()
    return ("%s gen %s pop %s box %s hash %d selection %s"):format(g.getrule(), g.getgen(), g.getpop(), list(box),
        #box > 0 and g.hash(box) or 0, list(g.getselrect()))
end

local function case(name, work)
    if (os.getenv("CASE") or name) ~= name then return end
    while g.numlayers() > 1 do g.dellayer() end
    g.new("case")
    g.setalgo("QuickLife")
    g.setrule("B3/S23")
    g.setoption("drawingstate", 1)
    user = {}
    local function say(...)
        local words = table.pack(...)
        for at = 1, words.n do words[at] = type(words[at]) == "table" and list(words[at]) or tostring(words[at]) end
        facts:write(name, ": ", table.concat(words, " "), "\n")
    end
    local ended, problem = pcall(work, say)
    if not ended and not problem:find(abort) then say("FAILED", problem) end
    local without_folders = (user.message or ""):gsub("/.*/", ""):gsub("%a:\\.*\\", "")
    say("layer", g.getlayer(), "of", g.numlayers(), "message", (without_folders:gsub("\n", " ")))
    for layer = 0, g.numlayers() - 1 do
        g.setlayer(layer)
        say(g.getname(), board())
    end
    facts:flush()
end

local glider, acorn, pond = "bo$2bo$3o!", "bo$3bo$2o2b3o!", "b2o$o2bo$o2bo$b2o!"

-- `given` has the board to start with, and the user's answer and events.
local function script(name, given)
    case(name, function(say)
        given = given or {}
        if given.rule then g.setrule(given.rule) end
        g.putcells(g.parse(given.cells or "!"))
        g.run(given.gens or 0)
        g.select(given.selection or {})
        if given.clipboard then g.setclipstr(given.clipboard) end
        user = given
        dofile(given.path or scripts .. name:match("^[^ ]+") .. ".lua")
        if given.after then given.after(say) end
    end)
end

script("bricklayer")
script("density", { cells = acorn, gens = 100 })
script("draw-lines", { "click 0 0 left none", "move 9 3", "move 20 7", "click 20 7 left none", "click -5 30 left none",
    "move 50 50", cells = glider })
script("envelope", { cells = acorn, runs = 120 })
script("flood-fill", { "click 1 1 left none", cells = "9o$o7bo$o3bo3bo$o3bo3bo$9o!" })
script("giffer", { cells = glider, selection = { -2, -2, 12, 12 }, answer = "8 5", after = function(say)
    local sum = 0
    for byte in io.open(g.getdir("temp") .. "out.gif", "rb"):read("a"):sub(20):gmatch(".") do
        sum = (sum * 31 + byte:byte()) % 1000003
    end
    say("frames", sum) -- The colour table comes before them, and is Petri's own.
end })
script("goto", { cells = acorn, answer = "5,206" })
script("goto back", { cells = acorn, gens = 300, answer = "-50" })
script("goto far", { cells = glider, answer = "1000000" })
script("gun-demo")
script("heisenburp", { "key return none", "", "", "key + none", "", "", "", "key s none", "", "key q none" })
script("invert", { cells = acorn, gens = 50, selection = { -70, -5, 100, 20 } })
script("invert states", { rule = "345/2/4", cells = "2A$ABC!", selection = { -1, -1, 6, 4 } })
script("life-integer-gun30")
script("make-torus", { cells = acorn, gens = 60, selection = { -8, -4, 15, 10 } })
script("metafier", { cells = "o!", selection = { 0, 0, 2, 1 } })
script("move-object", { "click 1 0 left none", "move 10 5", "key x none", "key > none", "move 12 9", "mup left",
    cells = "bo8b2o$2bo7b2o$3o!" })
script("move-object stopped", { "click 1 0 left none", "move 10 1", cells = "bo8b2o$2bo7b2o$3o!" })
script("move-selection", { "click 1 1 left none", "move 6 4", "key y none", "key < none", "move 9 9", "mup left",
    cells = acorn, gens = 20, selection = { 0, 0, 6, 3 } })
script("oscar", { cells = "10o!" })
script("oscar ship", { cells = "o2bo$4bo$o3bo$b4o!" })
script("p1100-MWSS-gun")
script("pd-glider")
script("shift", { cells = acorn, gens = 30, selection = { -3, -2, 8, 6 }, answer = "4 -1 xor" })
script("slide-show", { "key space none", "key space none", "key space none" })
script("tile", { cells = glider, selection = { -10, -7, 31, 20 } })
script("tile-with-clip", { selection = { -10, -7, 31, 20 }, clipboard = "x = 6, y = 5, rule = B3/S23\n$2bo$3bo$b3o!\n" })
script("toChangeState", { "click 0 0 left none", patient = true, rule = "LifeHistory", cells = "2CA$BCD!" })
script("toLife", { rule = "LifeHistory", cells = ".C$2.A$CAE3.2D!", gens = 9 })
script("toLifeHistory", { cells = acorn, gens = 10 })
script("p59-glider-loop", { path = g.getdir("app") .. "Patterns/Life/Oscillators/p59-glider-loop.lua" })
script("alt-wicks", { path = g.getdir("app") .. "Patterns/Life-Like/alt-wicks.lua" })

case("lists", function(say)
    say(g.parse("2o$b3o!", 5, 6, 0, -1, 1, 0), g.parse("\n.*\n\n**.\n.\n*"), g.parse("A.pB$2C!"), g.parse("2o 3\nb o"))
    say(g.join({ 1, 2 }, { 0 }), g.join({ 1, 2 }, { 3, 4, 5 }), g.join({}, { 0 }), g.transform({ 1, 2, 3 }, 1, 1, 2, 0, 0, 2))
    say(g.evolve(g.parse(glider), 41), g.evolve({}, 3))
    g.store(g.parse(glider, 10, -20), g.getdir("temp") .. "stored")
    say(g.load(g.getdir("temp") .. "stored"))
end)

case("modes", function(say)
    for _, rule in ipairs { "B3/S23", "345/2/5" } do
        for _, mode in ipairs { "or", "xor", "copy", "and", "not" } do
            g.new("")
            g.setrule(rule)
            local two = g.numstates() == 2
            g.putcells(g.parse(two and acorn or "ABCD$DCBA!"))
            g.putcells(two and g.parse(glider) or { 0, 0, 1, 1, 0, 1, 2, 0, 4, 3, 0, 0, 5, 5, 2 }, 0, 0, 1, 0, 0, 1, mode)
            say(mode, g.getcells(g.getrect()))
            if mode ~= "not" then
                g.setclipstr(two and "x = 5, y = 3\n$b2o$bo!" or "x = 4, y = 2, rule = 345/2/5\n.A$BCA!")
                g.paste(0, 0, mode)
                say("paste", mode, g.getcells(g.getrect()))
            end
        end
    end
end)

case("selection", function(say)
    g.putcells(g.parse(acorn))
    g.run(80)
    g.select { -9, -3, 12, 5 }
    for _, step in ipairs { { "flip", 0 }, { "rotate", 0 }, { "flip", 1 }, { "rotate", 1 }, { "shrink" }, { "advance", 0, 3 },
        { "advance", 1, 3 }, { "cut" }, { "paste", 30, 30, "or" }, { "shrink" }, { "shrink", true } } do
        g[step[1]](table.unpack(step, 2))
        say(step[1], board())
    end
    g.select { 27, 28, 20, 20 }
    g.copy()
    say(g.getclip())
    g.clear(1)
end)

case("generations", function(say)
    g.run(5)
    say(g.getgen(), g.empty(), g.getbase(), g.getstep())
    g.putcells(g.parse(acorn))
    g.setbase(3)
    g.setstep(2)
    g.step()
    g.setcell(-9, -9, 1)
    g.setgen("+1,000,000")
    say(g.getgen(","), board())
    g.reset()
    say(board())
    g.setgen("7")
    g.run(3)
    g.setrule("B36/S23")
    g.reset()
    say(board(), g.getstep(), g.getbase())
end)

case("rules", function(say)
    for _, rule in ipairs { "23/3", "b36s23:t20,10", "B2-a/S12", "B2/S34H", "/2/3", "R2,C0,M1,S5..9,B7..8,NM", "WireWorld",
        "JvN29", "B3/S23:P30,0", "LifeHistory", "" } do
        g.setrule(rule)
        say(g.getrule(), g.getalgo(), g.numstates(), g.getwidth(), g.getheight(), g.getbase())
    end
    for index = g.numalgos() - 1, 0, -1 do
        g.setalgo(g.getalgo(index))
        say(g.getalgo(), g.getrule(), g.getbase())
    end
    g.setrule("LifeHistory")
    g.putcells(g.parse("ABCDEF20.A!"))
    g.setrule("B3/S23:T20,20")
    say((pcall(g.setcell, 10, 0, 1)), (pcall(g.setcell, 0, 0, 2)), (pcall(g.select, { 0, 0, 11, 1 })))
end)

case("layers", function(say)
    g.putcells(g.parse(pond))
    say(g.clone(), g.duplicate(), g.addlayer(), g.maxlayers())
    g.setlayer(1)
    g.setcell(9, 9, 1)
    g.setname("clone")
    g.movelayer(3, 0)
    g.setcolors { 1, 10, 20, 30 }
    g.setpos("-1,234,567", "89")
    g.setmag(-3)
    say(g.getcolors(1), g.getmag(), g.getpos(","))
end)

facts:close()
os.exit()
