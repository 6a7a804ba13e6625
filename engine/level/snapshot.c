/* The bytes are laid out in docs/formats.md. Every part is a multiple of 8 bytes long. */
#include <maskcast/snapshot.h>

#include "level/changes.h"
#include "motion/controller.h"

enum {
    SNAPSHOT_MAGIC = 'M' | 'C' << 8 | 'S' << 16 | 'N' << 24,
    SNAPSHOT_VERSION = 1,
    /* In 32-bit words: the play state as a whole, its fixed part, and one patrol. */
    SNAPSHOT_PLAY = sizeof(mc_play) / 4,
    SNAPSHOT_FIXED = offsetof(mc_play, items) / 4,
    SNAPSHOT_PATROL = sizeof(mc_patrol) / 4,
    SNAPSHOT_SMALL_FIELDS = offsetof(mc_actor, mode) / 4,
    SNAPSHOT_ABILITY_FIELDS = offsetof(mc_actor, timer) / 4,
    /* No launch within the tuning's ranges is as fast. */
    SNAPSHOT_MAX_RISE = 8192 * MC_ONE
};

_Static_assert(offsetof(mc_actor, push_x) == offsetof(mc_actor, mode) + 8,
               "the actor's small fields fill two words");
_Static_assert(offsetof(mc_actor, last_gravity) == offsetof(mc_actor, timer) + 8,
               "and those of its abilities two more");

static uint64_t snapshot_pair(uint32_t low, uint32_t high)
{
    return low | (uint64_t)high << 32;
}

static size_t snapshot_item_words(const mc_level *level)
{
    return (size_t)(level->object_count[MC_OBJECT_ITEM] + 63) / 64 * 2;
}

static size_t snapshot_patrol_words(const mc_level *level)
{
    return (size_t)level->object_count[MC_OBJECT_PATROL] * SNAPSHOT_PATROL;
}

/* Lists the part of `play` that the level uses, and returns the number of words, which is even. */
static size_t snapshot_flatten(const mc_play *play, const mc_level *level, uint32_t *words)
{
    const mc_actor *actor = &play->actor;
    size_t items = snapshot_item_words(level), patrols = snapshot_patrol_words(level);
    memcpy(words, play, (SNAPSHOT_FIXED + items) * sizeof *words);
    memcpy(words + SNAPSHOT_FIXED + items, play->patrols, patrols * sizeof *words);
    words[SNAPSHOT_SMALL_FIELDS] = actor->mode | (uint32_t)(uint8_t)actor->facing << 8 |
                                   (uint32_t)actor->coyote << 16 | (uint32_t)actor->air_jumps << 24;
    words[SNAPSHOT_SMALL_FIELDS + 1] =
        actor->jump_buffer | (uint32_t)actor->flags << 8 | (uint32_t)(uint16_t)actor->slope << 16;
    words[SNAPSHOT_ABILITY_FIELDS] = actor->timer | (uint32_t)(uint8_t)actor->way_x << 8 |
                                     (uint32_t)(uint8_t)actor->way_y << 16 |
                                     (uint32_t)actor->dashes << 24;
    words[SNAPSHOT_ABILITY_FIELDS + 1] =
        (uint16_t)actor->last_wall | (uint32_t)(uint16_t)actor->belt_remainder << 16;
    return SNAPSHOT_FIXED + items + patrols;
}

static void snapshot_unflatten(const uint32_t *words, const mc_level *level, mc_play *play)
{
    size_t items = snapshot_item_words(level);
    memset(play, 0, sizeof *play);
    memcpy(play, words, (SNAPSHOT_FIXED + items) * sizeof *words);
    memcpy(play->patrols, words + SNAPSHOT_FIXED + items,
           snapshot_patrol_words(level) * sizeof *words);
    uint32_t first = words[SNAPSHOT_SMALL_FIELDS], second = words[SNAPSHOT_SMALL_FIELDS + 1];
    play->actor.mode = (uint8_t)first;
    play->actor.facing = (int8_t)(first >> 8);
    play->actor.coyote = (uint8_t)(first >> 16);
    play->actor.air_jumps = (uint8_t)(first >> 24);
    play->actor.jump_buffer = (uint8_t)second;
    play->actor.flags = (uint8_t)(second >> 8);
    play->actor.slope = (int16_t)(second >> 16);
    uint32_t third = words[SNAPSHOT_ABILITY_FIELDS], fourth = words[SNAPSHOT_ABILITY_FIELDS + 1];
    play->actor.timer = (uint8_t)third;
    play->actor.way_x = (int8_t)(third >> 8);
    play->actor.way_y = (int8_t)(third >> 16);
    play->actor.dashes = (uint8_t)(third >> 24);
    play->actor.last_wall = (int16_t)fourth;
    play->actor.belt_remainder = (int16_t)(fourth >> 16);
}

/* A term of the checksum, which is a sum so that no word waits for the one before. */
static uint64_t snapshot_term(size_t index, uint64_t word)
{
    return mc__mix(((uint64_t)index + 1) * 0xd6e8feb86659fd93U, word);
}

uint64_t mc_play_hash(const mc_play *play, const mc_level *level)
{
    uint32_t words[SNAPSHOT_PLAY];
    uint64_t sum = 0;
    for (size_t i = 0, count = snapshot_flatten(play, level, words); i < count; i += 2)
        sum += snapshot_term(i / 2, snapshot_pair(words[i], words[i + 1]));
    return mc__mix(sum, mc__level_layer_hash(level));
}

typedef struct snapshot_writer {
    uint8_t *bytes;
    size_t count, room; /* in words */
    uint64_t checksum;
} snapshot_writer;

static void snapshot_put(snapshot_writer *writer, uint64_t word)
{
    size_t index = writer->count++;
    if (index >= writer->room)
        return;
    writer->checksum += snapshot_term(index, word);
    uint8_t *bytes = writer->bytes + index * 8;
    for (int32_t i = 0; i < 8; i++)
        bytes[i] = (uint8_t)(word >> i * 8);
}

mc_status mc_snapshot_encode(const mc_play *play, const mc_level *level, void *bytes,
                             size_t capacity, size_t *size)
{
    if (!play || !level || !size)
        return MC_ERROR_ARGUMENT;
    snapshot_writer writer = {.bytes = bytes, .room = bytes ? capacity / 8 : 0};
    snapshot_put(&writer, snapshot_pair(SNAPSHOT_MAGIC, SNAPSHOT_VERSION));
    snapshot_put(&writer, level->identity);
    snapshot_put(&writer, mc__level_layers(level));
    uint32_t words[SNAPSHOT_PLAY];
    for (size_t i = 0, count = snapshot_flatten(play, level, words); i < count; i += 2)
        snapshot_put(&writer, snapshot_pair(words[i], words[i + 1]));
    mc__change change;
    for (mc__change_begin(&change); mc__change_next(level, &change);) {
        snapshot_put(&writer, snapshot_pair((uint32_t)change.tile, (uint32_t)change.layer));
        snapshot_put(&writer, change.columns);
        for (uint64_t rest = change.columns; rest; rest &= rest - 1)
            snapshot_put(&writer, change.flips[mc__lowest_bit(rest)]);
    }
    snapshot_put(&writer, writer.checksum);
    *size = writer.count * 8;
    return writer.count <= writer.room ? MC_OK : MC_ERROR_CAPACITY;
}

typedef struct snapshot_reader {
    const uint8_t *bytes;
    size_t at, count; /* in words, without the checksum; `at` may run past `count` */
} snapshot_reader;

static uint64_t snapshot_word(const uint8_t *bytes, size_t index)
{
    const uint8_t *b = bytes + index * 8;
    return b[0] | (uint64_t)b[1] << 8 | (uint64_t)b[2] << 16 | (uint64_t)b[3] << 24 |
           (uint64_t)b[4] << 32 | (uint64_t)b[5] << 40 | (uint64_t)b[6] << 48 |
           (uint64_t)b[7] << 56;
}

static uint64_t snapshot_take(snapshot_reader *reader)
{
    size_t index = reader->at++;
    return index < reader->count ? snapshot_word(reader->bytes, index) : 0;
}

/* Returns the word that orders the changes. */
static uint64_t snapshot_take_change(snapshot_reader *reader, mc__change *change)
{
    uint64_t place = snapshot_take(reader);
    change->tile = (int32_t)(uint32_t)place;
    change->layer = (int32_t)(place >> 32);
    change->columns = snapshot_take(reader);
    for (uint64_t rest = change->columns; rest; rest &= rest - 1)
        change->flips[mc__lowest_bit(rest)] = snapshot_take(reader);
    return place;
}

static bool snapshot_changes_fit(snapshot_reader reader, const mc_level *level, uint32_t layers)
{
    mc__change change;
    for (uint64_t least = 0; reader.at < reader.count;) {
        uint64_t place = snapshot_take_change(&reader, &change);
        if (place < least || !mc__change_fits(level, layers, &change))
            return false;
        least = place + 1;
    }
    return reader.at == reader.count;
}

static bool snapshot_within(int32_t value, int32_t limit)
{
    return value >= -limit && value <= limit;
}

static bool snapshot_is_zero(const uint32_t *words, int32_t count)
{
    uint32_t any = 0;
    for (int32_t i = 0; i < count; i++)
        any |= words[i];
    return any == 0;
}

/* These hold under any tuning, since a level's tuning may change during play. */
static bool snapshot_actor_is_possible(const mc_actor *actor)
{
    bool launched = actor->mode == MC_MODE_JUMP || actor->mode == MC_MODE_WALL_JUMP;
    bool has_way = actor->mode > MC_MODE_CLIMB && actor->mode != MC_MODE_SWIM;
    return mc_mode_name(actor->mode) && (!launched || actor->speed_y <= 0) &&
           snapshot_within(actor->way_x, has_way) && snapshot_within(actor->way_y, has_way) &&
           (has_way || actor->timer == 0) && snapshot_within(actor->last_wall, 1) &&
           (actor->facing == 1 || actor->facing == -1) &&
           snapshot_within(actor->x, 2 * MC_MAX_COORDINATE) &&
           snapshot_within(actor->y, 2 * MC_MAX_COORDINATE) &&
           snapshot_within(actor->speed_x, MC_MAX_SPEED) &&
           snapshot_within(actor->speed_y, launched ? SNAPSHOT_MAX_RISE : MC_MAX_SPEED) &&
           snapshot_within(actor->push_x, MC_MAX_SPEED) &&
           snapshot_within(actor->push_y, MC_MAX_SPEED) &&
           snapshot_within(actor->remainder_x, MC_ONE - 1) &&
           snapshot_within(actor->remainder_y, MC_ONE - 1) &&
           snapshot_within(actor->slope, MC_SLOPE_MAX) && actor->ground >= MC_ID_EDGE &&
           actor->ground <= MC_MAX_SOLIDS && actor->last_gravity >= -1 &&
           actor->last_gravity <= MC_MAX_SPEED &&
           snapshot_is_zero(actor->reserved, MC_COUNT(actor->reserved));
}

static bool snapshot_patrol_is_possible(const mc_patrol *patrol)
{
    return snapshot_within(patrol->x, MC_MAX_COORDINATE) &&
           snapshot_within(patrol->y, MC_MAX_COORDINATE) && snapshot_within(patrol->facing, 1) &&
           snapshot_within(patrol->remainder, MC_ONE - 1) && patrol->fall_speed >= 0 &&
           patrol->fall_speed <= MC_MAX_SPEED && patrol->reserved == 0;
}

static bool snapshot_play_is_possible(const mc_play *play, const mc_level *level)
{
    for (int32_t i = 0; i < level->object_count[MC_OBJECT_PATROL]; i++) {
        if (!snapshot_patrol_is_possible(&play->patrols[i]))
            return false;
    }
    int32_t items = level->object_count[MC_OBJECT_ITEM];
    for (int32_t i = items / 32; i < (int32_t)snapshot_item_words(level); i++) {
        if (play->items[i] & ~mc__low_bits(items - i * 32))
            return false;
    }
    return snapshot_actor_is_possible(&play->actor) && play->goal >= -1 &&
           play->goal < level->object_count[MC_OBJECT_GOAL] && play->safe_ticks >= 0 &&
           snapshot_is_zero(play->reserved, MC_COUNT(play->reserved));
}

static mc_status snapshot_check_frame(const uint8_t *bytes, size_t size, const mc_level *level,
                                      mc_error *error)
{
    uint64_t head = bytes && size >= 8 ? snapshot_word(bytes, 0) : 0;
    if ((uint32_t)head != SNAPSHOT_MAGIC || head >> 32 == 0)
        return MC_FAIL(error, MC_ERROR_FORMAT, "not a snapshot");
    if (head >> 32 > SNAPSHOT_VERSION)
        return MC_FAIL(error, MC_ERROR_VERSION, "the snapshot is from a later release");
    uint64_t checksum = 0;
    for (size_t i = 0; i < size / 8 - 1; i++)
        checksum += snapshot_term(i, snapshot_word(bytes, i));
    if (size % 8 || size < 32 || checksum != snapshot_word(bytes, size / 8 - 1))
        return MC_FAIL(error, MC_ERROR_FORMAT, "the snapshot is damaged or cut short");
    if (snapshot_word(bytes, 1) != level->identity)
        return MC_FAIL(error, MC_ERROR_FORMAT, "the snapshot is of another level");
    return MC_OK;
}

mc_status mc_snapshot_decode(mc_play *play, mc_level *level, const void *bytes, size_t size,
                             mc_error *error)
{
    if (!play || !level)
        return MC_FAIL(error, MC_ERROR_ARGUMENT, "there is no play or no level to restore");
    mc_status status = snapshot_check_frame(bytes, size, level, error);
    if (status != MC_OK)
        return status;
    snapshot_reader reader = {bytes, 2, size / 8 - 1};
    uint64_t layers = snapshot_take(&reader);
    uint32_t words[SNAPSHOT_PLAY];
    size_t count = SNAPSHOT_FIXED + snapshot_item_words(level) + snapshot_patrol_words(level);
    for (size_t i = 0; i < count; i += 2) {
        uint64_t pair = snapshot_take(&reader);
        words[i] = (uint32_t)pair;
        words[i + 1] = (uint32_t)(pair >> 32);
    }
    mc_play read;
    snapshot_unflatten(words, level, &read);
    if (!snapshot_play_is_possible(&read, level))
        return MC_FAIL(error, MC_ERROR_FORMAT, "the snapshot holds a state that play cannot reach");
    if (layers >> 32 || !(layers & MC_SOLID) ||
        !snapshot_changes_fit(reader, level, (uint32_t)layers))
        return MC_FAIL(error, MC_ERROR_FORMAT, "the snapshot's terrain does not fit the level");
    if (mc__level_rebuild(level, (uint32_t)layers) != MC_OK)
        return MC_FAIL(error, MC_ERROR_MEMORY, "out of memory");
    for (mc__change change; reader.at < reader.count;) {
        snapshot_take_change(&reader, &change);
        mc__change_apply(level, &change);
    }
    *play = read;
    return MC_OK;
}
