# Work on masks that may take long. A mask that is called `private` is a copy, made for the call.

cdef enum:
    LARGE_MASK = 1 << 18  # pixels
    RAYS_A_SLICE = 16384
    CONVOLVE_SLICE = 1 << 34  # pixels of one mask times pixels of the other


cdef inline int64_t pixels_in(Mask private) noexcept:
    return <int64_t>mc_mask_width(private.own) * mc_mask_height(private.own)


cdef Mask copy_mask(Mask mask):
    copy = unmade_mask()
    check(mc_mask_copy(mask.read(), NULL, &copy.own))
    return copy


cdef Mask crop_mask(Mask mask, mc_rect rect):
    cropped = unmade_mask()
    check(mc_mask_crop(mask.read(), rect, NULL, &cropped.own), MASK_SIZES)
    return cropped


cdef Mask load_mask(const char *path, Settings settings):
    cdef mc_error error
    cdef mc_status status
    mask = unmade_mask()
    with nogil:
        status = mc_mask_load(path, settings.own, NULL, &mask.own, &error)
    check_message(status, &error)
    return mask


cdef int save_mask(Mask private, const char *path) except -1:
    cdef mc_error error
    cdef mc_status status
    with nogil:
        status = mc_mask_save(private.own, path, &error)
    return check_message(status, &error)


cdef Mask mask_from_numbers(Numbers numbers, size, uint8_t threshold):
    cdef int32_t width, height, channels
    cdef Py_ssize_t i
    height, width, channels = numbers.picture_shape(size)
    if channels != 1 and (channels != 4 or numbers.item_size != 1):
        raise ArgumentError("a pixel of a mask is one number, or four bytes with alpha last")
    mask = new_mask(width, height)
    data = numbers.data
    if numbers.item_size > 1:
        data = new_bytes(numbers.count)
        for i in range(numbers.count):
            inside(data)[i] = numbers.at(i) != 0
    if channels == 1:
        mc_mask_write_bytes(mask.own, whole_of(mask.own), inside(data), width)
    else:
        mc_mask_write_rgba(mask.own, whole_of(mask.own), inside(data), width * 4, threshold)
    return mask


cdef Mask scale_mask(Mask private, mc_point size):
    scaled = unmade_mask()
    released = release_lock_if(<int64_t>size.x * size.y > LARGE_MASK)
    status = mc_mask_scale(private.own, size.x, size.y, NULL, &scaled.own)
    retake_lock(released)
    check(status, MASK_SIZES)
    return scaled


cdef Mask rotate_mask(Mask private, mc_fixed degrees):
    turned = unmade_mask()
    released = release_lock_if(pixels_in(private) > LARGE_MASK)
    status = mc_mask_rotate(private.own, degrees, NULL, &turned.own)
    retake_lock(released)
    check(status, MASK_SIZES)
    return turned


cdef Mask convolve_masks(Mask private, Mask other):
    """Takes `other` in strips of columns, so that Ctrl+C is seen between them."""
    cdef mc_rect area = whole_of(private.own), brush = whole_of(other.own)
    cdef int64_t column_cost = pixels_in(private) * brush.h
    cdef int32_t columns = max(1, min(brush.w, <int64_t>CONVOLVE_SLICE // column_cost)), left = 0
    result = new_mask(area.w + brush.w - 1, area.h + brush.h - 1)
    while left < brush.w:
        strip = crop_mask(other, mc_rect(left, 0, min(columns, brush.w - left), brush.h))
        part = unmade_mask()
        released = release_lock_if(pixels_in(result) > LARGE_MASK)
        status = mc_mask_convolve(private.own, strip.own, NULL, &part.own)
        retake_lock(released)
        check(status)
        left += mc_mask_width(strip.own)
        mc_mask_draw_uncounted(result.own, part.own, brush.w - left, 0)
        PyErr_CheckSignals()
    return result


cdef object cast_rays(Mask mask, bytes table):
    cdef const mc_point *ends = <const mc_point *>inside(table)
    cdef Py_ssize_t count = len(table) // (2 * sizeof(mc_point)), done = 0, i
    cdef bint is_long = count > RAYS_A_SLICE
    cdef const mc_mask *terrain
    if is_long:
        mask = copy_mask(mask)
    cdef mc_hit *hits = <mc_hit *>allocate(count, sizeof(mc_hit))
    try:
        while done < count:
            terrain = mask.read()
            released = release_lock_if(is_long)
            for i in range(done, min(done + RAYS_A_SLICE, count)):
                mc_mask_cast(terrain, ends[2 * i], ends[2 * i + 1], &hits[i])
            retake_lock(released)
            done += RAYS_A_SLICE
            PyErr_CheckSignals()
        return Hits(to_column(&hits.hit, count, sizeof(mc_hit), "?"),
                    to_column(&hits.pixel.x, count, sizeof(mc_hit), "i"),
                    to_column(&hits.pixel.y, count, sizeof(mc_hit), "i"),
                    to_column(&hits.normal.x, count, sizeof(mc_hit), "i"),
                    to_column(&hits.normal.y, count, sizeof(mc_hit), "i"),
                    to_column(&hits.distance, count, sizeof(mc_hit), "i"))
    finally:
        PyMem_Free(hits)


cdef list trace_outlines(Mask private, mc_fixed tolerance, int32_t neighbours):
    cdef mc_outlines *outlines = NULL
    cdef const mc_point *points
    cdef int32_t count, index, i
    released = release_lock_if(pixels_in(private) > LARGE_MASK)
    status = mc_outlines_trace(private.own, neighbours, tolerance, NULL, &outlines)
    retake_lock(released)
    check(status, f"{NEIGHBOURS}, and tolerance is not negative")
    try:
        found = []
        for index in range(mc_outlines_count(outlines)):
            points = mc_outlines_points(outlines, index, &count)
            found.append(Outline([from_point(points[i]) for i in range(count)],
                                 mc_outlines_is_hole(outlines, index)))
        return found
    finally:
        mc_outlines_destroy(outlines)


cdef Regions find_regions(Mask private, bint solid, int32_t neighbours):
    cdef Regions regions = Regions.__new__(Regions)
    released = release_lock_if(pixels_in(private) > LARGE_MASK)
    status = mc_regions_find(private.own, solid, neighbours, NULL, &regions.own)
    retake_lock(released)
    check(status, NEIGHBOURS)
    return regions


@cython.final
cdef class Regions:
    """What `Mask.regions` found, in the reading order of their first pixels."""

    cdef mc_regions *own

    def __dealloc__(self):
        mc_regions_destroy(self.own)

    cdef const mc_regions *read(self) except NULL:
        if not self.own:
            raise ValueError("regions come from Mask.regions")
        return self.own

    def __len__(self):
        return mc_regions_count(self.read())

    def __getitem__(self, index):
        cdef int32_t i = range(len(self))[index]
        return Region(i, mc_regions_area(self.own, i), from_rect(mc_regions_bounds(self.own, i)))

    def __iter__(self):
        return iter([self[i] for i in range(len(self))])

    def at(self, point):
        """The region that holds a pixel, or None."""
        cdef mc_point at = to_point(point)
        cdef int32_t index = mc_regions_at(self.read(), at.x, at.y)
        return self[index] if index >= 0 else None

    def mask(self, region):
        """A mask the size of the region's bounds, in which it alone is solid."""
        cdef int32_t index = region.number
        mask = unmade_mask()
        check(mc_regions_crop(self.read(), index, NULL, &mask.own), "there is no such region")
        return mask
