#include "verify/traps/places.h"

typedef struct places_link {
    int32_t from, next;
} places_link;

bool mc__places_begin(mc__places *places, mc__budget *budget)
{
    *places =
        (mc__places){.ids = {.budget = budget, .mapped = true}, .known_links = {.budget = budget}};
    return mc__pool_open(&places->places, budget, sizeof(mc__place)) &&
           mc__pool_open(&places->links, budget, sizeof(places_link));
}

void mc__places_close(mc__places *places)
{
    mc__pool_close(&places->places);
    mc__pool_close(&places->links);
    mc__table_close(&places->ids);
    mc__table_close(&places->known_links);
}

int32_t mc__places_find(mc__places *places, uint64_t hash, int32_t node)
{
    bool added;
    int32_t slot = mc__table_insert(&places->ids, hash, &added);
    if (slot < 0)
        return 0;
    if (added) {
        int32_t place = mc__pool_add(&places->places);
        mc__place_at(places, place)->node = node;
        places->ids.values[slot] = place == MC_POOL_SINK ? 0 : place;
    }
    return places->ids.values[slot];
}

void mc__places_link(mc__places *places, int32_t from, int32_t to)
{
    if (from == to || from == 0 || to == 0 ||
        !mc__table_add(&places->known_links, mc__mix(0, (uint64_t)from << 32 | (uint64_t)to)))
        return;
    mc__place *place = mc__place_at(places, to);
    int32_t link = mc__pool_add(&places->links);
    if (link == MC_POOL_SINK)
        return;
    *(places_link *)mc__pool_at(&places->links, link) = (places_link){from, place->link};
    place->link = link;
    mc__places_open(places, from, place->ways);
}

void mc__places_open(mc__places *places, int32_t first, uint32_t ways)
{
    mc__place *place = mc__place_at(places, first);
    if (first == 0 || (place->ways & ways) == ways)
        return;
    place->ways |= ways;
    place->following = 0;
    for (int32_t work = first; work;) {
        place = mc__place_at(places, work);
        work = place->following;
        for (int32_t index = place->link; index;) {
            const places_link *link = mc__pool_at(&places->links, index);
            mc__place *before = mc__place_at(places, link->from);
            if ((before->ways & ways) != ways) {
                before->ways |= ways;
                before->following = work;
                work = link->from;
            }
            index = link->next;
        }
    }
}
