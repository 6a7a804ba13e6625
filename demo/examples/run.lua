-- Runs to the right through a level for a second: luajit run.lua maskcast.cdef level.png
local ffi = require "ffi"
ffi.cdef(assert(io.open(arg[1])):read "*a")
local mc, mc_io = ffi.load "maskcast", ffi.load "maskcast-io"

local out, failure = ffi.new "mc_level *[1]", ffi.new "mc_error"
if mc_io.mc_level_load(arg[2], nil, nil, out, failure) ~= mc.MC_OK then
    error(ffi.string(failure.message))
end
local level = ffi.gc(out[0], mc.mc_level_destroy)

local play, input = ffi.new "mc_play", ffi.new "mc_input"
mc.mc_play_start(play, level)
input.buttons = mc.MC_RIGHT
for _ = 1, mc.MC_TICKS_PER_SECOND do
    mc.mc_play_tick_ptr(play, level, input, nil)
end
local actor = play.actor
print(("at %d,%d: %s"):format(actor.x, actor.y, ffi.string(mc.mc_mode_name(actor.mode))))
