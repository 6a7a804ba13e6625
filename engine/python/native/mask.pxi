# The Mask class. Its longer work is in mask_work.pxi.

cdef str MASK_SIZES = f"a mask has 1 to {MC_MAX_SIDE} pixels a side, and {MC_MAX_PIXELS} in all"
cdef str NEIGHBOURS = "neighbours is 4 or 8"


cdef Mask unmade_mask():
    return Mask.__new__(Mask)


cdef Mask new_mask(int32_t width, int32_t height):
    mask = unmade_mask()
    check(mc_mask_create(width, height, NULL, &mask.own), MASK_SIZES)
    return mask


cdef inline mc_rect whole_of(const mc_mask *mask) noexcept:
    return mc_rect(0, 0, mc_mask_width(mask), mc_mask_height(mask))


cdef object from_hit(mc_hit hit):
    if not hit.hit:
        return None
    return Hit(from_point(hit.pixel), from_point(hit.last_free), from_point(hit.normal),
               hit.distance)


@cython.no_gc_clear
cdef class Mask:
    """One bit a pixel, solid or not. Everything outside it is empty, and every call clips."""

    cdef mc_mask *own
    # Or else it is a view of this layer of this world.
    cdef World world
    cdef uint32_t category

    def __init__(self, size, bint fill=False):
        cdef mc_point sides = to_point(size)
        if self.own or self.world is not None:
            refuse_remaking()
        check(mc_mask_create(sides.x, sides.y, NULL, &self.own), MASK_SIZES)
        if fill:
            mc_mask_invert(self.own)

    def __dealloc__(self):
        mc_mask_destroy(self.own)

    @cython.final
    cdef inline const mc_mask *read(self) except NULL:
        return self.own if self.own else self.find_layer()

    @cython.final
    cdef inline mc_mask *edit(self) except NULL:
        if self.own:
            return self.own
        self.find_layer()
        return mc_world_edit_layer(self.world.edit(), self.category)

    @cython.final
    cdef const mc_mask *find_layer(self) except NULL:
        if self.world is None:
            refuse_unmade()
        cdef const mc_mask *layer = mc_world_layer(self.world.read(), self.category)
        if not layer:
            raise ValueError("this layer has been removed from its world")
        return layer

    # ---- From and to other forms ----

    @staticmethod
    def load(path, settings=None):
        """Loads the solid pixels of a PNG or BMP, by any image and colours `settings`."""
        return load_mask(to_path(path), Settings().assign(settings))

    def save(self, path):
        """Writes a 1-bit PNG: black solid on white."""
        save_mask(copy_mask(self), to_path(path))

    @staticmethod
    def from_buffer(data, size=None, uint8_t threshold=128):
        """From rows of numbers, where any but 0 is solid, or of RGBA bytes, where an alpha of
        `threshold` or more is. A flat buffer needs its `size`, as (width, height)."""
        return mask_from_numbers(Numbers(data), size, threshold)

    @staticmethod
    def from_surface(surface, uint8_t threshold=128):
        """The pixels of a pygame surface that are not its colour key or, where it has none, whose
        alpha is `threshold` or more."""
        from maskcast import _surfaces
        return _surfaces.opaque_pixels(surface, threshold)

    def to_surface(self, solid="white", empty=(0, 0, 0, 0)):
        """A new pygame surface in two colours."""
        from maskcast import _surfaces
        return _surfaces.two_colour_picture(self, solid, empty)

    def to_bytes(self, uint8_t solid=1, uint8_t empty=0):
        """A byte for each pixel, in reading order."""
        cdef mc_rect area = whole_of(self.read())
        data = new_bytes(<size_t>area.w * area.h)
        mc_mask_read_bytes(self.read(), area, inside(data), area.w, solid, empty)
        return data

    def __array__(self, dtype=None, copy=None):
        import numpy
        if copy is False:
            raise ValueError("a mask holds bits, so an array of it is always a copy")
        pixels = numpy.frombuffer(self.to_bytes(), bool).reshape(self.height, self.width)
        return numpy.array(pixels, dtype)

    def encode(self):
        """A compact, portable form for save games."""
        cdef size_t size
        mask = copy_mask(self)
        mc_mask_encode(mask.own, NULL, 0, &size)
        data = new_bytes(size)
        check(mc_mask_encode(mask.own, inside(data), size, &size))
        return data

    @staticmethod
    def decode(data):
        """Reads what `encode` wrote."""
        cdef bytes encoded = memoryview(data).tobytes()
        mask = unmade_mask()
        check(mc_mask_decode(inside(encoded), len(encoded), NULL, &mask.own),
              "expected what Mask.encode gave")
        return mask

    def copy(self):
        return copy_mask(self)

    def __copy__(self):
        return copy_mask(self)

    def __reduce__(self):
        return Mask.decode, (self.encode(),)

    def __repr__(self):
        return f"<Mask {self.width}x{self.height}>"

    def __eq__(self, other):
        if not isinstance(other, Mask):
            return NotImplemented
        return mc_mask_equals(self.read(), (<Mask?>other).read())

    # ---- Pixels and measures ----

    @property
    def width(self):
        return mc_mask_width(self.read())

    @property
    def height(self):
        return mc_mask_height(self.read())

    @property
    def size(self):
        return self.width, self.height

    def __getitem__(self, point):
        cdef mc_point at = to_point(point)
        return mc_mask_get(self.read(), at.x, at.y)

    def __setitem__(self, point, bint solid):
        cdef mc_point at = to_point(point)
        mc_mask_set(self.edit(), at.x, at.y, solid)

    def count(self, rect=None):
        """How many pixels are solid, in all or in `rect`."""
        cdef mc_rect area = whole_of(self.read()) if rect is None else to_rect(rect)
        return mc_mask_count_rect(self.read(), area)

    def bounds(self):
        """The smallest rectangle around the solid pixels, or None."""
        cdef mc_rect bounds = mc_mask_bounds(self.read())
        return from_rect(bounds) if bounds.w else None

    def centroid(self):
        """The mean of the solid pixels' coordinates, rounded down, or None."""
        cdef mc_point mean
        return from_point(mean) if mc_mask_centroid(self.read(), &mean) else None

    def slope(self, point, int32_t radius=8):
        """The surface near `point`, or None where no direction is favoured, as in open air."""
        cdef mc_point at = to_point(point)
        cdef mc_surface surface
        if not mc_mask_surface(self.read(), at.x, at.y, radius, &surface):
            return None
        return Slope((from_fixed(surface.normal_x), from_fixed(surface.normal_y)),
                     from_fixed(surface.angle))

    def regions(self, bint solid=True, int32_t neighbours=8):
        """The islands or, with `solid=False`, the caves. 8 neighbours suit solid, and 4 air."""
        return find_regions(copy_mask(self), solid, neighbours)

    def outlines(self, double tolerance=0, int32_t neighbours=8):
        """The edges as polygons, which stray from the pixels by at most `tolerance`."""
        return trace_outlines(copy_mask(self), to_fixed(tolerance), neighbours)

    # ---- Rays, sweeps and overlap ----

    def cast(self, start, end):
        """The first solid pixel on the line from `start` to `end`, both included, or None."""
        cdef mc_point a = to_point(start), b = to_point(end)
        cdef mc_hit hit
        mc_mask_cast(self.read(), a, b, &hit)
        return from_hit(hit)

    def cast_many(self, rays):
        """Casts rows of (start x, start y, end x, end y), from an array or any sequence."""
        return cast_rays(self, to_table(rays, 4))

    def line_of_sight(self, start, end):
        """Whether a cast would miss."""
        cdef mc_point a = to_point(start), b = to_point(end)
        return mc_mask_line_of_sight(self.read(), a, b)

    def sweep_rect(self, box, end):
        """What `box` meets as its top left corner goes to `end`, or None."""
        cdef mc_rect rect = to_rect(box)
        cdef mc_point to = to_point(end)
        cdef mc_hit hit
        mc_mask_sweep_rect(self.read(), rect, to, &hit)
        return from_hit(hit)

    def sweep(self, Mask other not None, start, end):
        """What `other` meets as its top left corner goes from `start` to `end`, or None."""
        cdef mc_point a = to_point(start), b = to_point(end)
        cdef mc_hit hit
        mc_mask_sweep(self.read(), other.read(), a, b, &hit)
        return from_hit(hit)

    def overlaps_rect(self, rect):
        cdef mc_rect area = to_rect(rect)
        return mc_mask_overlaps_rect(self.read(), area)

    def overlaps_circle(self, centre, int32_t radius):
        cdef mc_point at = to_point(centre)
        return mc_mask_overlaps_circle(self.read(), at.x, at.y, radius)

    def overlaps(self, Mask other not None, at=(0, 0)):
        """Whether `other`, with its top left corner `at` a point, shares a pixel with this."""
        cdef mc_point corner = to_point(at)
        return mc_mask_overlaps(self.read(), other.read(), corner.x, corner.y)

    def overlap_area(self, Mask other not None, at=(0, 0)):
        cdef mc_point corner = to_point(at)
        return mc_mask_overlap_area(self.read(), other.read(), corner.x, corner.y)

    def overlap_point(self, Mask other not None, at=(0, 0)):
        """The first shared pixel in reading order, or None."""
        cdef mc_point corner = to_point(at), first
        if not mc_mask_overlap_point(self.read(), other.read(), corner.x, corner.y, &first):
            return None
        return from_point(first)

    def nearest_fit(self, box, int32_t limit):
        """The top left corner of the nearest free place for `box` within `limit`, or None."""
        cdef mc_rect rect = to_rect(box)
        cdef mc_point place
        return from_point(place) if mc_mask_nearest_fit(self.read(), rect, limit, &place) else None

    # ---- Edits ----

    def fill(self, shape):
        """Makes a shape solid."""
        cdef Shape converted = Shape(shape)
        cdef mc_rect changed
        cdef int64_t pixels = fill_shape(self.edit(), converted.read(), &changed)
        return Change(pixels, from_rect(changed))

    def carve(self, shape, Mask spare=None):
        """Empties a shape, apart from the solid pixels of `spare`."""
        cdef Shape converted = Shape(shape)
        cdef mc_rect changed
        cdef int64_t pixels = carve_shape(self.edit(), converted.read(),
                                          NULL if spare is None else spare.read(), &changed)
        return Change(pixels, from_rect(changed))

    def xor(self, Mask other not None, at=(0, 0)):
        cdef mc_point corner = to_point(at)
        cdef mc_rect changed
        cdef int64_t pixels = mc_mask_xor(self.edit(), other.read(), corner.x, corner.y, &changed)
        return Change(pixels, from_rect(changed))

    def intersect(self, Mask other not None, at=(0, 0)):
        """Keeps only the pixels that `other` shares."""
        cdef mc_point corner = to_point(at)
        cdef mc_rect changed
        cdef int64_t pixels = mc_mask_intersect(self.edit(), other.read(), corner.x, corner.y,
                                                &changed)
        return Change(pixels, from_rect(changed))

    def flood_fill(self, point, bint solid=True, int32_t neighbours=4):
        """Sets `point`, and all that is joined to it and was like it."""
        cdef mc_point at = to_point(point)
        cdef mc_rect changed
        cdef int64_t pixels
        check(mc_mask_flood_fill(self.edit(), at.x, at.y, solid, neighbours, &pixels, &changed),
              NEIGHBOURS)
        return Change(pixels, from_rect(changed))

    def clear(self):
        mc_mask_clear(self.edit())

    def invert(self):
        mc_mask_invert(self.edit())

    def flip(self, bint left_to_right=False, bint top_to_bottom=False):
        mc_mask_flip(self.edit(), left_to_right, top_to_bottom)

    def dilate(self, int32_t left=0, int32_t up=0, int32_t right=0, int32_t down=0):
        """Grows the solid by so many pixels towards each side."""
        mc_mask_dilate(self.edit(), left, up, right, down)

    def erode(self, int32_t left=0, int32_t up=0, int32_t right=0, int32_t down=0):
        """Wears so many pixels off each side of the solid."""
        mc_mask_erode(self.edit(), left, up, right, down)

    # ---- New masks from old ----

    def cropped(self, rect):
        """`rect` may reach outside the mask."""
        return crop_mask(self, to_rect(rect))

    def scaled(self, size):
        """Each new pixel takes the old one under its centre."""
        return scale_mask(copy_mask(self), to_point(size))

    def rotated(self, double degrees):
        """Turned anticlockwise about its centre, and large enough to lose nothing."""
        return rotate_mask(copy_mask(self), to_fixed(degrees))

    def convolved(self, Mask other not None):
        """Every place where `other` would overlap this, by its bottom right pixel."""
        return convolve_masks(copy_mask(self), copy_mask(other))
