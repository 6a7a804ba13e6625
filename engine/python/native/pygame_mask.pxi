# The methods of pygame_mask.Mask that a game calls in every frame, or that visit every pixel.

cdef inline int32_t truncated(number) except? -1:
    """pygame rounds coordinates towards zero."""
    if type(number) is int:
        return number
    cdef double real = number
    return whole(real) if real >= 0 else -whole(-real)


cdef inline mc_point to_pygame_point(point) except *:
    pair = to_tuple(point, 2, "two numbers")
    return mc_point(truncated(pair[0]), truncated(pair[1]))


def pygame_point(point):
    cdef mc_point at = to_pygame_point(point)
    return at.x, at.y


# Clockwise from the right.
cdef int[8] AROUND_X = [1, 1, 0, -1, -1, -1, 0, 1]
cdef int[8] AROUND_Y = [0, 1, 1, 1, 0, -1, -1, -1]


cdef int next_way(const mc_mask *mask, mc_point at, int first) noexcept:
    """The first solid neighbour, going clockwise from the way `first`; or -1."""
    cdef int turn, way
    for turn in range(8):
        way = (first + turn) % 8
        if mc_mask_get(mask, at.x + AROUND_X[way], at.y + AROUND_Y[way]):
            return way
    return -1


@cython.no_gc_clear
cdef class PygameMask:
    # pygame's masks may have no area. Then `bits` is one pixel, which stays empty.
    cdef readonly Mask bits
    cdef int32_t width, height

    def __init__(self, size, fill=False):
        cdef mc_point sides = to_pygame_point(size)
        if sides.x < 0 or sides.y < 0:
            raise ValueError("a mask's width and height cannot be negative")
        bits = new_mask(sides.x, sides.y) if sides.x and sides.y else new_mask(1, 1)
        if fill and sides.x and sides.y:
            mc_mask_invert(bits.own)
        self.bits, self.width, self.height = bits, sides.x, sides.y

    @classmethod
    def from_bits(cls, Mask bits not None):
        """Wraps a maskcast.Mask, whose pixels it then shares."""
        cdef PygameMask mask = cls.__new__(cls)
        cdef mc_rect area = whole_of(bits.read())
        mask.bits, mask.width, mask.height = bits, area.w, area.h
        return mask

    @cython.final
    cdef inline const mc_mask *read(self) except NULL:
        if self.bits is None:
            refuse_unmade()
        return self.bits.read()

    @cython.final
    cdef inline mc_point to_position(self, pos) except *:
        cdef mc_point at = to_pygame_point(pos)
        if not (0 <= at.x < self.width and 0 <= at.y < self.height):
            raise IndexError(f"{at.x}, {at.y} is out of bounds")
        return at

    @cython.final
    cdef inline bint has_area(self) noexcept:
        return self.width and self.height

    def get_size(self):
        return self.width, self.height

    def get_at(self, pos):
        cdef mc_point at = self.to_position(pos)
        return 1 if mc_mask_get(self.read(), at.x, at.y) else 0

    def set_at(self, pos, int value=1):
        cdef mc_point at = self.to_position(pos)
        mc_mask_set(self.bits.edit(), at.x, at.y, value != 0)

    def overlap(self, PygameMask other not None, offset):
        cdef mc_point at = to_pygame_point(offset), first
        if not mc_mask_overlap_point(self.read(), other.read(), at.x, at.y, &first):
            return None
        return first.x, first.y

    def overlap_area(self, PygameMask other not None, offset):
        cdef mc_point at = to_pygame_point(offset)
        return mc_mask_overlap_area(self.read(), other.read(), at.x, at.y)

    def draw(self, PygameMask other not None, offset):
        cdef mc_point at = to_pygame_point(offset)
        if self.has_area():
            mc_mask_draw_uncounted(self.bits.edit(), other.read(), at.x, at.y)

    def erase(self, PygameMask other not None, offset):
        cdef mc_point at = to_pygame_point(offset)
        if self.has_area():
            mc_mask_erase_uncounted(self.bits.edit(), other.read(), at.x, at.y, NULL)

    def count(self):
        return mc_mask_count(self.read())

    def fill(self):
        if self.has_area():
            mc_mask_fill_rect_uncounted(self.bits.edit(), mc_rect(0, 0, self.width, self.height))

    def clear(self):
        if self.has_area():
            mc_mask_clear(self.bits.edit())

    def invert(self):
        if self.has_area():
            mc_mask_invert(self.bits.edit())

    def outline(self, int every=1):
        """The pixels around the first island, clockwise and back to the first."""
        if every < 1:
            raise ValueError("every must be 1 or more")
        self.read()
        private = copy_mask(self.bits)
        cdef mc_rect bounds = mc_mask_bounds(private.own)
        if not bounds.w:
            return []
        cdef mc_point start = mc_point(bounds.x, bounds.y)
        while not mc_mask_get(private.own, start.x, start.y):
            start.x += 1
        cdef mc_point at = start
        cdef int first_way = next_way(private.own, at, 0), way = first_way
        cdef int64_t steps = 0
        points = [(at.x, at.y)]
        while way >= 0:
            at = mc_point(at.x + AROUND_X[way], at.y + AROUND_Y[way])
            steps += 1
            if steps % every == 0:
                points.append((at.x, at.y))
            way = next_way(private.own, at, way + 6)  # the edge is kept on the left
            if at.x == start.x and at.y == start.y and way == first_way:
                break
        return points


def second_moments(Mask mask not None):
    """The sums of x * x, x * y and y * y over the solid pixels."""
    cdef mc_rect area = whole_of(mask.read())
    cdef bytes data = Mask.to_bytes(mask)
    cdef const uint8_t *solid = inside(data)
    cdef int64_t x, y, xx = 0, xy = 0, yy = 0
    for y in range(area.h):
        for x in range(area.w):
            if solid[y * area.w + x]:
                xx += x * x
                xy += x * y
                yy += y * y
    return xx, xy, yy


def scale_by_corners(Mask mask not None, size):
    """As pygame scales: each new pixel takes the old one under its top left corner."""
    cdef mc_point sides = to_point(size)
    cdef mc_rect area = whole_of(mask.read())
    cdef int64_t x, y
    scaled = new_mask(sides.x, sides.y)
    cdef bytes old = Mask.to_bytes(mask), new = new_bytes(pixels_in(scaled))
    cdef bytes table = new_bytes(sides.x * sizeof(int32_t))
    cdef int32_t *columns = <int32_t *>inside(table)
    cdef const uint8_t *old_row
    cdef uint8_t *new_row
    for x in range(sides.x):
        columns[x] = x * area.w // sides.x
    for y in range(sides.y):
        old_row = inside(old) + y * area.h // sides.y * area.w
        new_row = inside(new) + y * sides.x
        for x in range(sides.x):
            new_row[x] = old_row[columns[x]]
    mc_mask_write_bytes(scaled.own, whole_of(scaled.own), inside(new), sides.x)
    return scaled
