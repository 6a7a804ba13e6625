/* A set of states in the air: for each phase and tile, a word of rows for each cell of each column.
 * With it goes a queue, for each phase, of the tiles that have work left. */
#ifndef MC_AIR_SETS_H
#define MC_AIR_SETS_H

#include "verify/store/tiles.h"

/** A tile has one of these for each phase. */
typedef struct mc__air_slot {
    int32_t all;   /**< its states, as an item of `words` */
    int32_t fresh; /**< not 0 while it is queued; a flood keeps the new states there */
    int32_t next;  /**< the tile after it in the queue, plus one */
} mc__air_slot;

typedef struct mc__air_sets {
    const mc__phases *phases;
    mc__tile_map slots;
    mc__pool words;
    int32_t cells;         /**< to a pixel */
    int32_t *first, *last; /**< of each queue: a tile plus one, or 0 */
} mc__air_sets;

/** Opens sets that are all zeroes. False without memory. */
bool mc__air_sets_open(mc__air_sets *sets, mc__task *task, const mc__phases *phases, int32_t cells);
void mc__air_sets_close(mc__air_sets *sets);

/** All zeroes, which is item 0 of `words`, where the phase has no states in the tile. */
static inline const uint64_t *mc__air_cells(const mc__air_sets *sets, int32_t tile, int32_t phase)
{
    const mc__air_slot *slots = mc__tile_map_read(&sets->slots, tile);
    return mc__pool_at(&sets->words, slots[phase].all);
}

static inline mc__air_slot *mc__air_slot_at(mc__air_sets *sets, int32_t tile, int32_t phase)
{
    return (mc__air_slot *)mc__tile_map_write(&sets->slots, tile) + phase;
}

/** The words of a phase in a tile, to add states to without queueing them. */
static inline uint64_t *mc__air_sets_write(mc__air_sets *sets, int32_t phase, int32_t tile)
{
    mc__air_slot *slot = mc__air_slot_at(sets, tile, phase);
    if (!slot->all)
        slot->all = mc__pool_add(&sets->words);
    return mc__pool_at(&sets->words, slot->all);
}

/** Adds a tile's words in that way. */
void mc__air_sets_add(mc__air_sets *sets, int32_t phase, int32_t tile, const uint64_t *words);

/** Of one column's words: a bit for each cell that has the row. */
static inline uint32_t mc__cells_in_row(const uint64_t *words, int32_t cells, int32_t row)
{
    uint32_t present = 0;
    for (int32_t cell = 0; cell < cells; cell++)
        present |= (uint32_t)(words[cell] >> row & 1) << cell;
    return present;
}

/** Of a tile's words, or a strip's: the rows that any cell of a column has. */
static inline uint64_t mc__column_rows(const uint64_t *words, int32_t cells, int32_t column)
{
    uint64_t rows = 0;
    for (int32_t cell = 0; cell < cells; cell++)
        rows |= words[column * cells + cell];
    return rows;
}

/** A bit for each cell of the position that is in the set. */
uint32_t mc__air_cells_at(const mc__air_sets *sets, int32_t phase, mc_point at);
/** The word that has the row of a flying actor's state if the set does. */
const uint64_t *mc__air_word(const mc__air_sets *sets, const mc_actor *actor);

static inline bool mc__air_sets_have(const mc__air_sets *sets, const mc_actor *actor)
{
    return *mc__air_word(sets, actor) & mc__row_bit(actor->y);
}

void mc__air_push(mc__air_sets *sets, int32_t phase, int32_t tile);
/** Takes the first tile off a queue that has one. `*fresh` is what its slot had. */
int32_t mc__air_pop(mc__air_sets *sets, int32_t phase, int32_t *fresh);

#endif
