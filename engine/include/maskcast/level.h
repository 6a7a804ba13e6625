/* A level: a world, a tuning, a spawn and objects, built from pixels and settings. */
#ifndef MASKCAST_LEVEL_H
#define MASKCAST_LEVEL_H

#include <maskcast/settings.h>

MC_BEGIN_DECLS

typedef struct mc_level mc_level;

/** Bytes a pixel are 1 for grey, 2 for grey and alpha, 3 for RGB and 4 for RGBA. */
typedef struct mc_pixels {
    const uint8_t *bytes;
    ptrdiff_t stride; /**< bytes from one row to the next; negative if stored bottom up */
    /** NULL, or 256 RGBA entries that the pixels, one byte each, are indices into. */
    const uint8_t *palette;
    int32_t width, height, channels;
    uint32_t reserved[5];
} mc_pixels;

/** Writes `count` pixels of row `y`, from column `x`, as 4 bytes each. Those outside the image are
 *  all zeroes. */
MC_API void mc_pixels_read_rgba(const mc_pixels *pixels, int32_t x, int32_t y, int32_t count,
                                uint8_t *rgba);
/** Makes the terrain that a level of these pixels would have. NULL settings are the defaults. */
MC_API mc_status mc_mask_from_pixels(const mc_pixels *pixels, const mc_settings *settings,
                                     const mc_allocator *allocator, mc_mask **out, mc_error *error);

/** Builds a level, keeping neither argument. NULL settings are the defaults. Flaws such as a
 *  buried spawn are findings, not failures. */
MC_API mc_status mc_level_create(const mc_pixels *pixels, const mc_settings *settings,
                                 const mc_allocator *allocator, mc_level **out, mc_error *error);
/** The same from a world that the game has made, which is copied without any other level's objects.
 *  Image settings do not apply. The world keeps each edge that the settings do not name, unless the
 *  style is topdown. */
MC_API mc_status mc_level_from_world(const mc_world *world, const mc_settings *settings,
                                     const mc_allocator *allocator, mc_level **out,
                                     mc_error *error);
MC_API mc_status mc_level_copy(const mc_level *level, const mc_allocator *allocator,
                               mc_level **out);
MC_API void mc_level_destroy(mc_level *level);

MC_API const mc_world *mc_level_world(const mc_level *level);
/** The world, to dig and paint. */
MC_API mc_world *mc_level_edit_world(mc_level *level);
/** That of an actor without items; see mc_play_controller. */
MC_API const mc_controller *mc_level_controller(const mc_level *level);
/** Changes the tuning, in the level's settings too, and replaces its controller. The spawn and the
 *  edges stay as they are. After a change of style, place the actor again. */
MC_API mc_status mc_level_set_tuning(mc_level *level, const mc_tuning *tuning, mc_error *error);
/** The same for the abilities. The world stays as it is, so ladders that this turns on lack their
 *  tops until mc_world_add_ladder_tops. */
MC_API mc_status mc_level_set_abilities(mc_level *level, const mc_abilities *abilities,
                                        mc_error *error);
MC_API const mc_settings *mc_level_settings(const mc_level *level);
/** False when none is given and the actor can stand nowhere; `spawn` is then the map's middle. */
MC_API bool mc_level_spawn(const mc_level *level, mc_point *spawn);
/** The rule that chose the solid pixels, such as "dark". */
MC_API const char *mc_level_solid_rule(const mc_level *level);
/** The name of MC_SENSOR(index), or NULL. */
MC_API const char *mc_level_sensor_name(const mc_level *level, int32_t index);

enum {
    MC_OBJECT_GOAL = 0,
    MC_OBJECT_ITEM = 1,
    MC_OBJECT_DOOR = 2,
    MC_OBJECT_PLATFORM = 3,
    MC_OBJECT_PATROL = 4,
    MC_OBJECT_LINK = 5
};

#define MC_MAX_GOALS 1024
#define MC_MAX_ITEMS 1024
#define MC_MAX_DOORS 256
#define MC_MAX_PLATFORMS 256
#define MC_MAX_PATROLS 64
#define MC_MAX_LINKS 256
/** Of one platform's path. */
#define MC_MAX_POINTS 64
/** Items that grant abilities. */
#define MC_MAX_GRANTS 6

/** The pointers last as long as the level. */
typedef struct mc_object {
    const char *name;
    const mc_mask *shape; /**< a painted blob, as large as `rect`; NULL for a plain rectangle */
    mc_rect rect;         /**< at tick 0 */
    mc_point to;          /**< the last point of a platform's path; where a link leads */
    uint32_t categories;
    int32_t solid;       /**< its id in the world; MC_ID_NONE for a patrol */
    int32_t point_count; /**< of a platform's path; see mc_level_platform_point */
    uint32_t loops;      /**< 1 for a platform that goes on from its last point to its start */
    uint32_t button;     /**< MC_UP or MC_DOWN for a link that is taken by it; 0 for one by touch */
    uint32_t reserved[5];
} mc_object;

/** The objects of each kind are numbered from 0. */
MC_API int32_t mc_level_object_count(const mc_level *level, int32_t kind);
/** NULL where there is none. */
MC_API const mc_object *mc_level_object(const mc_level *level, int32_t kind, int32_t index);
/** The point `index`, from 0, that a platform's top left corner travels to; false past the last. */
MC_API bool mc_level_platform_point(const mc_level *level, int32_t platform, int32_t index,
                                    mc_point *point);
/** The index of the object of this name, in any letter case, or -1. Where none has exactly this
 *  name, invisible characters such as a zero-width space do not count. */
MC_API int32_t mc_level_find_object(const mc_level *level, int32_t kind, const char *name);

enum {
    MC_SEVERITY_NOTE = 0, /**< only of mc_report_note */
    MC_SEVERITY_WARNING = 1,
    MC_SEVERITY_ERROR = 2
};

/** Something wrong with a level. It lasts as long as its owner. */
typedef struct mc_finding {
    const char *code; /**< such as "spawn-buried" */
    const char *message;
    int32_t severity;
    int32_t count;         /**< how many places it stands for */
    mc_rect rect;          /**< where, or the first place of several */
    const mc_rect *places; /**< the first places, starting with `rect` */
    int32_t place_count;   /**< `count` or fewer */
    uint32_t reserved[7];
} mc_finding;

/** What building the level found: flaws of its files, the solid rule's warnings, colours, the
 *  spawn. */
MC_API int32_t mc_level_finding_count(const mc_level *level);
MC_API const mc_finding *mc_level_finding(const mc_level *level, int32_t index);

MC_END_DECLS

#endif
