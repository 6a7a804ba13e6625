/* The numbers in a layer's cells, in each way that the editors store them. */
#ifndef MC_IMPORT_CELLS_H
#define MC_IMPORT_CELLS_H

#include "import/read/document.h"

/** Empty cells for the layer `name`, which count towards the limit. */
uint32_t *mc__take_cells(mc__job *job, const char *name, int32_t columns, int32_t rows);
/** Reads exactly `columns` by `rows` numbers from `data`: an array, or text in the "encoding" and
 *  "compression" of `layer`. `name` is the layer's, for messages. */
uint32_t *mc__read_cells(mc__job *job, const json_t *layer, const char *name, const json_t *data,
                         int32_t columns, int32_t rows);

#endif
