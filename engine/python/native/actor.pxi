# Controllers, and the actors that they move.

@cython.final
cdef class Controller:
    """How actors move. It takes the keys of a level file's [actor] section, and never changes."""

    cdef mc_controller *own

    def __init__(self, **keys):
        cdef Settings settings = Settings().assign({f"actor.{key}": keys[key] for key in keys})
        self.make(settings.own)

    def __dealloc__(self):
        mc_controller_destroy(self.own)

    cdef int make(self, const mc_settings *settings) except -1:
        cdef mc_tuning tuning
        cdef mc_abilities abilities
        cdef mc_error error
        if self.own:
            refuse_remaking()
        mc_tuning_init(&tuning, sizeof(tuning))
        mc_abilities_init(&abilities, sizeof(abilities))
        mc_settings_tuning(settings, &tuning)
        mc_settings_abilities(settings, &abilities)
        return check_message(mc_controller_create_with(&tuning, &abilities, NULL, &self.own, &error),
                             &error)

    cdef const mc_controller *read(self) except NULL:
        if not self.own:
            refuse_unmade()
        return self.own

    @property
    def size(self):
        """The width and height of its actors."""
        cdef const mc_tuning *tuning = mc_controller_tuning(self.read())
        return tuning.width, tuning.height

    @property
    def rules(self):
        """The version of the movement rules."""
        return mc_controller_tuning(self.read()).rules

    def can_stand(self, World world not None, at):
        """Whether an idle actor would stay there, alive."""
        cdef mc_point soles = to_point(at)
        return mc_controller_can_stand(self.read(), world.read(), soles.x, soles.y)


cdef class Mover:
    """What is known of an actor. Its position is the middle of its soles."""

    cdef mc_events events

    cdef mc_actor *state(self) except NULL:
        refuse_unmade()

    cdef const mc_controller *rule(self) except NULL:
        refuse_unmade()

    @property
    def position(self):
        return Point(self.state().x, self.state().y)

    @property
    def box(self):
        """The pixels that it covers."""
        return from_rect(mc_controller_box(self.rule(), self.state().x, self.state().y))

    @property
    def speed(self):
        """In pixels a tick."""
        return from_fixed(self.state().speed_x), from_fixed(self.state().speed_y)

    @property
    def mode(self):
        return Mode(to_str(mc_mode_name(self.state().mode)))

    @property
    def facing(self):
        """-1 for left, 1 for right."""
        return self.state().facing

    @property
    def ground(self):
        """The id of what it stands on or hangs from: 0 for nothing, and -1 for terrain."""
        return self.state().ground

    @property
    def touched(self):
        """Every category that it overlapped in its last tick."""
        return Category(self.events.touched)

    def impulse(self, speed):
        """Adds a speed that fades out, such as knock-back."""
        cdef mc_point push = to_fixed_pair(speed)
        mc_actor_impulse(self.state(), self.rule(), push.x, push.y)

    def set_speed(self, speed):
        """Sets the speed outright, for a move of the game's own."""
        cdef mc_point to = to_fixed_pair(speed)
        mc_actor_set_speed(self.state(), self.rule(), to.x, to.y)


@cython.no_gc_clear
cdef class Actor(Mover):
    """One who walks, jumps and falls in a world."""

    cdef readonly World world
    cdef readonly Controller controller
    cdef mc_actor actor

    def __init__(self, World world not None, at, Controller controller=None):
        cdef mc_point soles = to_point(at)
        if controller is None:
            controller = Controller()
        mc_actor_place(&self.actor, controller.read(), world.read(), soles.x, soles.y)
        self.world, self.controller = world, controller

    cdef mc_actor *state(self) except NULL:
        return &self.actor

    cdef const mc_controller *rule(self) except NULL:
        if self.controller is None:
            refuse_unmade()
        return self.controller.read()

    def place(self, at):
        """Starts afresh at a position."""
        cdef mc_point soles = to_point(at)
        mc_actor_place(&self.actor, self.rule(), self.world.read(), soles.x, soles.y)

    def tick(self, uint32_t buttons=0, stick=(0, 0)):
        """Advances by a sixtieth of a second, and gives what happened."""
        cdef mc_input held = to_input(to_buttons(buttons), stick)
        return Event(mc_actor_tick(&self.actor, self.rule(), self.world.read(), held, &self.events))

    def change_controller(self, Controller controller not None):
        """As for running or crouching. False, with nothing changed, if the box does not fit."""
        if not mc_actor_change_controller(&self.actor, self.rule(), controller.read(),
                                          self.world.read()):
            return False
        self.controller = controller
        return True

    def copy(self):
        """Another actor in the same state, and in the same world."""
        cdef Actor copy = Actor.__new__(Actor)
        copy.actor, copy.events = self.actor, self.events
        copy.world, copy.controller = self.world, self.controller
        return copy

    def __copy__(self):
        return self.copy()


@cython.final
@cython.no_gc_clear
cdef class Crowd:
    """Many actors that share a world and a controller, and are ticked in one call."""

    cdef readonly World world
    cdef readonly Controller controller
    cdef mc_actor *actors
    cdef Py_ssize_t count

    def __cinit__(self, World world not None, positions, Controller controller=None):
        cdef Py_ssize_t i
        table = to_table(positions, 2)
        cdef const mc_point *soles = <const mc_point *>inside(table)
        self.world = world
        self.controller = Controller() if controller is None else controller
        self.actors = <mc_actor *>allocate(len(table) // sizeof(mc_point), sizeof(mc_actor))
        self.count = len(table) // sizeof(mc_point)
        for i in range(self.count):
            mc_actor_place(&self.actors[i], self.controller.read(), world.read(), soles[i].x,
                           soles[i].y)

    def __dealloc__(self):
        PyMem_Free(self.actors)

    def __len__(self):
        return self.count

    def __getitem__(self, index):
        cdef Py_ssize_t i = range(self.count)[index]
        cdef Actor copy = Actor.__new__(Actor)
        copy.actor, copy.world, copy.controller = self.actors[i], self.world, self.controller
        return copy

    def __setitem__(self, index, Actor actor not None):
        cdef Py_ssize_t i = range(self.count)[index]
        if actor.world is not self.world or actor.controller is not self.controller:
            raise ArgumentError("the actor has another world or another controller")
        self.actors[i] = actor.actor

    def tick(self, buttons=0):
        """Takes buttons for all, or for each, and gives each one's events."""
        cdef Py_ssize_t stride = PySequence_Check(buttons), i
        table = to_table(buttons if stride else [buttons], 1)
        if stride and len(table) != self.count * sizeof(int32_t):
            raise ArgumentError(f"expected buttons for {self.count} actors, not {len(buttons)}")
        events = new_bytes(self.count * sizeof(uint32_t))
        cdef mc_input held = to_input(0, (0, 0))
        for i in range(self.count):
            to_buttons((<const int32_t *>inside(table))[i * stride])
        cdef const mc_controller *controller = self.controller.read()
        cdef const mc_world *world = self.world.read()
        for i in range(self.count):
            held.buttons = (<const int32_t *>inside(table))[i * stride]
            (<uint32_t *>inside(events))[i] = mc_actor_tick(&self.actors[i], controller, world,
                                                            held, NULL)
        return memoryview(events).cast("I")

    @property
    def x(self):
        return to_column(&self.actors.x, self.count, sizeof(mc_actor), "i")

    @property
    def y(self):
        return to_column(&self.actors.y, self.count, sizeof(mc_actor), "i")
