-- The level that tutorial.md paints.
local ffi = require "ffi"
local scene = require "scene"

local function hill(file)
    local picture = scene.picture(640, 300, {
        { { 230, 252, 80, 28 }, colour = "ff0000" },
        {
            { { 0, 250 }, { 90, 250 }, { 150, 225 }, { 230, 225 }, { 240, 280 }, { 300, 280 },
                { 310, 235 }, { 400, 250 }, { 480, 250 }, { 480, 180 }, { 640, 180 }, { 640, 300 },
                { 0, 300 } },
        },
        { { 34, 238, 12, 12 }, colour = "0000ff" },
        { { 590, 148, 16, 32 }, colour = "ffff00" },
    })
    assert(ffi.load("maskcast-io").mc_pixels_save(picture.pixels, file, nil) == scene.mc.MC_OK)
end

return { ["hill.png"] = hill }
