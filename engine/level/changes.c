/* An edit clears a tile's `pristine` mark, so only tiles without it are ever compared or put back.
 * The layers' hash is a sum over their words, which lets it be mended from the changes alone. */
#include "level/changes.h"

#include "mask/layout.h"
#include "world/world.h"

static const uint64_t change_nothing[64];

static int32_t change_tiles_across(const mc_mask *mask)
{
    return (mask->width + 63) / 64;
}

static int32_t change_tile_count(const mc_mask *mask)
{
    return change_tiles_across(mask) * mask->bands;
}

static mc_rect change_tile_rect(const mc_mask *mask, int32_t tile)
{
    int32_t x = tile % change_tiles_across(mask) * 64, y = tile / change_tiles_across(mask) * 64;
    return (mc_rect){x, y, mc__min(64, mask->width - x), mc__min(64, mask->height - y)};
}

static uint64_t *change_words(const mc_mask *mask, mc_rect tile)
{
    return mc__band(mask, tile.y / 64) + tile.x;
}

static const uint64_t *change_built_words(const mc_level *level, int32_t layer, mc_rect tile)
{
    return level->built[layer] ? change_words(level->built[layer], tile) : change_nothing;
}

/* The first tile from `tile` on that an edit has touched, or -1. */
static int32_t change_next_touched(const mc_mask *mask, int32_t tile)
{
    int32_t left = change_tile_count(mask) - tile;
    const uint8_t *found = left > 0 ? memchr(mask->pristine + tile, 0, (size_t)left) : NULL;
    return found ? (int32_t)(found - mask->pristine) : -1;
}

bool mc__change_next(const mc_level *level, mc__change *change)
{
    for (; change->layer < MC_CATEGORIES; change->layer++) {
        const mc_mask *mask = level->world->layers[change->layer];
        while (mask && (change->tile = change_next_touched(mask, change->tile + 1)) >= 0) {
            mc_rect tile = change_tile_rect(mask, change->tile);
            const uint64_t *now = change_words(mask, tile);
            const uint64_t *built = change_built_words(level, change->layer, tile);
            uint64_t columns = 0;
            for (int32_t x = 0; x < tile.w; x++) {
                change->flips[x] = now[x] ^ built[x];
                columns |= (uint64_t)(now[x] != built[x]) << x;
            }
            change->columns = columns;
            if (columns)
                return true;
        }
    }
    return false;
}

bool mc__change_fits(const mc_level *level, uint32_t layers, const mc__change *change)
{
    const mc_mask *terrain = level->built[0];
    if (change->layer < 0 || change->layer >= MC_CATEGORIES || !(layers >> change->layer & 1) ||
        change->tile < 0 || change->tile >= change_tile_count(terrain))
        return false;
    mc_rect tile = change_tile_rect(terrain, change->tile);
    for (uint64_t rest = change->columns; rest; rest &= rest - 1) {
        uint64_t flips = change->flips[mc__lowest_bit(rest)];
        if (flips == 0 || flips & ~mc__low_bits(tile.h))
            return false;
    }
    return change->columns && !(change->columns & ~mc__low_bits(tile.w));
}

void mc__change_apply(mc_level *level, const mc__change *change)
{
    mc_mask *mask = mc_world_edit_layer(level->world, 1U << change->layer);
    mc_rect tile = change_tile_rect(mask, change->tile);
    uint64_t *words = change_words(mask, tile);
    for (uint64_t rest = change->columns; rest; rest &= rest - 1)
        words[mc__lowest_bit(rest)] ^= change->flips[mc__lowest_bit(rest)];
    mc__mask_refresh(mask, tile);
}

uint32_t mc__level_layers(const mc_level *level)
{
    return level->world->layer_bits;
}

static void change_put_back(mc_level *level, int32_t layer)
{
    mc_mask *mask = level->world->layers[layer];
    for (int32_t index = -1; (index = change_next_touched(mask, index + 1)) >= 0;) {
        mc_rect tile = change_tile_rect(mask, index);
        memcpy(change_words(mask, tile), change_built_words(level, layer, tile),
               (size_t)tile.w * sizeof(uint64_t));
        mc__mask_refresh(mask, tile);
        mask->pristine[index] = 1;
    }
}

mc_status mc__level_rebuild(mc_level *level, uint32_t layers)
{
    mc_world *world = level->world;
    mc_mask *added[MC_CATEGORIES] = {0};
    mc_status status = MC_OK;
    for (uint32_t rest = layers & ~world->layer_bits; rest && status == MC_OK; rest &= rest - 1)
        status = mc_mask_create(world->width, world->height, &level->allocator,
                                &added[mc__lowest_bit(rest)]);
    for (uint32_t rest = layers | world->layer_bits; rest; rest &= rest - 1) {
        int32_t layer = mc__lowest_bit(rest);
        if (status != MC_OK) {
            mc_mask_destroy(added[layer]);
        } else if (layers >> layer & 1) {
            if (added[layer])
                world->layers[layer] = added[layer];
            change_put_back(level, layer);
        } else {
            mc_mask_destroy(world->layers[layer]);
            world->layers[layer] = NULL;
        }
    }
    if (status == MC_OK) {
        world->layer_bits = layers;
        world->editable &= layers;
    }
    return status;
}

/* An empty word adds nothing, so an empty layer is as good as none. */
static uint64_t change_word_hash(int32_t layer, int32_t band, int32_t x, uint64_t word)
{
    uint64_t place = (uint64_t)layer << 32 | (uint64_t)band << 16 | (uint64_t)x;
    return word ? mc__mix((place + 1) * 0x9e3779b97f4a7c15U, word) : 0;
}

static uint64_t change_mask_hash(const mc_mask *mask, int32_t layer)
{
    uint64_t sum = 0;
    for (int32_t band = 0; mask && band < mask->bands; band++) {
        for (int32_t x = 0; x < mask->width; x++)
            sum += change_word_hash(layer, band, x, mc__band(mask, band)[x]);
    }
    return sum;
}

uint64_t mc__level_layer_hash(const mc_level *level)
{
    uint64_t sum = 0;
    for (uint32_t rest = mc__level_layers(level); rest; rest &= rest - 1)
        sum += level->built_hashes[mc__lowest_bit(rest)];
    mc__change change;
    for (mc__change_begin(&change); mc__change_next(level, &change);) {
        mc_rect tile = change_tile_rect(level->built[0], change.tile);
        const uint64_t *built = change_built_words(level, change.layer, tile);
        for (uint64_t rest = change.columns; rest; rest &= rest - 1) {
            int32_t i = mc__lowest_bit(rest), band = tile.y / 64;
            sum += change_word_hash(change.layer, band, tile.x + i, built[i] ^ change.flips[i]) -
                   change_word_hash(change.layer, band, tile.x + i, built[i]);
        }
    }
    return sum;
}

static uint64_t change_identity(const mc_level *level)
{
    uint64_t hash = mc__mix((uint32_t)level->world->width, mc__level_layer_hash(level));
    hash = mc__mix(hash, (uint32_t)level->world->height);
    for (int32_t kind = 0; kind < MC_OBJECT_KINDS; kind++) {
        for (int32_t i = 0; i < level->object_count[kind]; i++) {
            const mc__object *object = &level->objects[kind][i];
            mc_rect rect = object->shown.rect;
            int32_t facts[] = {kind,
                               rect.x,
                               rect.y,
                               rect.w,
                               rect.h,
                               object->shown.to.x,
                               object->shown.to.y,
                               object->speed};
            for (int32_t fact = 0; fact < MC_COUNT(facts); fact++)
                hash = mc__mix(hash, (uint32_t)facts[fact]);
            for (int32_t point = 0; point < object->shown.point_count - 1; point++)
                hash = mc__mix(hash, (uint64_t)(uint32_t)object->points[point].at.x << 32 |
                                         (uint32_t)object->points[point].at.y);
            if (object->shown.loops || object->shown.button)
                hash = mc__mix(hash, object->shown.loops | object->shown.button);
        }
    }
    return hash;
}

mc_status mc__level_keep_built(mc_level *level, const mc_level *from)
{
    for (int32_t layer = 0; layer < MC_CATEGORIES; layer++) {
        mc_mask *now = level->world->layers[layer];
        const mc_mask *built = from ? from->built[layer] : now;
        if (built && mc_mask_copy(built, &level->allocator, &level->built[layer]) != MC_OK)
            return MC_ERROR_MEMORY;
        level->built_hashes[layer] =
            from ? from->built_hashes[layer] : change_mask_hash(now, layer);
        if (now && from)
            memcpy(now->pristine, from->world->layers[layer]->pristine,
                   (size_t)change_tile_count(now));
        else if (now)
            memset(now->pristine, 1, (size_t)change_tile_count(now));
    }
    level->identity = from ? from->identity : change_identity(level);
    return MC_OK;
}
