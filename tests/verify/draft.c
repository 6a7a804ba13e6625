#include "verify/draft.h"

#include <stdlib.h>

int32_t draft_pick(draft *d, int32_t low, int32_t high)
{
    return random_between(&d->seed, low, high > low ? high : low);
}

bool draft_one_in(draft *d, int32_t times)
{
    return draft_pick(d, 1, times) == 1;
}

int32_t draft_near(draft *d, int32_t limit)
{
    return limit + draft_pick(d, -2, 1);
}

void draft_begin(draft *d, int32_t width)
{
    scene s = scene_with_floor(width, DRAFT_HEIGHT, DRAFT_GROUND);
    d->world = s.world;
    s.world = NULL;
    scene_destroy(&s);
    d->width = width;
    d->mirrored = draft_one_in(d, 2);
    assert_ok(mc_settings_create(NULL, &d->settings));
}

mc_level *draft_finish(draft *d)
{
    mc_level *level;
    mc_error error;
    if (mc_level_from_world(d->world, d->settings, NULL, &level, &error) != MC_OK)
        fail_msg("%s", error.message);
    mc_world_destroy(d->world);
    mc_settings_destroy(d->settings);
    return level;
}

static mc_rect placed(const draft *d, mc_rect rect)
{
    if (d->mirrored)
        rect.x = d->width - rect.x - rect.w;
    if (d->turned)
        rect.x = (rect.x + d->turned + d->width) % d->width;
    return rect;
}

static mc_point placed_position(const draft *d, mc_point at)
{
    int32_t half = d->actor.x / 2;
    mc_rect box = placed(d, (mc_rect){at.x - half, at.y, d->actor.x, 1});
    return (mc_point){(box.x + half) % d->width, at.y};
}

/* The part of a placed rectangle that lies past a side that wraps. */
static mc_rect overhang(const draft *d, mc_rect rect)
{
    return d->turned ? (mc_rect){rect.x - d->width, rect.y, rect.w, rect.h} : rect;
}

void draft_paint(draft *d, uint32_t category, mc_rect rect)
{
    static const struct {
        uint32_t categories, buttons;
        const char *setting;
    } needs[] = {{MC_ONE_WAY, MC_DOWN, ""},
                 {MC_LADDER, MC_UP | MC_DOWN, "actor.ladders=yes"},
                 {MC_WATER, 0, "actor.swimming=yes"},
                 {MC_ICE, 0, "actor.ice=yes"},
                 {MC_BELT_LEFT | MC_BELT_RIGHT, 0, "actor.belts=yes"}};
    for (int32_t i = 0; i < COUNT(needs); i++) {
        if (category & needs[i].categories) {
            d->buttons |= needs[i].buttons;
            settings_assign(d->settings, "%s", needs[i].setting);
        }
    }
    rect = placed(d, rect);
    world_paint(d->world, category, rect);
    world_paint(d->world, category, overhang(d, rect));
}

void draft_carve(draft *d, mc_rect rect)
{
    static const uint32_t layers[] = {MC_SOLID, MC_SPRING};
    rect = placed(d, rect);
    for (int32_t i = 0; i < COUNT(layers); i++) {
        if (!mc_world_layer(d->world, layers[i]))
            continue;
        mc_mask *mask = mc_world_edit_layer(d->world, layers[i]);
        mc_mask_carve_rect(mask, rect, NULL, NULL);
        mc_mask_carve_rect(mask, overhang(d, rect), NULL, NULL);
    }
}

static void add_object(draft *d, const char *section, int32_t number, mc_rect rect)
{
    rect = placed(d, rect);
    settings_assign(d->settings, "%s%d.rect=%d,%d,%d,%d", section, number, rect.x, rect.y, rect.w,
                    rect.h);
}

void draft_spawn(draft *d, mc_point at)
{
    at = placed_position(d, at);
    settings_assign(d->settings, "level.spawn=%d,%d", at.x, at.y);
}

void draft_goal(draft *d, mc_rect rect)
{
    add_object(d, "goal g", d->objects++, rect);
}

int32_t draft_key(draft *d, mc_rect rect, const char *grants)
{
    add_object(d, "item k", d->keys, rect);
    if (grants)
        settings_assign(d->settings, "item k%d.grants=%s", d->keys, grants);
    return d->keys++;
}

void draft_door(draft *d, mc_rect rect, int32_t key, int32_t other_key)
{
    int32_t number = d->objects++;
    add_object(d, "door d", number, rect);
    settings_assign(d->settings, "door d%d.opens_on=k%d,k%d", number, key, other_key);
}

void draft_link(draft *d, mc_rect rect, mc_point to)
{
    int32_t number = d->objects++;
    add_object(d, "link l", number, rect);
    to = placed_position(d, to);
    settings_assign(d->settings, "link l%d.to=%d,%d", number, to.x, to.y);
    if (draft_one_in(d, 4)) {
        bool up = draft_one_in(d, 2);
        d->buttons |= up ? MC_UP : MC_DOWN;
        settings_assign(d->settings, "link l%d.on=%s", number, up ? "up" : "down");
    }
}

/* In 256ths of a pixel, rounded down as a platform's path is. */
static int32_t length_of(mc_point way)
{
    int32_t length = 0, square = (way.x * way.x + way.y * way.y) * 256 * 256;
    while ((length + 1) * (length + 1) <= square)
        length++;
    return length;
}

/* The speed is chosen so that the path takes a whole number of beats or half beats. */
void draft_lift(draft *d, mc_rect rect, mc_point way)
{
    int32_t number = d->lifts++, length = length_of(way), ticks = d->beat;
    add_object(d, "platform p", number, rect);
    mc_rect from = placed(d, rect);
    mc_point to = {from.x + (d->mirrored ? -way.x : way.x), from.y + way.y};
    if (way.x && way.y && draft_one_in(d, 4)) {
        settings_assign(d->settings, "platform p%d.to=%d,%d,%d,%d,%d,%d;platform p%d.loop=yes",
                        number, to.x, from.y, to.x, to.y, from.x, to.y, number);
        length = 2 * (abs(way.x) + abs(way.y)) * 256;
        ticks *= 2;
    } else {
        settings_assign(d->settings, "platform p%d.to=%d,%d", number, to.x, to.y);
        ticks /= draft_one_in(d, 4) ? 2 : 1;
    }
    char speed[MC_DECIMAL_TEXT];
    /* Being crushed is a way out, so with many solid lifts there would be few softlocks. */
    bool one_way = !draft_one_in(d, number + 2);
    d->buttons |= one_way ? MC_DOWN : 0;
    settings_assign(d->settings, "platform p%d.speed=%s;platform p%d.one_way=%s", number,
                    mc_fixed_to_text((length * 256 + ticks - 1) / ticks, speed), number,
                    one_way ? "yes" : "no");
}
