# The shapes that masks and worlds are edited with.

@cython.final
@cython.internal
@cython.no_gc_clear
cdef class Shape:
    """A Circle, Capsule, Polygon, Stamp or rectangle as an mc_shape."""

    cdef mc_shape shape
    cdef bytes points
    cdef Mask mask

    def __cinit__(self, shape):
        if isinstance(shape, Circle):
            self.shape.kind = MC_SHAPE_CIRCLE
            self.shape.at = to_point(shape.centre)
            self.shape.radius = to_int(shape.radius)
        elif isinstance(shape, Capsule):
            self.shape.kind = MC_SHAPE_CAPSULE
            self.shape.at = to_point(shape.start)
            self.shape.to = to_point(shape.end)
            self.shape.radius = to_int(shape.radius)
        elif isinstance(shape, Polygon):
            self.shape.kind = MC_SHAPE_POLYGON
            self.points = to_table(shape.points, 2)
            self.shape.points = <const mc_point *>inside(self.points)
            self.shape.count = len(self.points) // sizeof(mc_point)
        elif isinstance(shape, Stamp):
            self.shape.kind = MC_SHAPE_MASK
            self.shape.at = to_point(shape.at)
            self.mask = <Mask?>shape.mask
        else:
            self.shape.kind = MC_SHAPE_RECT
            self.shape.rect = to_rect(shape)

    cdef const mc_shape *read(self) except NULL:
        if self.shape.kind == MC_SHAPE_MASK:
            self.shape.mask = self.mask.read()
        return &self.shape


cdef int64_t fill_shape(mc_mask *mask, const mc_shape *s, mc_rect *changed) noexcept:
    if s.kind == MC_SHAPE_CIRCLE:
        return mc_mask_fill_circle(mask, s.at.x, s.at.y, s.radius, changed)
    if s.kind == MC_SHAPE_CAPSULE:
        return mc_mask_fill_capsule(mask, s.at, s.to, s.radius, changed)
    if s.kind == MC_SHAPE_POLYGON:
        return mc_mask_fill_polygon(mask, s.points, s.count, changed)
    if s.kind == MC_SHAPE_MASK:
        return mc_mask_draw(mask, s.mask, s.at.x, s.at.y, changed)
    return mc_mask_fill_rect(mask, s.rect, changed)


cdef int64_t carve_shape(mc_mask *mask, const mc_shape *s, const mc_mask *spare,
                         mc_rect *changed) noexcept:
    if s.kind == MC_SHAPE_CIRCLE:
        return mc_mask_carve_circle(mask, s.at.x, s.at.y, s.radius, spare, changed)
    if s.kind == MC_SHAPE_CAPSULE:
        return mc_mask_carve_capsule(mask, s.at, s.to, s.radius, spare, changed)
    if s.kind == MC_SHAPE_POLYGON:
        return mc_mask_carve_polygon(mask, s.points, s.count, spare, changed)
    if s.kind == MC_SHAPE_MASK:
        return mc_mask_erase(mask, s.mask, s.at.x, s.at.y, spare, changed)
    return mc_mask_carve_rect(mask, s.rect, spare, changed)
