-- The figures of masks.md.
local ffi = require "ffi"
local Figure, scene = require "figure", require "scene"
local mc = scene.mc
local figures = {}

local function pixel(point)
    return { x = point.x, y = point.y, w = 1, h = 1 }
end

figures["casts.svg"] = function(file)
    local figure, hit = Figure.new(3, 18, 12, 14), ffi.new "mc_hit"
    local function cast(caption, mask, from, to)
        assert(mc.mc_mask_cast(mask, from, to, hit))
        figure:panel(caption)
        figure:mask(mask)
        figure:fill(pixel(hit.pixel), figure.orange)
        figure:fill(pixel(hit.last_free), "#8fb8f2")
        figure:grid()
        figure:line(from.x + 0.5, from.y + 0.5, to.x + 0.5, to.y + 0.5, figure.blue)
        figure:dots({ { x = from.x + 0.5, y = from.y + 0.5 } }, figure.blue, 7)
    end

    local slope = { { 0, 11 }, { 6, 11 }, { 18, 5 }, { 18, 12 }, { 0, 12 } }
    local ground = scene.mask(18, 12, { slope })
    cast("a cast", ground, { x = 2, y = 2 }, { x = 15, y = 10 })

    local thin = {}
    for i = 0, 11 do
        thin[i + 1] = { 14 - i, i, 1, 1 }
    end
    cast("corners are sealed", scene.mask(18, 12, thin), { x = 4, y = 1 }, { x = 13, y = 10 })

    local box, to = { x = 1, y = 1, w = 3, h = 4 }, { x = 13, y = 7 }
    assert(mc.mc_mask_sweep_rect(ground, box, to, hit))
    figure:panel("a sweep of a box")
    figure:mask(ground)
    figure:fill({ x = hit.last_free.x, y = hit.last_free.y, w = box.w, h = box.h }, "#8fb8f2")
    figure:fill(pixel(hit.pixel), figure.orange)
    figure:grid()
    figure:frame(box, figure.blue)
    figure:line(box.x + 0.5, box.y + 0.5, to.x + 0.5, to.y + 0.5, figure.blue)
    figure:save(file)
end

local function island()
    local mask = scene.mask(64, 48, { { 26, 24, 17 }, { 6, 32, 52, 10 }, { 53, 12, 5 } })
    mc.mc_mask_carve_circle(mask, 23, 22, 6, nil, nil)
    return mask
end

figures["edits.svg"] = function(file)
    local figure = Figure.new(4, 64, 48, 3)
    local mask, steel = island(), scene.mask(64, 48, { { 40, 32, 4, 10 } })
    local changed = ffi.new "mc_rect"
    figure:panel("a mask, and steel in blue")
    figure:mask(mask)
    figure:mask(steel, figure.blue)

    mc.mc_mask_carve_circle(mask, 42, 28, 10, steel, changed)
    figure:panel("carve_circle, and changed")
    figure:mask(mask)
    figure:frame(changed, figure.orange)

    for _, edit in ipairs { "dilate", "erode" } do
        mask = island()
        mc["mc_mask_" .. edit](mask, 2, 2, 2, 2)
        figure:panel(edit .. " by 2")
        figure:mask(mask)
        figure:stroke(figure.outlines(island(), 0), figure.orange, 1)
    end
    figure:save(file)
end

figures["outlines.svg"] = function(file)
    local figure, mask = Figure.new(3, 64, 48, 4), island()
    local regions = scene.make("mc_regions", mc.mc_regions_find, mask, true, 8)
    figure:panel("regions, with their bounds")
    figure:mask(mask)
    for index = 0, mc.mc_regions_count(regions) - 1 do
        local bounds = mc.mc_regions_bounds(regions, index)
        figure:frame(bounds, figure.orange)
        figure:label(bounds.x + 1.5, bounds.y - 1, index, figure.orange)
    end
    for tolerance = 0, 1 do
        local data, points = figure.outlines(mask, tolerance)
        figure:panel(("tolerance %d: %d points"):format(tolerance, #points))
        figure:mask(mask, "#c9d1db")
        figure:stroke(data, figure.blue)
        figure:dots(points, figure.blue, 4)
    end
    figure:save(file)
end

return figures
