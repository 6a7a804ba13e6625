-- The figures of levels.md.
local ffi = require "ffi"
local Figure, scene = require "figure", require "scene"
local mc = scene.mc
local figures = {}

figures["solid-rules.svg"] = function(file)
    local figure = Figure.new(4, 96, 64, 2)
    local picture = scene.picture(96, 64, {
        { { 0, 0, 96, 64 }, colour = "87ceeb" },
        { { 20, 15, 7 }, { 30, 13, 9 }, { 40, 16, 6 }, colour = "ffffff" },
        { { 70, 60, 26 }, colour = "e8d28a" },
        { { 0, 50, 96, 14 }, { 18, 52, 12 }, colour = "4b3621" },
    })
    figure:panel("the picture")
    figure:picture(picture)
    for _, rule in ipairs { "solid = dark", "solid = e8d28a, 4b3621", "empty = 87ceeb" } do
        figure:panel(rule)
        figure:world(mc.mc_level_world(scene.level(picture, { "image." .. rule:gsub(" ", "") })))
    end
    figure:save(file)
end

figures["colours.svg"] = function(file)
    local figure = Figure.new(2, 320, 170, 1.25)
    local picture = scene.picture(320, 170, {
        { { 0, 150, 80, 20 }, { 0, 162, 320, 8 }, { 130, 150, 190, 20 }, { 250, 50, 70, 100 } },
        { { 80, 154, 50, 8 }, colour = "ff0000" },
        { { 170, 100, 50, 4 }, colour = "00ff00" },
        { { 20, 140, 10, 10 }, colour = "0000ff" },
        { { 296, 26, 12, 24 }, colour = "ffff00" },
        { { 195, 30, 4 }, colour = "00ffff" },
    })
    local level = scene.level(picture, {
        "colours.hazard=ff0000", "colours.one_way=00ff00", "colours.spawn=0000ff",
        "colours.goal=ffff00", "colours.item=00ffff",
    })
    figure:panel("the picture")
    figure:picture(picture)

    figure:panel("the level, and the route that the verifier finds")
    figure:world(mc.mc_level_world(level))
    for _, kind in ipairs { mc.MC_OBJECT_GOAL, mc.MC_OBJECT_ITEM } do
        local object = mc.mc_level_object(level, kind, 0)
        figure:fill(object.rect, "#e6b400")
        figure:label(object.rect.x + object.rect.w / 2, object.rect.y - 6, ffi.string(object.name))
    end
    local goal = mc.mc_report_object(scene.report(level), mc.MC_OBJECT_GOAL, 0)
    figure:path(scene.play(level, goal.replay))
    figure:save(file)
end

-- Each caption is the code of what the verifier finds.
figures["flaws.svg"] = function(file)
    local figure, floor = Figure.new(4, 48, 36, 4), { 0, 30, 48, 6 }
    local slant = { floor }
    for y = 0, 29 do
        slant[#slant + 1] = { 42 - y, y, 1, 1 }
    end
    for _, coats in ipairs {
        { { floor, { 28, 16, 2, 1 } } },
        { { floor, { 20, 14, 28, 16 } }, { { 32, 22, 1, 2 }, colour = "ffffff" } },
        { slant },
        { { floor, { 20, 0, 12, 21 } } },
    } do
        local level = scene.level(scene.picture(48, 36, coats), {
            "level.spawn=6,30", "level.top=wall", "actor.width=6", "actor.height=10",
        })
        local report = scene.report(level)
        assert(mc.mc_report_finding_count(report) == 1)
        local flaw = mc.mc_report_finding(report, 0)
        local at = flaw.rect
        figure:panel(ffi.string(flaw.code))
        figure:world(mc.mc_level_world(level))
        figure:frame({ x = at.x - 1, y = at.y - 1, w = at.w + 2, h = at.h + 2 }, figure.orange)
        figure:frame(scene.play(level, "1 -")[1].box, figure.blue)
    end
    figure:save(file)
end

return figures
