/* A drawing as the JSON that page.js shows. */
#include "verify/page/page.h"

#include <stdlib.h>

/* The page has to stay small enough to open, so its maps share an allowance. Each gets its share as
 * the rectangles of a layer, and again as the ticks of its lifts and patrols. */
enum {
    PAGE_ALLOWANCE = 6000000,
    LEAST_SHARE = 4000,
    MOST_SHARE = 200000
};

static int32_t share_of(const verified_map *map)
{
    int32_t share = PAGE_ALLOWANCE / map->plan->maps.paths.count;
    return share < LEAST_SHARE ? LEAST_SHARE : share > MOST_SHARE ? MOST_SHARE : share;
}

static json_t *describe_colour(uint32_t colour)
{
    return json_sprintf("#%06x", (unsigned)colour);
}

static json_t *describe_looks(const drawing *art)
{
    json_t *looks = json_array();
    for (feature look = 0; look < FEATURE_COUNT; look++) {
        if (!art->shows[look])
            continue;
        char *name = feature_name(look, art->map->level);
        json_push(looks,
                  json_pack("{si so so sf}", "id", look, "name", plain_text(name), "colour",
                            describe_colour(feature_colour(look)), "width", line_width(look)));
        free(name);
    }
    return looks;
}

static json_t *describe_layers(const drawing *art)
{
    json_t *layers = json_array();
    for (const layer *each = art->layers; each < art->layers + art->layer_count; each++) {
        int32_t grain;
        json_t *rects = pack_mask(each->mask, share_of(art->map), &grain);
        json_push(layers, json_pack("{si si si so}", "look", each->look, "coat", each->coat,
                                    "grain", grain, "rects", rects));
    }
    return layers;
}

static json_t *describe_figures(const drawing *art, int32_t first, int32_t end)
{
    json_t *figures = json_array();
    for (int32_t i = first; i < end; i++) {
        const figure *each = &art->figures[i];
        json_t *entry = json_pack("{si si so}", "shape", each->shape, "look", each->look, "rect",
                                  describe_rect(each->rect));
        json_push(figures, entry);
        if (each->colour != feature_colour(each->look))
            json_put(entry, "colour", describe_colour(each->colour));
        if (each->shape >= SHAPE_LINE)
            json_put(entry, "to", describe_rect(each->to));
        if (each->label)
            json_put(entry, "label", plain_text(each->label));
        if (each->object)
            json_put(entry, "object", json_integer(each->object));
    }
    return figures;
}

/** A door, an item, a lift or a patrol, as it is followed through a route. */
typedef struct prop {
    int32_t kind, index;
    mc_rect last;
    int32_t gone_at; /**< the tick, or 0 */
    document track;  /**< open for one that moves */
} prop;

/** Those that move are listed only while `*ticks_left` lasts. */
static prop *list_props(const player *p, int32_t ticks, int64_t *ticks_left, int32_t *count)
{
    static const int32_t kinds[] = {MC_OBJECT_PATROL, MC_OBJECT_PLATFORM, MC_OBJECT_DOOR,
                                    MC_OBJECT_ITEM};
    prop *props = need_memory(
        calloc(MC_MAX_PATROLS + MC_MAX_PLATFORMS + MC_MAX_DOORS + MC_MAX_ITEMS, sizeof *props));
    *count = 0;
    for (size_t k = 0; k < sizeof kinds / sizeof *kinds; k++) {
        bool moves = kinds[k] == MC_OBJECT_PATROL || kinds[k] == MC_OBJECT_PLATFORM;
        mc_rect rect;
        for (int32_t i = 0; i < mc_level_object_count(p->level, kinds[k]); i++) {
            if (!mc_play_object_rect(&p->play, p->level, kinds[k], i, &rect) ||
                (moves && (*ticks_left -= ticks) < 0))
                continue;
            prop *added = &props[(*count)++];
            *added = (prop){.kind = kinds[k], .index = i, .last = {0, 0, rect.w, rect.h}};
            if (moves)
                document_open(&added->track);
        }
    }
    return props;
}

static void follow_prop(prop *each, const player *p)
{
    mc_rect rect;
    if (each->gone_at > 0)
        return;
    if (!mc_play_object_rect(&p->play, p->level, each->kind, each->index, &rect)) {
        each->gone_at = (int32_t)p->play.tick;
    } else if (each->track.stream) {
        pack_number(each->track.stream, (int64_t)rect.x - each->last.x);
        pack_number(each->track.stream, (int64_t)rect.y - each->last.y);
        each->last = rect;
    }
}

/** What moves or goes away while a route is played. A game's own code does not tell. */
static json_t *describe_props(const drawing *art, const trail *played, int64_t *ticks_left)
{
    json_t *list = json_array();
    player p;
    if (art->map->plan->plugin || !start_route(&p, art, played->route, NULL))
        return list;
    int32_t count;
    prop *props = list_props(&p, played->count, ticks_left, &count);
    mc_events events;
    do {
        for (int32_t i = 0; i < count; i++)
            follow_prop(&props[i], &p);
    } while (count > 0 && player_tick(&p, played->route->replay, &events));
    player_close(&p);

    for (prop *each = props; each < props + count; each++) {
        if (each->gone_at == 0 && !each->track.stream)
            continue;
        json_t *entry = json_pack("{si}", "object", object_id(each->kind, each->index));
        json_push(list, entry);
        if (each->gone_at > 0)
            json_put(entry, "gone", json_integer(each->gone_at));
        if (!each->track.stream)
            continue;
        bool lift = each->kind == MC_OBJECT_PLATFORM;
        json_put(entry, "mover",
                 json_pack("{s[ii] so so}", "size", each->last.w, each->last.h, "colour",
                           describe_colour(lift ? feature_colour(FEATURE_PLATFORM) : INK_ERROR),
                           "track", take_text(&each->track)));
    }
    free(props);
    return list;
}

static json_t *describe_trail(const drawing *art, const trail *played, int64_t *ticks_left)
{
    json_t *stretches = json_array();
    document track;
    document_open(&track);
    footprint last = {{0, 0}, FEATURE_NONE};
    for (int32_t tick = 0; tick < played->count; tick++) {
        footprint print = played->prints[tick];
        pack_number(track.stream, (int64_t)print.at.x - last.at.x);
        pack_number(track.stream, (int64_t)print.at.y - last.at.y);
        if (print.look != last.look)
            json_push(stretches, json_pack("[ii]", tick, print.look));
        last = print;
    }
    return json_pack("{so sb si so so so}", "name", plain_text(played->route->name), "prominent",
                     played->prominent, "lift", played->lift, "track", take_text(&track),
                     "stretches", stretches, "props", describe_props(art, played, ticks_left));
}

json_t *page_view(const drawing *art, const route_list *routes)
{
    const verified_map *map = art->map;
    mc_rect whole = mc_world_map_rect(mc_level_world(map->level));
    json_t *trails = json_array();
    int64_t ticks_left = share_of(map);
    /* From the front, so that the routes that matter most get their lifts. */
    for (int32_t i = art->trail_count; i-- > 0;)
        need_allocated(json_array_insert_new(
                           trails, 0, describe_trail(art, &art->trails[i], &ticks_left)) == 0);
    json_t *scene =
        json_pack("{s[ii] s[ii] so so so so so}", "size", whole.w, whole.h, "actor", map->size.x,
                  map->size.y, "looks", describe_looks(art), "layers", describe_layers(art),
                  "figures", describe_figures(art, 0, art->first_mark), "routes", trails, "marks",
                  describe_figures(art, art->first_mark, art->figure_count));
    return need_memory(json_pack("{so so}", "scene", scene, "entries", list_entries(art, routes)));
}
