# Between replay.py's plain data and the library's replays.

cdef enum:
    TICKS_A_SLICE = 20000
    CARVE_COST = 500  # in ticks


cdef object from_step(const mc_replay_step *step):
    if step.kind == MC_STEP_INPUT:
        return replays.Hold(step.ticks, step.input.buttons,
                            (from_fixed(step.input.stick_x), from_fixed(step.input.stick_y)))
    if step.kind == MC_STEP_CARVE:
        return replays.Carve((step.x, step.y), step.radius)
    kind = replays.Impulse if step.kind == MC_STEP_IMPULSE else replays.SetSpeed
    return kind((from_fixed(step.x), from_fixed(step.y)))


cdef object from_expectation(const mc_expectation *expected):
    if expected.name:
        kind = replays.ExpectGoal if expected.kind == MC_OBJECT_GOAL else replays.ExpectItem
        return kind(to_str(expected.name))
    return replays.ExpectWin() if expected.win else replays.ExpectAt(from_point(expected.at))


cdef object from_replay(const mc_replay *replay):
    if not replay:
        return None
    cdef const mc_replay_step *step
    cdef const mc_expectation *expected
    cdef const char *assignment
    steps, expectations, settings = [], [], []
    while (step := mc_replay_step_at(replay, len(steps))) != NULL:
        steps.append(from_step(step))
    while (expected := mc_replay_expectation_at(replay, len(expectations))) != NULL:
        expectations.append(from_expectation(expected))
    while (assignment := mc_replay_setting_at(replay, len(settings))) != NULL:
        settings.append(to_str(assignment))
    rules = None if mc_replay_follows_level(replay) else mc_replay_rules(replay)
    return replays.Replay(steps, expectations, settings, rules, mc_replay_is_for_game(replay))


@cython.final
@cython.internal
cdef class Recording:
    """The library's copy of a Replay."""

    cdef mc_replay *own

    def __cinit__(self, replay):
        check(mc_replay_create(NULL, &self.own))
        for step in replay.steps:
            self.add_step(step)
        for expected in replay.expectations:
            self.add_expectation(expected)
        for assignment in replay.settings:
            check(mc_replay_add_setting(self.own, to_text(assignment)), f"{assignment!r}")
        if replay.rules is None:
            mc_replay_follow_level(self.own)
        else:
            check(mc_replay_set_rules(self.own, replay.rules), f"rules {replay.rules}")
        mc_replay_set_for_game(self.own, replay.for_game)

    def __dealloc__(self):
        mc_replay_destroy(self.own)

    cdef int add_step(self, step) except -1:
        cdef mc_point pair
        if isinstance(step, replays.Hold):
            status = mc_replay_add_input(self.own, to_input(step.buttons, step.stick), step.ticks)
        elif isinstance(step, replays.Carve):
            pair = to_point(step.centre)
            status = mc_replay_add_carve(self.own, pair.x, pair.y, step.radius)
        elif isinstance(step, replays.Impulse):
            pair = to_fixed_pair(step.speed)
            status = mc_replay_add_impulse(self.own, pair.x, pair.y)
        elif isinstance(step, replays.SetSpeed):
            pair = to_fixed_pair(step.speed)
            status = mc_replay_add_speed(self.own, pair.x, pair.y)
        else:
            raise TypeError(f"{step!r} is not a step of a replay")
        return 0 if status == MC_OK else check(status, f"{step!r}")

    cdef int add_expectation(self, expected) except -1:
        cdef mc_point at
        if isinstance(expected, replays.ExpectGoal):
            status = mc_replay_expect_object(self.own, MC_OBJECT_GOAL, to_text(expected.name))
        elif isinstance(expected, replays.ExpectItem):
            status = mc_replay_expect_object(self.own, MC_OBJECT_ITEM, to_text(expected.name))
        elif isinstance(expected, replays.ExpectAt):
            at = to_point(expected.position)
            status = mc_replay_expect_at(self.own, at.x, at.y)
        elif isinstance(expected, replays.ExpectWin):
            status = mc_replay_expect_win(self.own)
        else:
            raise TypeError(f"{expected!r} is not an expectation")
        return check(status, f"{expected!r}")

    def apply_settings(self, Settings settings not None):
        cdef mc_error error
        check_message(mc_replay_apply_settings(self.own, settings.own, &error), &error)

    cdef int refuse_unsuited(self, const mc_level *level) except -1:
        cdef Settings needed = Settings()
        self.apply_settings(needed)
        lacking = [f"{name}={value}" for name, value in from_settings(needed.own).items()
                   if setting_value(mc_level_settings(level), name) != value]
        cdef int32_t rules = mc_replay_rules(self.own)
        if (not mc_replay_follows_level(self.own)
                and rules != mc_controller_tuning(mc_level_controller(level)).rules):
            lacking.append(f"rules {rules}")
        if lacking:
            raise ArgumentError(f"the replay needs {' and '.join(lacking)}, so load its level with "
                                "Level.load(path, replay=replay)")
        return 0


def load_replay(path):
    cdef bytes encoded = to_path(path)
    cdef const char *file = encoded
    cdef mc_replay *replay = NULL
    cdef mc_error error
    cdef mc_status status
    with nogil:
        status = mc_replay_load(file, NULL, &replay, &error)
    check_message(status, &error)
    try:
        return from_replay(replay)
    finally:
        mc_replay_destroy(replay)


def save_replay(replay, path):
    cdef Recording recording = Recording(replay)
    cdef bytes encoded = to_path(path)
    cdef const char *file = encoded
    cdef mc_error error
    cdef mc_status status
    with nogil:
        status = mc_replay_save(recording.own, NULL, 0, file, &error)
    check_message(status, &error)


cdef bint play_slice(const mc_replay *replay, mc_replay_cursor *cursor, mc_play *play,
                     mc_level *level) noexcept nogil:
    """False once the replay or the run is over."""
    cdef const mc_replay_step *step
    cdef int32_t spent = 0
    while spent < TICKS_A_SLICE:
        step = mc_replay_step_at(replay, cursor.step)
        if not mc_replay_advance_once(replay, cursor, play, level):
            return False
        spent += CARVE_COST if step.kind == MC_STEP_CARVE else 1
    return True


def play_replay(replay, Level level not None, bint check_expectations):
    cdef Recording recording = Recording(replay)
    if mc_replay_is_for_game(recording.own):
        raise ArgumentError("the replay is for a game's own code; give that its buttons()")
    recording.refuse_unsuited(level.read())
    cdef Play run = Play(copy_level(level))
    cdef mc_level *private = run.stage()
    cdef mc_replay_cursor cursor = mc_replay_cursor(0, 0)
    cdef bint going = True
    cdef mc_error error
    while going:
        with nogil:
            going = play_slice(recording.own, &cursor, &run.play, private)
        PyErr_CheckSignals()
    if check_expectations and not mc_replay_check(recording.own, &run.play, private, &error):
        raise ReplayError(to_str(error.message))
    return run
