-- The figures of movement.md.
local ffi = require "ffi"
local Figure, scene = require "figure", require "scene"
local mc = scene.mc
local figures = {}

-- Adds a panel in which the actor plays `inputs` on a picture.
local function run(figure, caption, coats, settings, inputs, marked)
    local level = scene.level(scene.picture(figure.width, figure.height, coats), settings)
    figure:panel(caption)
    figure:world(mc.mc_level_world(level))
    local path = scene.play(level, inputs)
    figure:path(path, marked)
    return path
end

figures["jumps.svg"] = function(file)
    local figure = Figure.new(3, 200, 170, 1.25)
    for _, jump in ipairs {
        { "jump held for 4 ticks", "6 R, 4 RJ, 26 R" },
        { "held to the top", "6 R, 48 RJ" },
        { "and again, with air_jumps = 1", "2 R, 20 RJ, 1 R, 50 RJ" },
    } do
        local path = run(figure, jump[1], { { { 0, 160, 200, 10 } } },
            { "level.spawn=10,160", "actor.air_jumps=1" }, jump[2])
        local top = path[1]
        for _, tick in ipairs(path) do
            top = tick.y < top.y and tick or top
        end
        figure:label(top.x, top.y - 7, 160 - top.y .. " px")
    end
    figure:save(file)
end

figures["styles.svg"] = function(file)
    local figure = Figure.new(3, 200, 130, 1.25)
    local hill = {
        { 0, 120, 200, 10 }, { { 25, 120 }, { 75, 85 }, { 85, 85 }, { 85, 120 } },
        { 150, 102, 25, 18 },
    }
    run(figure, "platformer: stops at a wall", { hill }, { "level.spawn=12,120" }, "80 R")
    run(figure, "classic: all solid is floor", { hill },
        { "level.spawn=12,120", "actor.style=classic" }, "75 R")
    run(figure, "topdown: no gravity", { hill },
        { "level.spawn=12,120", "actor.style=topdown" }, "80 R")
    figure:save(file)
end

figures["abilities.svg"] = function(file)
    local figure = Figure.new(3, 200, 150, 1.25)
    local floor, cliff = { 0, 140, 200, 10 }, { 120, 56, 80, 84 }
    run(figure, "ladders", { { floor, cliff }, { { 104, 56, 16, 84 }, colour = "c8a0ff" } },
        { "level.spawn=40,140", "colours.ladder=c8a0ff" }, "30 R, 4 -, 90 U, 20 R", "climb")
    run(figure, "ledge_grab", { { floor, cliff } },
        { "level.spawn=40,140", "actor.ledge_grab=yes" }, "10 R, 40 RJ", "hang")
    run(figure, "wall_jump_height", { { floor, { 120, 38, 80, 102 }, { 50, 10, 20, 90 } } },
        { "level.spawn=30,140", "actor.wall_jump_height=36" },
        "24 R, 14 RJ, 1 R, 16 LJ, 1 L, 30 RJ, 6 R", "wall_jump")
    run(figure, "wall_slide_speed", { { floor, { 0, 40, 60, 100 }, { 120, 20, 80, 120 } } },
        { "level.spawn=20,40", "actor.wall_slide_speed=1" }, "80 R", "wall_slide")
    run(figure, "dash_distance", { { { 0, 120, 36, 30 }, { 160, 120, 40, 30 } } },
        { "level.spawn=10,120", "actor.dash_distance=60" }, "6 R, 18 RJ, 1 RX, 30 R", "dash")
    local pond = { { 36, 74, 124, 66 }, colour = "4060ff" }
    run(figure, "swimming",
        { { floor, { 0, 70, 36, 70 }, { 160, 70, 40, 70 } }, pond },
        { "level.spawn=10,70", "colours.water=4060ff" },
        "66 R, 8 RJ, 1 R, 8 RJ, 1 R, 14 RJ, 4 R, 22 -", "swim")
    figure:save(file)
end

figures["bodies.svg"] = function(file)
    local figure = Figure.new(4, 150, 120, 1.25)
    local slope = { { 0, 60 }, { 90, 110 }, { 150, 110 }, { 150, 120 }, { 0, 120 } }
    local world = scene.make("mc_world", mc.mc_world_create, scene.mask(150, 120, { slope }))
    for _, response in ipairs { "STOP", "SLIDE", "BOUNCE_AXIS", "BOUNCE_NORMAL" } do
        local options = ffi.new "mc_body_options"
        mc.mc_body_options_init(options, ffi.sizeof(options))
        options.response = mc["MC_RESPONSE_" .. response]
        options.bounce, options.friction = 0.7 * mc.MC_ONE, 0
        local body, path = ffi.new("mc_body", { box = { 6, 6, 4, 4 }, speed_x = mc.MC_ONE }), {}
        for tick = 1, 44 do
            mc.mc_body_tick(body, options, world, nil)
            path[tick] = { x = body.box.x + 2, y = body.box.y + 2 }
        end
        figure:panel(response)
        figure:world(world)
        figure:dots(path, figure.blue)
        figure:fill(body.box, figure.orange)
    end
    figure:save(file)
end

return figures
