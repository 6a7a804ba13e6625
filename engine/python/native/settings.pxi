# Settings, which Python sees as a mapping from "section.key" to a value.

cdef dict from_settings(const mc_settings *settings):
    cdef const mc_setting *setting
    cdef int32_t index = 0
    given = {}
    while (setting := mc_settings_at(settings, index)) != NULL:
        if setting.key[0]:
            given[f"{to_str(setting.section)}.{to_str(setting.key)}"] = to_str(setting.value)
        index += 1
    return given


cdef str setting_value(const mc_settings *settings, str name):
    """The value of "section.key", or its default."""
    cdef char value[MC_MAX_VALUE + 1]
    section, _, key = name.rpartition(".")
    check(mc_settings_get(settings, to_text(section), to_text(key), value, sizeof(value)))
    return to_str(value)


@cython.final
@cython.internal
cdef class Settings:
    cdef mc_settings *own

    def __cinit__(self):
        check(mc_settings_create(NULL, &self.own))

    def __dealloc__(self):
        mc_settings_destroy(self.own)

    def assign(self, values):
        cdef mc_error error
        for assignment in assignments(values):
            check_message(mc_settings_assign(self.own, to_text(assignment), &error), &error)
        return self
