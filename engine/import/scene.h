/* What an editor's file holds, in terms that no longer depend on the editor. */
#ifndef MC_IMPORT_SCENE_H
#define MC_IMPORT_SCENE_H

#include "import/job.h"
#include "import/transform.h"

/* What a selector can ask about. */
typedef enum mc__label_kind {
    MC_LABEL_LAYER,
    MC_LABEL_VALUE,
    MC_LABEL_CLASS,
    MC_LABEL_PROPERTY,
    MC_LABEL_TILESET,
    MC_LABEL_TILE,
    MC_LABEL_NAME,
    MC_LABEL_KINDS
} mc__label_kind;

/** The text of a tile's label when it has collision shapes. Another holds its number. */
#define MC_SHAPED "shaped"

/** Lists of labels share their tails: an object's go on into its tile's, a layer's into its
 *  group's. */
typedef struct mc__label {
    const struct mc__label *next;
    mc__label_kind kind;
    bool overrides; /**< it hides later such classes or names, or later values of its property */
    const char *text;
    const char *value; /**< of a property */
    void **target;     /**< NULL, or the memo of the mc__thing that a property refers to */
} mc__label;

typedef enum mc__figure_kind {
    MC_FIGURE_BOX,
    MC_FIGURE_ELLIPSE,
    MC_FIGURE_CAPSULE,
    MC_FIGURE_POLYGON,
    MC_FIGURE_LINE
} mc__figure_kind;

/** The first three kinds reach from 0,0 to `size`; the others have `spots`. */
typedef struct mc__figure {
    mc__figure_kind kind;
    int32_t count;
    mc__spot size, *spots;
    mc__transform place;
} mc__figure;

/** A part of an image file. */
typedef struct mc__picture {
    const char *path;       /**< NULL for none */
    const char *key_colour; /**< "", or RRGGBB that counts as transparent */
    mc_point corner;        /**< of the part, or of the first tile of a sheet */
    int32_t index, spacing; /**< the part's place in a sheet, and the gap between tiles */
    const char *named_in;   /**< for messages */
} mc__picture;

typedef struct mc__tile {
    const mc__label *labels;
    int32_t number;  /**< its place in the scene's `tiles` */
    mc_point size;   /**< 0, 0 for an IntGrid value, and for an image layer */
    mc__spot offset; /**< from where it would be drawn otherwise */
    bool fits_grid, keeps_aspect;
    mc__picture picture;
    mc__figure *shapes;
    int32_t shape_count;
    /* What draw/ has worked out. */
    struct mc__stamp *stamps[MC_FLIPS];
    const mc__label *last_layer;
    struct mc__selector *last_selector;
} mc__tile;

/** A map of Tiled's, or a level of LDtk's. */
typedef struct mc__area {
    struct mc__area *next;
    const char *name;
    mc_rect rect;      /**< in its own coordinates */
    mc_point origin;   /**< where its 0,0 lies: in its plane, and once joined, in the map */
    const void *plane; /**< the same for areas that may touch: those of one world and depth */
} mc__area;

/** Where things lie: a layer of an area. */
typedef struct mc__layer {
    const mc__label *labels; /**< the first is its own name */
    const mc__area *area;
    mc__spot offset;
} mc__layer;

typedef struct mc__grid {
    struct mc__grid *next;
    mc__layer layer;
    mc_point corner, cell; /**< in pixels, before the layer's offset */
    int32_t columns, rows;
    bool cropped; /**< its cells are plain, and end where its area does */
    /** 0 for none, or else a tile's number times MC_FLIPS, plus its flips. */
    uint32_t *cells;
} mc__grid;

/** An object, an entity, an image, or a tile that is on no grid. */
typedef struct mc__thing {
    struct mc__thing *next;
    mc__layer layer;
    const mc__label *labels;
    mc__figure figure; /**< with a tile, its place is that of the tile's own pixels */
    mc__tile *tile;
    uint32_t id; /**< the editor's, or 0 */
} mc__thing;

typedef struct mc__name {
    struct mc__name *next;
    const mc__label *label;
} mc__name;

typedef struct mc__scene {
    mc__job *job;
    const char *wanted_levels; /**< `level` of [import] */
    const char *all_levels;    /**< the first names of those that the file has */
    mc__area *areas, **areas_end;
    mc__grid *grids, **grids_end;
    mc__thing *things, **things_end;
    mc__name *names, **names_end; /**< each label that differs from those before */
    mc__tile **tiles;             /**< from 1 */
    int32_t area_count, tile_count, tile_capacity;
} mc__scene;

mc__scene *mc__scene_create(mc__job *job, const char *wanted_levels);

/** Puts a label at the head of a list and returns it. Blank text adds nothing, and gives NULL. */
mc__label *mc__add_label(mc__scene *scene, const mc__label **list, mc__label_kind kind,
                         const char *text, const char *value);
/** The text of the first label of a kind, or else `absent`. */
const char *mc__label_text(const mc__label *list, mc__label_kind kind, const char *absent);
/** Whether a property's value is anything but blank, false or 0. */
bool mc__is_set(const char *value);

/** Whether `level` of [import] takes in a level by either of its names. */
bool mc__wants_level(mc__scene *scene, const char *name, const char *other_name);
mc__area *mc__add_area(mc__scene *scene, const char *name, mc_point origin, const void *plane);
/** A layer within `parent`, which may have only its area. */
mc__layer mc__add_layer(mc__scene *scene, mc__layer parent, const char *name, mc__spot offset);
mc__tile *mc__add_tile(mc__scene *scene);
void mc__add_grid(mc__scene *scene, mc__grid grid);
mc__thing *mc__add_thing(mc__scene *scene, mc__thing thing);

/** Refuses a map of this size if it is past the limits. */
void mc__check_map_size(mc__job *job, int64_t width, int64_t height);
/** Gives each area its origin in the map, and returns the map's size. */
mc_point mc__join_areas(mc__scene *scene);
/** From a layer's coordinates to the map's, once the areas are joined. */
mc__transform mc__layer_place(const mc__layer *layer);

/* The readers, each for the tree of the job's present file. */
void mc__read_tiled_map(mc__scene *scene, const json_t *map, mc__area *area);
void mc__read_tiled_world(mc__scene *scene, const json_t *world);
void mc__read_ldtk(mc__scene *scene, const json_t *project);

#endif
