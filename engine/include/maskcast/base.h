/* Numbers, geometry, memory and errors, as every other header uses them.
 *
 * x grows to the right and y downwards. The library keeps no mutable globals, and never prints,
 * exits or aborts. Any number of threads may use one object through const pointers. */
#ifndef MASKCAST_BASE_H
#define MASKCAST_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A game that compiles the library into a shared one of its own may define this. */
#ifndef MC_API
#if defined(_WIN32) && defined(MC_BUILDING)
#define MC_API __declspec(dllexport)
#elif defined(__GNUC__) && defined(MC_BUILDING)
#define MC_API __attribute__((visibility("default")))
#else
#define MC_API
#endif
#endif

#ifdef __cplusplus
#define MC_BEGIN_DECLS extern "C" {
#define MC_END_DECLS }
#else
#define MC_BEGIN_DECLS
#define MC_END_DECLS
#endif

MC_BEGIN_DECLS

#define MC_VERSION "1.1.0"
/** For `#if`: 10000 * major + 100 * minor + patch. */
#define MC_VERSION_NUMBER 10100

/** The version of the library that is linked, which may be newer than MC_VERSION. */
MC_API const char *mc_version(void);

/** An image has at most this many pixels a side, and this many in all. */
#define MC_MAX_SIDE 65536
#define MC_MAX_PIXELS (1 << 28)

typedef struct mc_point {
    int32_t x, y;
} mc_point;

/** Half-open: two rectangles that share only an edge do not overlap. */
typedef struct mc_rect {
    int32_t x, y, w, h;
} mc_rect;

/** A number in 65536ths. Speeds are in pixels a tick, and a second has 60 ticks. */
typedef int32_t mc_fixed;
#define MC_ONE 65536
#define MC_FIXED(number) ((mc_fixed)((number)*MC_ONE + ((number) < 0 ? -0.5 : 0.5)))
#define MC_TICKS_PER_SECOND 60

/** MC_OK or a failure. Later releases may add failures. */
typedef int32_t mc_status;
enum {
    MC_OK = 0,
    MC_ERROR_ARGUMENT = 1, /**< an argument or a setting is not valid */
    MC_ERROR_MEMORY = 2,   /**< the allocator returned NULL */
    MC_ERROR_LIMIT = 3,    /**< the input is past a stated limit */
    MC_ERROR_FORMAT = 4,   /**< the bytes are damaged, or of another kind */
    MC_ERROR_VERSION = 5,  /**< the bytes were written by a later release */
    MC_ERROR_FILE = 6,     /**< a file could not be read or written */
    MC_ERROR_CAPACITY = 7  /**< the caller's buffer is too small */
};

/** A few words for a status; never NULL. */
MC_API const char *mc_status_text(mc_status status);

/** Why a call failed, for a person to read. Every `mc_error *` argument may be NULL. */
typedef struct mc_error {
    char message[1024];
} mc_error;

/** Where an object gets its memory; NULL in its place means the C library. Objects keep a copy.
 *  `allocate` returns memory aligned as malloc's is, or NULL. `release` is never given NULL. */
typedef struct mc_allocator {
    void *(*allocate)(void *context, size_t size);
    void (*release)(void *context, void *memory);
    void *context;
} mc_allocator;

MC_END_DECLS

#endif
