-- Masks, pictures and levels for the figures. Nothing is freed, since the program soon ends.
local ffi = require "ffi"
local mc = ffi.load "maskcast"
local scene = { mc = mc }

-- Calls a function whose last arguments are an allocator and `out`, and gives what it made.
function scene.make(kind, call, ...)
    local out, arguments = ffi.new(kind .. " *[1]"), { ... }
    arguments[#arguments + 1] = ffi.cast("void *", 0)
    arguments[#arguments + 1] = out
    assert(call(unpack(arguments)) == mc.MC_OK)
    return out[0]
end

-- Each shape is a circle {x, y, radius}, a rectangle {x, y, w, h} or a polygon {{x, y}, ...}.
function scene.mask(width, height, shapes)
    local mask = scene.make("mc_mask", mc.mc_mask_create, width, height)
    for _, shape in ipairs(shapes) do
        if type(shape[1]) == "table" then
            mc.mc_mask_fill_polygon(mask, ffi.new("mc_point[?]", #shape, shape), #shape, nil)
        elseif #shape == 3 then
            mc.mc_mask_fill_circle(mask, shape[1], shape[2], shape[3], nil)
        else
            mc.mc_mask_fill_rect(mask, shape, nil)
        end
    end
    return mask
end

-- Paints on white. Each coat is a list of shapes with a `colour`, which is black by default.
function scene.picture(width, height, coats)
    local bytes = ffi.new("uint8_t[?]", 3 * width * height, 255)
    local picture = { bytes = bytes, coats = {} }
    picture.pixels = ffi.new("mc_pixels", {
        bytes = bytes, stride = 3 * width, width = width, height = height, channels = 3,
    })
    for i, coat in ipairs(coats) do
        local mask, colour = scene.mask(width, height, coat), coat.colour or "000000"
        local rgb = colour:gsub("..", function(pair) return string.char(tonumber(pair, 16)) end)
        picture.coats[i] = { mask = mask, colour = "#" .. colour }
        for at = 0, width * height - 1 do
            if mc.mc_mask_get(mask, at % width, math.floor(at / width)) then
                ffi.copy(bytes + 3 * at, rgb, 3)
            end
        end
    end
    return picture
end

function scene.level(picture, assignments)
    local settings, failure = scene.make("mc_settings", mc.mc_settings_create), ffi.new "mc_error"
    for _, assignment in ipairs(assignments) do
        local status = mc.mc_settings_assign(settings, assignment, failure)
        assert(status == mc.MC_OK, ffi.string(failure.message))
    end
    local out = ffi.new "mc_level *[1]"
    local status = mc.mc_level_create(picture.pixels, settings, nil, out, failure)
    assert(status == mc.MC_OK, ffi.string(failure.message))
    return out[0]
end

function scene.report(level)
    local verifier = scene.make("mc_verifier", mc.mc_verifier_create, level, ffi.cast("void *", 0))
    assert(mc.mc_verifier_step(verifier, 2 ^ 62) == mc.MC_OK)
    return mc.mc_verifier_report(verifier)
end

local function replay_of(text)
    local replay, out = "maskcast-replay 1\n" .. text:gsub(", ", "\n"), ffi.new "mc_replay *[1]"
    assert(ffi.load("maskcast-io").mc_replay_parse(replay, #replay, "", nil, out, nil) == mc.MC_OK)
    return out[0]
end

-- Plays a replay, or lines of one such as "30 R, 12 RJ". Gives each tick's position, mode and box.
function scene.play(level, replay)
    replay = type(replay) == "string" and replay_of(replay) or replay
    local play, cursor, path = ffi.new "mc_play", ffi.new "mc_replay_cursor", {}
    mc.mc_play_start(play, level)
    repeat
        local x, y = play.actor.x, play.actor.y
        path[#path + 1] = {
            x = x, y = y, mode = ffi.string(mc.mc_mode_name(play.actor.mode)),
            box = mc.mc_controller_box(mc.mc_play_controller(play, level), x, y),
        }
    until not mc.mc_replay_advance(replay, cursor, play, level, nil)
    return path
end

return scene
