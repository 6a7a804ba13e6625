/* One tick in the air, for all the positions of a tile at once.
 *
 * Sideways inertia is forgotten: the actor may go up to top speed either way, unless the phase
 * carries it. Positions with a clear column then move vertically together, and the others go one by
 * one through the controller's own contact moves. */
#ifndef MC_AIR_H
#define MC_AIR_H

#include "verify/bound/space.h"

/** A tile's columns, with room on both sides for a tick's travel and one column more. */
#define MC_STRIP_MARGIN (MC_MAX_BOUND_RUN + 1)
#define MC_STRIP (MC_TILE + 2 * MC_STRIP_MARGIN)

typedef struct mc__strip {
    mc_point corner;   /**< the position of column 0, row 0 */
    int32_t low, high; /**< the columns in use, half-open */
    int32_t cells;
    int32_t tiles[3][3]; /**< above, level, below; left, middle, right */
    const mc__space_tile *space[3][3];
    uint64_t words[MC_STRIP * MC_MAX_CELLS]; /**< column * cells + cell */
    uint64_t entered[MC_STRIP];              /**< where the spread stopped because the run ends */
} mc__strip;

/** Which of three tiles side by side a strip's column lies in, and which column of that it is. */
static inline int32_t mc__strip_side(int32_t column)
{
    return (column + MC_TILE - MC_STRIP_MARGIN) / MC_TILE;
}

static inline int32_t mc__strip_within(int32_t column)
{
    return (column + MC_TILE - MC_STRIP_MARGIN) % MC_TILE;
}

/** The rows that any cell of a column has. */
static inline uint64_t mc__strip_rows(const mc__strip *strip, int32_t column)
{
    uint64_t rows = 0;
    for (int32_t cell = 0; cell < strip->cells; cell++)
        rows |= strip->words[column * strip->cells + cell];
    return rows;
}

/** The cells that a phase may go sideways. */
static inline int32_t mc__phase_travel(const mc__phase *phase, int32_t cells)
{
    return phase->spread + mc__abs(phase->carry.pixels) * cells;
}

/** Starts a strip from a tile's cells, with room for `spread` cells of travel. False if there are
 *  none. */
bool mc__strip_load(mc__strip *strip, mc__space *space, int32_t tile, const uint64_t *words,
                    int32_t spread);
/** Adds every cell within `spread` of one that is there, through free space. */
void mc__strip_spread(mc__strip *strip, int32_t spread);
/** The rows of a column from which a carry needs the contact rules. */
uint64_t mc__strip_carry_trouble(const mc__strip *strip, int32_t column, mc__carry carry);
/** Moves every cell sideways, in place of a spread. The strip has room for that. */
void mc__strip_shift(mc__strip *strip, int32_t pixels);
/** The rows of a column from which the edge's move needs the contact rules. */
uint64_t mc__strip_trouble(const mc__strip *strip, int32_t column, const mc__edge *edge);

/** Makes the edge's move from `*at`, and gives the phase in which the actor flies on unless that
 *  ends on ground. The space knows what it touched, and its probe whether the run has ended. */
mc__footing mc__air_contact(mc__space *space, mc_point *at, const mc__edge *edge, int32_t *phase);

#endif
