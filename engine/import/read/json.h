/* JSON, with its long lists in forms that are quicker than a tree. */
#ifndef MC_IMPORT_JSON_H
#define MC_IMPORT_JSON_H

#include "import/read/document.h"

/** A tile in a layer of LDtk's. */
typedef struct mc__placed_tile {
    struct mc__placed_tile *next;
    mc_point at, source;
    int32_t id, flips;
} mc__placed_tile;

/** For mc__open_document. The text has a zero after it, and is spoilt. Plain lists of cells become
 *  strings of CSV. */
json_t *mc__parse_json(mc__job *job, char *text, size_t size);
/** The only way to read "gridTiles" and "autoLayerTiles". */
const mc__placed_tile *mc__placed_tiles(mc__job *job, const json_t *layer, const char *key);

#endif
