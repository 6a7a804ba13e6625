-- hot_loop.c with the pointer forms: hot_loop.lua DECLARATIONS MAP [by-value]
-- It also says whether LuaJIT compiled the loop, and how many traces it gave up.
local ffi = require "ffi"
ffi.cdef(assert(io.open(arg[1])):read "*a")
local mc, mc_io = ffi.load "maskcast", ffi.load "maskcast-io"
local play_tick = arg[3] == "by-value" and mc.mc_play_tick or mc.mc_play_tick_ptr

local out, id = ffi.new "mc_level *[1]", ffi.new "int32_t[1]"
assert(mc_io.mc_level_load(arg[2], nil, nil, out, nil) == mc.MC_OK)
local level = out[0]
local world, controller = mc.mc_level_edit_world(level), mc.mc_level_controller(level)
local terrain = mc.mc_world_layer(world, mc.MC_SOLID)
assert(mc.mc_world_add_rect(world, { 3, 5, 7, 11 }, mc.MC_SOLID, id) == mc.MC_OK)

local play, actor, input = ffi.new "mc_play", ffi.new "mc_actor", ffi.new "mc_input"
local from, to, box = ffi.new "mc_point", ffi.new "mc_point", ffi.new "mc_rect"
local hit, world_hit, events = ffi.new "mc_hit", ffi.new "mc_world_hit", ffi.new "mc_events"
local sums = ffi.new "uint32_t[9]"
mc.mc_play_start(play, level)
mc.mc_actor_place(actor, controller, world, play.actor.x, play.actor.y)

local function run()
    for tick = 0, 19999 do
        input.buttons = bit.band(bit.rshift(tick, 5), mc.MC_LEFT + mc.MC_RIGHT + mc.MC_JUMP)
        sums[0] = sums[0] + play_tick(play, level, input, events) % 256 + play.actor.x
        sums[1] = sums[1] + mc.mc_actor_tick_ptr(actor, controller, world, input, events) % 256
        from.x, from.y, to.x, to.y = actor.x, actor.y - 30, tick % 900, tick % 700
        mc.mc_controller_box_ptr(controller, to.x, to.y, box)
        sums[2] = sums[2] + box.x + 2 * box.y + box.h
        sums[3] = sums[3] + (mc.mc_mask_cast_ptr(terrain, from, to, hit) and hit.distance or 1)
        local met = mc.mc_mask_sweep_rect_ptr(terrain, box, from, hit)
        sums[4] = sums[4] + (met and hit.distance or 1)
        sums[5] = sums[5] + (mc.mc_mask_overlaps_rect_ptr(terrain, box) and 1 or 0)
        met = mc.mc_world_cast_ptr(world, from, to, mc.MC_SOLID, world_hit)
        sums[6] = sums[6] + (met and world_hit.distance or 1)
        met = mc.mc_world_overlaps_ptr(world, box, mc.MC_SOLID, world_hit)
        sums[7] = sums[7] + (met and world_hit.id + 3 or 0)
        mc.mc_world_solid_rect_ptr(world, id[0], box)
        sums[8] = sums[8] + box.x + box.y * box.h
    end
end

local traces = { start = 0, stop = 0, abort = 0, flush = 0 }
local function count(what)
    traces[what] = traces[what] + 1
end
jit.attach(count, "trace")
run()
jit.attach(count)

for i = 0, 8 do
    print(sums[i])
end
io.stderr:write(("compiled: %s, aborts: %d\n"):format(traces.stop > 0, traces.abort))
mc.mc_level_destroy(level)
