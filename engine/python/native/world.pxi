# The World class.

cdef str OWN_SOLID = "the id is not that of a solid which was added to this world"
cdef str NEW_SOLID = "a solid needs an area and a category, and a place near the map"


@cython.no_gc_clear
cdef class World:
    """Terrain, layers over it, extra solids, and what lies past the map's edges."""

    cdef mc_world *own
    # Or else it is this level's world: the one to edit, or how that looks at `moment`.
    cdef Level level
    cdef bint posed
    cdef mc_moment moment
    cdef mc_world_room room

    def __init__(self, Mask terrain not None):
        if self.own or self.level is not None:
            refuse_remaking()
        check(mc_world_create(terrain.read(), NULL, &self.own))

    def __dealloc__(self):
        mc_world_destroy(self.own)

    @cython.final
    cdef const mc_world *read(self) except NULL:
        if self.posed:
            return mc_level_world_at(self.level.read(), &self.moment, &self.room)
        return self.edit()

    @cython.final
    cdef mc_world *edit(self) except NULL:
        if self.own:
            return self.own
        if self.level is None:
            refuse_unmade()
        if self.posed:
            raise ValueError("a world from Level.world_at is only to look at; edit Level.world")
        return mc_level_edit_world(self.level.read())

    def copy(self):
        cdef World copy = World.__new__(World)
        check(mc_world_copy(self.edit(), NULL, &copy.own))
        return copy

    def __copy__(self):
        return self.copy()

    @property
    def size(self):
        cdef mc_rect area = mc_world_map_rect(self.read())
        return area.w, area.h

    def set_edges(self, int32_t sides=Edge.WALL, int32_t top=Edge.OPEN, int32_t bottom=Edge.KILL):
        check(mc_world_set_edges(self.edit(), sides, top, bottom),
              "each is an Edge, and only the sides wrap")

    # ---- Layers ----

    @property
    def terrain(self):
        """The solid layer."""
        return self.layer(MC_SOLID)

    def layer(self, uint32_t category):
        """A live view of one category's layer, or None. An edit to it changes that layer alone."""
        if not mc_world_layer(self.read(), category):
            return None
        view = unmade_mask()
        view.world, view.category = self, category
        return view

    def set_layer(self, uint32_t category, Mask mask):
        """Copies `mask` into a layer. None removes the layer."""
        check(mc_world_set_layer(self.edit(), category, NULL if mask is None else mask.read()),
              "a layer has one category and the terrain's size, and the terrain cannot be removed")

    def add_ladder_tops(self):
        """Lets the top of every ladder be stood on, as a level does."""
        check(mc_world_add_ladder_tops(self.edit()))

    def dig(self, shape, uint32_t categories=Category.DIGGABLE, bint solids=False):
        """Digs a shape out, sparing steel. With `solids`, out of added masks too."""
        cdef Shape converted = Shape(shape)
        cdef mc_rect changed
        cdef int64_t pixels
        check(mc_world_dig_shape(self.edit(), converted.read(), categories, solids, &pixels,
                                 &changed))
        return Change(pixels, from_rect(changed))

    def build(self, shape, uint32_t categories=Category.SOLID):
        """Adds a shape to the layers of these categories."""
        cdef Shape converted = Shape(shape)
        cdef mc_rect changed
        cdef int64_t pixels
        check(mc_world_build_shape(self.edit(), converted.read(), categories, &pixels, &changed))
        return Change(pixels, from_rect(changed))

    # ---- Extra solids: lifts, doors, crates ----

    def add_rect(self, rect, uint32_t categories=Category.SOLID):
        """Adds a solid, and gives its id."""
        cdef mc_rect area = to_rect(rect)
        cdef int32_t solid
        check(mc_world_add_rect(self.edit(), area, categories, &solid), NEW_SOLID)
        return solid

    def add_mask(self, Mask mask not None, at, uint32_t categories=Category.SOLID):
        """Adds a copy of `mask` as a solid, and gives its id."""
        cdef mc_point corner = to_point(at)
        cdef int32_t solid
        check(mc_world_add_mask(self.edit(), mask.read(), corner.x, corner.y, categories, &solid),
              NEW_SOLID)
        return solid

    def remove_solid(self, int32_t solid):
        check(mc_world_remove_solid(self.edit(), solid), OWN_SOLID)

    def enable_solid(self, int32_t solid, bint enabled=True):
        check(mc_world_enable_solid(self.edit(), solid, enabled), OWN_SOLID)

    def begin_tick(self):
        """Call this, then move the solids, then tick each actor and body once."""
        mc_world_begin_tick(self.edit())

    def move_solid(self, int32_t solid, by):
        """Moves a solid so that it carries its riders and pushes what is in its way."""
        cdef mc_point step = to_point(by)
        check(mc_world_move_solid(self.edit(), solid, step.x, step.y),
              f"{OWN_SOLID}, or it moves over {MC_MAX_SIDE} pixels in a tick")

    def place_solid(self, int32_t solid, at):
        """Puts a solid's top left corner at a point, without carrying or pushing."""
        cdef mc_point corner = to_point(at)
        check(mc_world_place_solid(self.edit(), solid, corner.x, corner.y), OWN_SOLID)

    def solid_rect(self, int32_t solid):
        """Where a solid is, or None for an id that is not in use."""
        cdef mc_rect rect = mc_world_solid_rect(self.read(), solid)
        return from_rect(rect) if rect.w else None

    def solid_motion(self, int32_t solid):
        """How far a solid has moved in this tick."""
        return from_point(mc_world_solid_motion(self.read(), solid))

    # ---- Queries. The solid `ignored` is as if it were not there. ----

    def overlaps(self, box, uint32_t categories=Category.SOLID, int32_t ignored=0):
        """Whether anything of these categories lies in `box`."""
        cdef mc_rect rect = to_rect(box)
        return mc_world_overlaps_ignoring(self.read(), rect, categories, ignored, NULL)

    def cast(self, start, end, uint32_t categories=Category.SOLID, int32_t ignored=0):
        """The first thing of these categories on a line, or None."""
        cdef mc_point a = to_point(start), b = to_point(end)
        cdef mc_world_hit hit
        if not mc_world_cast_ignoring(self.read(), a, b, categories, ignored, &hit):
            return None
        return WorldHit(from_point(hit.pixel), from_point(hit.last_free), from_point(hit.normal),
                        hit.distance, hit.id, Category(hit.categories))

    def move(self, box, by, uint32_t blocking=Category.SOLID | Category.ONE_WAY, int32_t ignored=0):
        """Where `box` ends if it goes sideways and then up or down, stopping flush."""
        cdef mc_rect rect = to_rect(box)
        cdef mc_point step = to_point(by)
        cdef mc_move move
        mc_world_move_ignoring(self.read(), &rect, step.x, step.y, blocking, ignored, &move)
        return Move(from_rect(move.box), Side(move.sides), Category(move.touched), move.id_x,
                    move.id_y, move.buried != 0)
