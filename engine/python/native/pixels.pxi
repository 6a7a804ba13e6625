# Loops over the pixels of pygame surfaces, for _surfaces.py.

@cython.final
@cython.internal
cdef class Pixels:
    """Holds what Surface.get_view("2") gives: columns first, and 1 to 4 bytes a pixel."""

    cdef Py_buffer view
    cdef int32_t width, height
    cdef Py_ssize_t depth

    def __cinit__(self, source, bint writable):
        PyObject_GetBuffer(source, &self.view, PyBUF_RECORDS if writable else PyBUF_RECORDS_RO)
        self.depth = self.view.itemsize
        if (self.view.ndim != 2 or self.depth > 4 or self.view.strides[0] != self.depth
                or max(self.view.shape[0], self.view.shape[1]) > INT32_MAX):
            raise ArgumentError("expected a surface's view of whole pixels")
        self.width, self.height = self.view.shape[0], self.view.shape[1]

    def __dealloc__(self):
        PyBuffer_Release(&self.view)

    cdef inline uint8_t *at(self, int64_t x, int64_t y) noexcept:
        return <uint8_t *>self.view.buf + x * self.depth + y * self.view.strides[1]


cdef inline void copy_pixel(void *to, const void *source, Py_ssize_t depth) noexcept:
    # With a constant size, the compiler makes the usual case one move.
    if depth == 4:
        memcpy(to, source, 4)
    else:
        memcpy(to, source, depth)


cdef uint32_t to_pixel(bytes pixel, Py_ssize_t depth) except? 0:
    cdef uint32_t value = 0
    if len(pixel) != depth:
        raise ArgumentError(f"expected a pixel of {depth} bytes")
    memcpy(&value, inside(pixel), depth)
    return value


def mask_of_last_bytes(view, uint8_t threshold):
    """The pixels, of four bytes, whose last is `threshold` or more."""
    cdef Pixels pixels = Pixels(view, False)
    if pixels.depth != 4:
        raise ArgumentError("expected pixels of four bytes")
    mask = new_mask(pixels.width, pixels.height)
    mc_mask_write_rgba(mask.own, whole_of(mask.own), pixels.at(0, 0), pixels.view.strides[1],
                       threshold)
    return mask


def mask_of_other_pixels(view, bytes key not None):
    """The pixels whose bytes are not those of `key`."""
    cdef Pixels pixels = Pixels(view, False)
    cdef uint32_t empty = to_pixel(key, pixels.depth), value = 0
    cdef int32_t x, y, width = pixels.width
    cdef Py_ssize_t depth = pixels.depth
    cdef const uint8_t *row
    mask = new_mask(width, pixels.height)
    data = new_bytes(pixels_in(mask))
    cdef uint8_t *solid = inside(data)
    for y in range(pixels.height):
        row = pixels.at(0, y)
        for x in range(width):
            copy_pixel(&value, row + x * depth, depth)
            solid[<int64_t>y * width + x] = value != empty
    mc_mask_write_bytes(mask.own, whole_of(mask.own), solid, width)
    return mask


def near_colours(bytes colours not None, bytes targets not None, limits):
    """For each RGB colour, a byte that says whether each channel is less than its limit away from
    the target's. `targets` has one colour, or as many."""
    cdef int red, green, blue
    red, green, blue = limits
    if len(targets) != 3 and len(targets) != len(colours):
        raise ArgumentError("expected one target, or one for each colour")
    cdef Py_ssize_t count = len(colours) // 3, stride = 0 if len(targets) == 3 else 3, i
    data = new_bytes(count)
    cdef uint8_t *near = inside(data)
    cdef const uint8_t *a = inside(colours)
    cdef const uint8_t *b = inside(targets)
    for i in range(count):
        near[i] = ((abs(<int>a[0] - b[0]) < red) & (abs(<int>a[1] - b[1]) < green)
                   & (abs(<int>a[2] - b[2]) < blue))
        a += 3
        b += stride
    return data


def paint(Mask mask not None, bint solid, view, at, source):
    """Paints the mask's solid or empty pixels on a view, with its corner `at` a point. `source` is
    the bytes of one pixel, or a view that lies over the mask."""
    cdef Pixels target = Pixels(view, True), picture = None
    cdef mc_point corner = to_point(at)
    cdef mc_rect area = whole_of(mask.read())
    cdef Py_ssize_t depth = target.depth, source_stride = 0
    cdef uint32_t colour = 0
    if isinstance(source, bytes):
        colour = to_pixel(source, depth)
    else:
        picture = Pixels(source, False)
        if picture.depth != depth:
            raise ArgumentError("the surfaces differ in depth")
        area.w, area.h = min(area.w, picture.width), min(area.h, picture.height)
        source_stride = depth

    cdef int64_t left = max(0, -<int64_t>corner.x), top = max(0, -<int64_t>corner.y), x, y
    cdef int64_t width = min(area.w, <int64_t>target.width - corner.x) - left
    cdef int64_t height = min(area.h, <int64_t>target.height - corner.y) - top
    if width <= 0 or height <= 0:
        return
    data = new_bytes(width * height)
    cdef const uint8_t *chosen = inside(data)
    cdef const uint8_t *paints = <const uint8_t *>&colour
    cdef uint8_t *row
    mc_mask_read_bytes(mask.read(), mc_rect(left, top, width, height), inside(data), width, solid,
                       not solid)
    for y in range(top, top + height):
        row = target.at(corner.x + left, corner.y + y)
        if picture is not None:
            paints = picture.at(left, y)
        for x in range(width):
            if chosen[x]:
                copy_pixel(row + x * depth, paints + x * source_stride, depth)
        chosen += width
