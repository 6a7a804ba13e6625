# A game written in Python, as an mc_game.
#
# A state is what the game's `save` gives, pickled, after its length. An exception cannot pass
# through the library, so the first is kept for Verifier to raise, and the game is then lost.

@cython.final
@cython.internal
@cython.no_gc_clear
cdef class GameAdapter:
    cdef mc_game callbacks
    cdef object game, failure

    def __cinit__(self, game):
        for name in ("buttons", "save", "load", "step", "where"):
            if not hasattr(game, name):
                raise TypeError(f"the game has no `{name}`")
        self.game = game
        mc_game_init(&self.callbacks, sizeof(mc_game))
        self.callbacks.buttons = game.buttons
        if not self.callbacks.buttons:
            raise ArgumentError("the game's `buttons` has no bits")
        size = getattr(game, "state_size", None) or 4 * len(pickle.dumps(game.save())) + 256
        if not 0 < size <= MC_MAX_GAME_STATE - sizeof(uint32_t):
            raise LimitError(f"a state of {size} bytes is past the limit of {MC_MAX_GAME_STATE}")
        self.callbacks.state_size = size + sizeof(uint32_t)
        self.callbacks.context = <void *>self
        self.callbacks.save = save_game
        self.callbacks.load = load_game
        self.callbacks.step = step_game
        self.callbacks.where = locate_game
        if hasattr(game, "resources"):
            self.callbacks.resources = count_resources

    cdef int raise_failure(self) except -1:
        if self.failure is not None:
            raise self.failure
        return 0


cdef void save_game(void *context, void *state) noexcept:
    adapter = <GameAdapter>context
    cdef size_t room = adapter.callbacks.state_size - sizeof(uint32_t)
    cdef bytes data
    memset(state, 0, adapter.callbacks.state_size)
    if adapter.failure is not None:
        return
    try:
        data = pickle.dumps(adapter.game.save())
        if <size_t>len(data) > room:
            raise LimitError(f"a state has grown to {len(data)} bytes, so give the game a "
                             f"`state_size` above {room}")
        (<uint32_t *>state)[0] = len(data)
        memcpy(<uint32_t *>state + 1, inside(data), len(data))
    except BaseException as failure:
        adapter.failure = failure


cdef void load_game(void *context, const void *state) noexcept:
    adapter = <GameAdapter>context
    cdef const uint32_t *length = <const uint32_t *>state
    if adapter.failure is not None:
        return
    try:
        adapter.game.load(pickle.loads((<const char *>(length + 1))[:length[0]]))
    except BaseException as failure:
        adapter.failure = failure


cdef int32_t step_game(void *context, uint32_t buttons) noexcept:
    adapter = <GameAdapter>context
    if adapter.failure is not None:
        return MC_GAME_LOST
    try:
        status = adapter.game.step(buttons)
        if status not in (MC_GAME_GOING, MC_GAME_WON, MC_GAME_LOST):
            raise TypeError(f"the game's `step` gave {status!r}, which is not a GameStatus")
        return status
    except BaseException as failure:
        adapter.failure = failure
    return MC_GAME_LOST


cdef mc_rect locate_game(void *context) noexcept:
    adapter = <GameAdapter>context
    try:
        if adapter.failure is None:
            return to_rect(adapter.game.where())
    except BaseException as failure:
        adapter.failure = failure
    return mc_rect(0, 0, 1, 1)


cdef uint64_t count_resources(void *context) noexcept:
    adapter = <GameAdapter>context
    try:
        if adapter.failure is None:
            return adapter.game.resources() & 0xFFFFFFFFFFFFFFFF
    except BaseException as failure:
        adapter.failure = failure
    return 0
