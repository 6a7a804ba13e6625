-- Draws the manual's figures with the engine: luajit draw.lua maskcast.cdef FOLDER
-- `tools/dev pictures` runs it.
require("ffi").cdef(assert(io.open(arg[1])):read "*a")
package.path = arg[0]:gsub("draw%.lua$", "?.lua")

for _, page in ipairs { "levels", "masks", "movement", "tutorial" } do
    for name, draw in pairs(require(page)) do
        draw(arg[2] .. "/" .. name)
    end
end
