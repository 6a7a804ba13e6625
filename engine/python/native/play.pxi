# The Play class.

@cython.no_gc_clear
cdef class Play(Mover):
    """A run through a level: its actor, its time, its items and its patrols."""

    cdef readonly Level level
    cdef mc_play play

    def __init__(self, Level level not None):
        if self.level is not None:
            refuse_remaking()
        mc_play_start(&self.play, level.read())
        self.level = level

    cdef mc_level *stage(self) except NULL:
        if self.level is None:
            refuse_unmade()
        return self.level.read()

    cdef mc_actor *state(self) except NULL:
        return &self.play.actor

    cdef const mc_controller *rule(self) except NULL:
        return mc_play_controller(&self.play, self.stage())

    def tick(self, uint32_t buttons=0, stick=(0, 0)):
        """Advances by a sixtieth of a second, and gives what happened. Once the run is over, it
        changes nothing."""
        cdef mc_input held = to_input(to_buttons(buttons), stick)
        return Event(mc_play_tick(&self.play, self.stage(), held, &self.events))

    def place(self, at):
        """Starts the actor afresh, also after a goal or death. Time and items are kept."""
        cdef mc_point soles = to_point(at)
        mc_play_place(&self.play, self.stage(), soles.x, soles.y)

    @property
    def ticks(self):
        return self.play.tick

    @property
    def over(self):
        """Whether the actor has touched a goal or died."""
        self.stage()
        return mc_play_over(&self.play)

    @property
    def goal(self):
        """The name of the goal that was touched, or None."""
        cdef const mc_level *level = self.stage()
        return object_name(level, MC_OBJECT_GOAL, self.play.goal) if self.play.goal >= 0 else None

    @property
    def items(self):
        """The names of those that have been collected."""
        cdef const mc_level *level = self.stage()
        return frozenset([object_name(level, MC_OBJECT_ITEM, i)
                          for i in range(mc_level_object_count(level, MC_OBJECT_ITEM))
                          if mc_play_has_item(&self.play, i)])

    def rect_of(self, thing):
        """Where one of the level's objects is now. None for a collected item or an open door."""
        cdef int32_t kind = OBJECT_KINDS.index(thing.kind), index = thing.number
        cdef mc_rect rect
        if not mc_play_object_rect(&self.play, self.stage(), kind, index, &rect):
            return None
        return from_rect(rect)

    def copy(self):
        """Another run in the same state, and in the same level."""
        cdef Play copy = Play.__new__(Play)
        copy.level, copy.play, copy.events = self.level, self.play, self.events
        return copy

    def __copy__(self):
        return self.copy()

    def hash(self):
        """Of the run and the terrain. It is the same on every platform."""
        return mc_play_hash(&self.play, self.stage())

    def snapshot(self):
        """The run and all digging, in a portable form."""
        cdef size_t size = 0
        mc_snapshot_encode(&self.play, self.stage(), NULL, 0, &size)
        data = new_bytes(size)  # making bytes runs no Python code, so the size still holds
        check(mc_snapshot_encode(&self.play, self.stage(), inside(data), size, &size))
        return data

    def restore(self, snapshot):
        """Goes back to a snapshot, with the level's terrain. Bad bytes change nothing."""
        cdef bytes data = memoryview(snapshot).tobytes()
        cdef mc_error error
        check_message(mc_snapshot_decode(&self.play, self.stage(), inside(data), len(data), &error),
                      &error)
