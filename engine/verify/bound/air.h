/* One tick in the air, for all the positions of a tile at once.
 *
 * Sideways inertia is forgotten: the actor may go up to top speed either way, unless the phase
 * carries it. Positions with a clear column then move vertically together, and the others go one by
 * one through the controller's own contact moves. */
#ifndef MC_AIR_H
#define MC_AIR_H

#include "verify/bound/air_sets.h"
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

/** Where the columns in use end that lie in the same tile as this one. */
static inline int32_t mc__strip_tile_end(const mc__strip *strip, int32_t column)
{
    return mc__min(column + MC_TILE - mc__strip_within(column), strip->high);
}

/** Calls an inline function with the number of cells as a last argument that is constant. */
#define MC_FOR_CELLS(cells, function, ...)                                                         \
    ((cells) == 1   ? function(__VA_ARGS__, 1)                                                     \
     : (cells) == 2 ? function(__VA_ARGS__, 2)                                                     \
                    : function(__VA_ARGS__, MC_MAX_CELLS))

/** The rows that any cell of a column has. */
static inline uint64_t mc__strip_rows(const mc__strip *strip, int32_t column)
{
    return mc__column_rows(strip->words, strip->cells, column);
}

/** The cells that a phase may go sideways. */
static inline int32_t mc__phase_travel(const mc__phase *phase, int32_t cells)
{
    return mc__phase_spread(phase, cells) + mc__abs(phase->carry.pixels) * cells;
}

/** Starts a strip from a tile's words, with room for a phase's travel. False if there are
 *  none. */
bool mc__strip_load(mc__strip *strip, mc__space *space, int32_t tile, const uint64_t *words,
                    int32_t cells, const mc__phase *phase);
/** Adds every cell within `spread` of one that is there, through free space. */
void mc__strip_spread(mc__strip *strip, int32_t spread);
/** The rows of a column from which a carry needs the contact rules. */
uint64_t mc__strip_carry_trouble(const mc__strip *strip, int32_t column, mc__carry carry);
/** Moves every cell sideways, in place of a spread. The strip has room for that. */
void mc__strip_shift(mc__strip *strip, int32_t pixels);

/** The rows of a tile's column that keep the edge's move from being a plain one. */
static inline uint64_t mc__edge_obstacles(const mc__space_tile *tile, int32_t column,
                                          const mc__edge *edge)
{
    return edge->bump < 0 ? tile->stop[column] : tile->wall[column] | tile->mark[column];
}

/** The rows from which the edge's move meets one of those, `here` or in the `next` tile on its way.
 */
static inline uint64_t mc__edge_trouble(uint64_t here, uint64_t next, const mc__edge *edge)
{
    int32_t rows = mc__abs(edge->distance) + 1;
    bool falls = edge->bump < 0;
    /* Two words as one of 128 rows, smeared against the direction of travel. */
    for (int32_t span = 1; span < rows && (here | next); span *= 2) {
        int32_t shift = mc__min(span, rows - span);
        here |= falls ? here >> shift | next << (64 - shift) : here << shift | next >> (64 - shift);
        next |= falls ? next >> shift : next << shift;
    }
    return here;
}

/** The same for a column of a strip. */
uint64_t mc__strip_trouble(const mc__strip *strip, int32_t column, const mc__edge *edge);

/** Makes the edge's move from `*at`, and gives the phase in which the actor flies on unless that
 *  ends on ground. The space knows what it touched, and its probe whether the run has ended. */
mc__footing mc__air_contact(mc__space *space, mc_point *at, const mc__edge *edge, int32_t *phase);

#endif
