#include <maskcast/base.h>

const char *mc_version(void)
{
    return MC_VERSION;
}

const char *mc_status_text(mc_status status)
{
    switch (status) {
    case MC_OK:
        return "no error";
    case MC_ERROR_ARGUMENT:
        return "not a valid argument";
    case MC_ERROR_MEMORY:
        return "out of memory";
    case MC_ERROR_LIMIT:
        return "past a limit";
    case MC_ERROR_FORMAT:
        return "damaged, or not in the expected format";
    case MC_ERROR_VERSION:
        return "written by a later release";
    case MC_ERROR_FILE:
        return "cannot read or write the file";
    case MC_ERROR_CAPACITY:
        return "the buffer is too small";
    default:
        return "unknown error";
    }
}
