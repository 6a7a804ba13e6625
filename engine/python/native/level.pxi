# The Level class.

cdef tuple EDITOR_ENDINGS = (b".tmx", b".tmj", b".json", b".world", b".ldtk")
cdef tuple OBJECT_KINDS = ("goal", "item", "door", "platform", "patrol", "link")


cdef Level unmade_level():
    return Level.__new__(Level)


cdef Level copy_level(Level level):
    copy = unmade_level()
    check(mc_level_copy(level.read(), NULL, &copy.own))
    return copy


cdef str object_name(const mc_level *level, int32_t kind, int32_t index):
    return to_str(mc_level_object(level, kind, index).name)


cdef tuple level_objects(const mc_level *level, int32_t kind):
    return tuple([LevelObject(OBJECT_KINDS[kind], i, object_name(level, kind, i),
                              from_rect(mc_level_object(level, kind, i).rect))
                  for i in range(mc_level_object_count(level, kind))])


@cython.final
cdef class Level:
    """A world, a way of moving, a spawn and objects. Only its world can change."""

    cdef mc_level *own

    def __init__(self, World world not None, settings=None):
        cdef Settings given = Settings().assign(settings)
        cdef mc_error error
        if self.own:
            refuse_remaking()
        check_message(mc_level_from_world(world.edit(), given.own, NULL, &self.own, &error), &error)

    def __dealloc__(self):
        mc_level_destroy(self.own)

    cdef mc_level *read(self) except NULL:
        if not self.own:
            refuse_unmade()
        return self.own

    @staticmethod
    def load(path, settings=None, *, config=None, replay=None):
        """Loads a PNG, a BMP, or a file of Tiled or LDtk. Its level files come first, with `config`
        in place of maskcast.ini; then what a `replay` needs; and then `settings`."""
        cdef bytes map_path = to_path(path), config_path = None if config is None else to_path(config)
        cdef const char *file = map_path
        cdef const char *shared = NULL if config_path is None else <const char *>config_path
        cdef bint from_editor = map_path.lower().endswith(EDITOR_ENDINGS)
        cdef Settings found = Settings()
        cdef mc_error error
        cdef mc_status status
        with nogil:
            status = mc_settings_load_for_map(found.own, file, shared, &error)
        check_message(status, &error)
        if replay is not None:
            Recording(replay).apply_settings(found)
        found.assign(settings)
        level = unmade_level()
        with nogil:
            if from_editor:
                status = mc_level_import(file, found.own, NULL, NULL, &level.own, &error)
            else:
                status = mc_level_load(file, found.own, NULL, &level.own, &error)
        check_message(status, &error)
        return level

    @staticmethod
    def from_buffer(data, size=None, settings=None):
        """From rows of bytes: grey, grey and alpha, RGB or RGBA. A flat buffer needs its `size`."""
        cdef Numbers numbers = Numbers(data)
        cdef Settings given = Settings().assign(settings)
        cdef mc_pixels pixels
        cdef mc_error error
        cdef mc_status status
        memset(&pixels, 0, sizeof(pixels))
        pixels.height, pixels.width, pixels.channels = numbers.picture_shape(size)
        if numbers.item_size != 1 or numbers.is_bool:
            raise TypeError("a level's pixels are bytes; for others, use Level(World(mask))")
        pixels.bytes = inside(numbers.data)
        pixels.stride = <ptrdiff_t>pixels.width * pixels.channels
        level = unmade_level()
        with nogil:
            status = mc_level_create(&pixels, given.own, NULL, &level.own, &error)
        check_message(status, &error)
        return level

    @staticmethod
    def from_surface(surface, settings=None):
        """From the pixels of a pygame surface."""
        from maskcast import _surfaces
        return Level.from_buffer(_surfaces.rgba(surface), surface.get_size(), settings)

    def copy(self):
        return copy_level(self)

    def __copy__(self):
        return copy_level(self)

    @property
    def world(self):
        """The world, to ask and to dig. Its platforms and doors are as at the start."""
        cdef World world = World.__new__(World)
        world.level = self
        return world

    def world_at(self, uint32_t tick, items=()):
        """The world with its platforms, doors and items as they are at `tick`, once the items of
        these names have been collected. It cannot be edited."""
        cdef World world = self.world
        cdef int32_t index
        for name in items:
            index = mc_level_find_object(self.read(), MC_OBJECT_ITEM, to_text(name))
            if index < 0:
                raise ArgumentError(f"the level has no item {name!r}")
            world.moment.items[index // 32] |= <uint32_t>1 << index % 32
        world.moment.tick = tick
        world.posed = True
        return world

    def items_in(self, box):
        """The names of the items that `box` touches."""
        cdef mc_rect rect = to_rect(box)
        cdef mc_moment moment
        cdef int32_t i
        memset(&moment, 0, sizeof(moment))
        if not mc_moment_collect(&moment, self.read(), rect):
            return frozenset()
        return frozenset([object_name(self.own, MC_OBJECT_ITEM, i)
                          for i in range(mc_level_object_count(self.own, MC_OBJECT_ITEM))
                          if moment.items[i // 32] >> i % 32 & 1])

    @property
    def controller(self):
        """That of an actor without items."""
        cdef Controller controller = Controller.__new__(Controller)
        controller.make(mc_level_settings(self.read()))
        return controller

    @property
    def settings(self):
        """The keys that were set, as a new dictionary."""
        return from_settings(mc_level_settings(self.read()))

    @property
    def spawn(self):
        """None when none is given and the actor can stand nowhere."""
        cdef mc_point spawn
        return from_point(spawn) if mc_level_spawn(self.read(), &spawn) else None

    @property
    def sensors(self):
        """The category of each sensor, by its name."""
        cdef const char *name
        sensors = {}
        while (name := mc_level_sensor_name(self.read(), len(sensors))) != NULL:
            sensors[to_str(name)] = Category.sensor(len(sensors))
        return sensors

    @property
    def findings(self):
        """What building the level found wrong."""
        return tuple([from_finding(mc_level_finding(self.own, i), NULL)
                      for i in range(mc_level_finding_count(self.read()))])

    @property
    def goals(self):
        return level_objects(self.read(), MC_OBJECT_GOAL)

    @property
    def items(self):
        return level_objects(self.read(), MC_OBJECT_ITEM)

    @property
    def doors(self):
        return level_objects(self.read(), MC_OBJECT_DOOR)

    @property
    def platforms(self):
        return level_objects(self.read(), MC_OBJECT_PLATFORM)

    @property
    def patrols(self):
        return level_objects(self.read(), MC_OBJECT_PATROL)

    @property
    def links(self):
        return level_objects(self.read(), MC_OBJECT_LINK)
