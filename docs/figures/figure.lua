-- An SVG figure: a grid of panels, each with a caption. Drawing is in the scene's pixels.
local ffi = require "ffi"
local scene = require "scene"
local mc = scene.mc

local Figure = {
    rock = "#5b6470", sky = "#eef3f8", ink = "#1c2430",
    blue = "#1f66d0", orange = "#d95f02",
}
Figure.__index = Figure

local GAP, CAPTION = 10, 24
local LAYERS = {
    { "MC_WATER", "#b5d6f7" }, { "MC_LADDER", "#dcc6f5" }, { "MC_SOLID", Figure.rock },
    { "MC_ONE_WAY", "#6fbf73" }, { "MC_HAZARD", "#e5484d" },
}

function Figure.new(columns, width, height, zoom)
    return setmetatable(
        { columns = columns, width = width, height = height, zoom = zoom, panels = 0 }, Figure)
end

function Figure:add(format, ...)
    self[#self + 1] = format:format(...)
end

function Figure:panel(caption)
    local width, height = self.width * self.zoom, self.height * self.zoom
    local x = GAP + self.panels % self.columns * (width + GAP)
    local y = GAP + math.floor(self.panels / self.columns) * (height + CAPTION + GAP)
    self.panels, self.bottom = self.panels + 1, y + height + CAPTION
    self:add('%s<text x="%g" y="%g">%s</text>', self.panels > 1 and "</svg>" or "",
        x + width / 2, y + height + 17, caption)
    self:add('<svg x="%g" y="%g" width="%g" height="%g" viewBox="0 0 %d %d" font-size="%.3g">',
        x, y, width, height, self.width, self.height, 13 / self.zoom)
    self:fill({ x = 0, y = 0, w = self.width, h = self.height }, self.sky)
end

function Figure:save(path)
    local width = GAP + self.columns * (self.width * self.zoom + GAP)
    local file = assert(io.open(path, "wb"))
    assert(file:write(
        ('<svg xmlns="http://www.w3.org/2000/svg" width="%g" height="%g" fill="%s" '):format(
            width, self.bottom + 2, self.ink),
        'font-family="sans-serif" font-size="13" text-anchor="middle">\n',
        '<rect width="100%" height="100%" fill="#fff"/>\n', table.concat(self, "\n"),
        "\n</svg></svg>\n"))
    assert(file:close())
end

function Figure:fill(r, colour)
    self:add('<rect x="%d" y="%d" width="%d" height="%d" fill="%s"/>', r.x, r.y, r.w, r.h, colour)
end

function Figure:stroke(data, colour, thickness)
    self:add('<path d="%s" fill="none" stroke="%s" stroke-width="%.3g" stroke-linecap="round"/>',
        data, colour, (thickness or 1.5) / self.zoom)
end

function Figure:frame(r, colour)
    self:stroke(("M%g %gh%gv%gh%gz"):format(r.x, r.y, r.w, r.h, -r.w), colour)
end

function Figure:line(x0, y0, x1, y1, colour)
    self:stroke(("M%g %gL%g %g"):format(x0, y0, x1, y1), colour)
end

function Figure:dots(points, colour, size)
    local data = {}
    for i, point in ipairs(points) do
        data[i] = ("M%g %gh.01"):format(point.x, point.y)
    end
    self:stroke(table.concat(data), colour, size or 3.5)
end

function Figure:label(x, y, text, colour)
    self:add('<text x="%g" y="%g" fill="%s">%s</text>', x, y, colour or self.ink, text)
end

function Figure:grid()
    local data = {}
    for at = 1, math.max(self.width, self.height) do
        data[at] = ("M%d 0v%dM0 %dh%d"):format(at, self.height, at, self.width)
    end
    self:stroke(table.concat(data), "#b9c3cf", 0.5)
end

-- Gives a mask's outlines as path data, and all their points.
function Figure.outlines(mask, tolerance)
    local outlines = scene.make("mc_outlines", mc.mc_outlines_trace, mask, 8, tolerance * mc.MC_ONE)
    local data, all, count = {}, {}, ffi.new "int32_t[1]"
    for index = 0, mc.mc_outlines_count(outlines) - 1 do
        local points = mc.mc_outlines_points(outlines, index, count)
        data[#data + 1] = ("M%d %d"):format(points[0].x, points[0].y)
        all[#all + 1] = points[0]
        for i = 1, count[0] - 1 do
            local dx, dy = points[i].x - points[i - 1].x, points[i].y - points[i - 1].y
            data[#data + 1] = ("l%d %d"):format(dx, dy)
            all[#all + 1] = points[i]
        end
        data[#data + 1] = "z"
    end
    return table.concat(data), all
end

function Figure:mask(mask, colour)
    self:add('<path d="%s" fill="%s"/>', self.outlines(mask, 0), colour or self.rock)
end

function Figure:picture(picture)
    local whole = { x = 0, y = 0, w = self.width, h = self.height }
    self:fill(whole, "#fff")
    for _, coat in ipairs(picture.coats) do
        self:mask(coat.mask, coat.colour)
    end
    self:frame(whole, self.rock)
end

function Figure:world(world)
    for _, layer in ipairs(LAYERS) do
        local mask = mc.mc_world_layer(world, mc[layer[1]])
        if mask ~= nil then
            self:mask(mask, layer[2])
        end
    end
end

-- A dot for each tick of scene.play, in orange where the actor has the mode `marked`.
function Figure:path(path, marked)
    local plain, special = {}, {}
    for _, tick in ipairs(path) do
        table.insert(tick.mode == marked and special or plain, tick)
    end
    self:dots(plain, self.blue)
    self:dots(special, self.orange)
    self:frame(path[#path].box, self.blue)
end

return Figure
