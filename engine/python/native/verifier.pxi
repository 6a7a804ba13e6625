# The library's verifier, for verifying.py.

cdef mc_verify_options to_options(budget, uint64_t seed, bint quick, bint timing) except *:
    cdef mc_verify_options options
    mc_verify_options_init(&options, sizeof(options))
    if budget is not None:
        options.budget = budget
    if options.budget < 0:
        raise ArgumentError("a budget cannot be negative")
    options.seed = seed
    options.skip = MC_SKIP_FLOOR | MC_SKIP_LINT | MC_SKIP_ADVICE if quick else 0
    options.measure = MC_MEASURE_TIMING if timing else 0
    return options


@cython.final
@cython.no_gc_clear
cdef class Verifier:
    """Works on its own copy of a level. With `route`, a Play and a rectangle, it has only that to
    find, and needs no level."""

    cdef mc_verifier *own
    cdef GameAdapter game
    cdef tuple goals, items
    cdef bint busy

    def __cinit__(self, Level level, *, game=None, bint patrols=False, route=None, budget=None,
                  uint64_t seed=0, bint quick=False, bint timing=False, offers=()):
        cdef mc_verify_options options = to_options(budget, seed, quick, timing)
        cdef Play start
        cdef mc_rect target
        cdef Recording recording
        self.goals, self.items = ((), ()) if level is None else (level.goals, level.items)
        if route is not None:
            start, target = <Play?>route[0], to_rect(route[1])
            check(mc_verifier_create_route(start.stage(), &start.play, target, &options, NULL,
                                           &self.own), "a target needs an area")
        elif game is not None:
            self.game = GameAdapter(game)
            check(mc_verifier_create_game(&self.game.callbacks,
                                          NULL if level is None else level.read(), &options, NULL,
                                          &self.own))
            self.game.raise_failure()
        elif level is None:
            raise TypeError("expected a level or a game")
        elif patrols:
            check(mc_verifier_create_patrols(level.read(), &options, NULL, &self.own))
        else:
            check(mc_verifier_create(level.read(), &options, NULL, &self.own))
        for replay in offers:
            recording = Recording(replay)
            check(mc_verifier_offer(self.own, recording.own))

    def __dealloc__(self):
        mc_verifier_destroy(self.own)

    def step(self, int64_t states, bint give_up=False):
        """Visits about so many more states, and gives the report if it is done."""
        cdef mc_status status
        if self.busy:
            raise RuntimeError("the verifier is already in a step")
        if give_up:
            mc_verifier_stop(self.own)
        self.busy = True
        released = release_lock_if(self.game is None)
        status = mc_verifier_step(self.own, states)
        retake_lock(released)
        try:
            if self.game is not None:
                self.game.raise_failure()
            check(status)
            if not mc_verifier_report(self.own):
                return None
            return from_report(mc_verifier_report(self.own), mc_verifier_states(self.own),
                               self.goals, self.items)
        finally:
            self.busy = False
