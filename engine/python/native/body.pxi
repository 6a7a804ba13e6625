# Free bodies.

@cython.no_gc_clear
cdef class Body:
    """A shell, a grenade or a crate, which flies, bounces and comes to rest."""

    cdef readonly World world
    cdef mc_body body
    cdef mc_body_options options

    def __init__(self, World world not None, box, speed=(0, 0), *, response=None, blocking=None,
                 gravity=None, max_speed=None, bounce=None, friction=None, rest_speed=None,
                 wind=None, drag=None):
        cdef mc_body_options *options = &self.options
        mc_body_options_init(options, sizeof(mc_body_options))
        if response is not None:
            options.response = Response(response)
        if blocking is not None:
            options.blocking = blocking
        set_fixed(&options.gravity, gravity)
        set_fixed(&options.max_speed, max_speed)
        set_fixed(&options.bounce, bounce)
        set_fixed(&options.friction, friction)
        set_fixed(&options.rest_speed, rest_speed)
        set_fixed(&options.wind, wind)
        set_fixed(&options.drag, drag)
        self.body.box = to_rect(box)
        self.speed = speed
        self.world = world

    @property
    def box(self):
        return from_rect(self.body.box)

    @property
    def speed(self):
        """In pixels a tick. It may be set."""
        return from_fixed(self.body.speed_x), from_fixed(self.body.speed_y)

    @speed.setter
    def speed(self, speed):
        cdef mc_point to = to_fixed_pair(speed)
        self.body.speed_x, self.body.speed_y = to.x, to.y

    @property
    def resting(self):
        return self.body.resting != 0

    def tick(self):
        """Advances by a sixtieth of a second, and gives what happened."""
        if self.world is None:
            refuse_unmade()
        return Event(mc_body_tick(&self.body, &self.options, self.world.read(), NULL))


cdef int set_fixed(mc_fixed *field, number) except -1:
    """None leaves the library's default."""
    if number is not None:
        field[0] = to_fixed(number)
    return 0
