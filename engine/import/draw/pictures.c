#include "import/draw/pictures.h"

#include <maskcast/edit.h>
#include <maskcast/query.h>

#include "base/rect.h"
#include "import/draw/figures.h"
#include "import/read/document.h"

#define PICTURE_PIXEL_COST 64.0

static void picture_release_image(void *image)
{
    mc_image_destroy(image);
}

/* A key colour is what `empty` is to a map. */
static const mc_settings *picture_rule(mc__job *job, const char *key_colour)
{
    mc_settings *rule = mc__take_settings(job);
    mc_status status = key_colour[0] ? mc_settings_set(rule, "image", "empty", key_colour, NULL)
                                     : mc_settings_set(rule, "image", "solid", "opaque", NULL);
    mc__need(job, status != MC_ERROR_MEMORY);
    if (status != MC_OK)
        MC_DAMAGED(job, "the transparent colour '%.40s' is not RRGGBB", key_colour);
    return rule;
}

static const mc_mask *picture_load(mc__job *job, const mc__picture *picture)
{
    void **known = mc__memo(job, "picture %s %s", picture->key_colour, picture->path);
    if (*known)
        return *known;
    const char *user = job->file;
    job->file = picture->named_in;
    const mc_settings *rule = picture_rule(job, picture->key_colour);
    size_t size;
    const char *bytes = mc__read_file(job, picture->path, &size);
    mc_image *image;
    mc_error cause;
    mc_status status = mc_image_decode(bytes, size, picture->path, job->allocator, &image, &cause);
    if (status != MC_OK)
        mc__refuse(job, status, "%s", cause.message);
    const mc_pixels *pixels = mc_image_pixels(mc__own(job, image, picture_release_image));
    mc__count_memory(job, (double)pixels->width * pixels->height * (pixels->channels + 0.125));
    mc_mask *mask;
    (void)mc_mask_from_pixels(pixels, rule, job->allocator, &mask, NULL);
    job->file = user;
    return *known = mc__own_mask(job, mask);
}

/* A sheet has as many columns as fit in its image. */
static mc_rect picture_part(const mc__tile *tile, const mc_mask *image)
{
    const mc__picture *picture = &tile->picture;
    if (tile->size.x == 0)
        return (mc_rect){0, 0, mc_mask_width(image), mc_mask_height(image)};
    mc_point step = {tile->size.x + picture->spacing, tile->size.y + picture->spacing};
    int32_t columns =
        mc__max(1, (mc_mask_width(image) - picture->corner.x + picture->spacing) / step.x);
    int64_t row = picture->index / columns;
    return (mc_rect){picture->corner.x + picture->index % columns * step.x,
                     mc__clamp(picture->corner.y + row * step.y, -MC_MAX_SIDE, MC_MAX_SIDE),
                     tile->size.x, tile->size.y};
}

/* The tile's own part of its image. */
static const mc_mask *picture_of(mc__job *job, const mc__tile *tile)
{
    void **known = mc__memo(job, "part %ld", (long)tile->number);
    if (*known)
        return *known;
    if (!tile->picture.path)
        MC_DAMAGED(job, "`shapes = alpha` needs the image of tileset '%.200s', which names none",
                   mc__label_text(tile->labels, MC_LABEL_TILESET, ""));
    const mc_mask *image = picture_load(job, &tile->picture);
    mc_rect part = picture_part(tile, image);
    if (!mc__rects_meet(part, (mc_rect){0, 0, mc_mask_width(image), mc_mask_height(image)}))
        MC_DAMAGED(job, "the unknown tile %s lies outside its image, %s",
                   mc__label_text(tile->labels, MC_LABEL_TILE, ""), tile->picture.path);
    mc_mask *own = *known = mc__take_mask(job, part.w, part.h);
    mc_mask_draw_uncounted(own, image, -part.x, -part.y);
    return own;
}

static mc_rect picture_placed(const mc_mask *picture, mc__transform place)
{
    mc_rect opaque = mc_mask_bounds(picture);
    mc__figure box = {MC_FIGURE_BOX, .size = {opaque.w, opaque.h},
                      .place = mc__shift(opaque.x, opaque.y)};
    return mc__figure_bounds(&box, place);
}

mc_rect mc__picture_bounds(mc__job *job, const mc__tile *tile, mc__transform place)
{
    return picture_placed(picture_of(job, tile), place);
}

void mc__draw_picture(mc__job *job, mc_mask *mask, const mc__tile *tile, mc__transform place)
{
    const mc_mask *picture = picture_of(job, tile);
    bool as_it_is =
        place.right.x == 1 && place.down.y == 1 && place.right.y == 0 && place.down.x == 0;
    mc_rect rect = mc__charge_rect(job, mask, picture_placed(picture, place),
                                   as_it_is ? 2 : PICTURE_PIXEL_COST);
    mc__transform back;
    if (as_it_is)
        mc_mask_draw_uncounted(mask, picture, mc__snap(place.origin.x), mc__snap(place.origin.y));
    if (as_it_is || !mc__undo(place, &back))
        return;
    for (int32_t x = rect.x; x < rect.x + rect.w; x++) {
        for (int32_t y = rect.y, top = y, end = rect.y + rect.h; y <= end; y++) {
            mc__spot at = mc__apply(back, (mc__spot){x + 0.5, y + 0.5});
            if (y < end && at.x >= 0 && at.y >= 0 && at.x < MC_MAX_SIDE && at.y < MC_MAX_SIDE &&
                mc_mask_get(picture, (int32_t)at.x, (int32_t)at.y))
                continue;
            if (y > top)
                mc_mask_fill_rect_uncounted(mask, (mc_rect){x, top, 1, y - top});
            top = y + 1;
        }
    }
}
