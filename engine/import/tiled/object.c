/* Tiled's objects, with their templates, classes and properties. */
#include "import/tiled/tiled.h"

#include "import/draw/tiles.h"

static void **object_memo(mc__job *job, const mc__area *area, const char *id)
{
    return mc__memo(job, "object %p %s", (const void *)area, id);
}

static mc__label *object_add_label(mc__scene *scene, const mc__label **list, mc__label_kind kind,
                                   const char *text, const char *value)
{
    mc__label *label = mc__add_label(scene, list, kind, text, value);
    if (label)
        label->overrides = true;
    return label;
}

void mc__read_tiled_properties(mc__scene *scene, const mc__label **list, const json_t *holder,
                               const mc__area *area)
{
    mc__job *job = scene->job;
    const char *name;
    json_t *properties = json_object_get(holder, "properties"), *property;
    MC_EACH (property, properties) {
        const char *value = mc__as_text(job, json_object_get(property, "value"));
        mc__label *label =
            object_add_label(scene, list, MC_LABEL_PROPERTY, mc__text(property, "name"), value);
        if (label && area && mc__text_is(property, "type", "object") && mc__is_set(value))
            label->target = object_memo(job, area, value);
    }
    /* Before Tiled 1.2, JSON had them by name. */
    json_object_foreach (properties, name, property)
        object_add_label(scene, list, MC_LABEL_PROPERTY, name, mc__as_text(job, property));
}

void mc__read_tiled_labels(mc__scene *scene, const mc__label **list, const json_t *holder,
                           const mc__area *area)
{
    const char *name = mc__text(holder, "class");
    object_add_label(scene, list, MC_LABEL_CLASS, name[0] ? name : mc__text(holder, "type"), NULL);
    mc__read_tiled_properties(scene, list, holder, area);
}

/* "0,0 70,-70" */
static void object_parse_spots(mc__job *job, const char *text, mc__figure *figure)
{
    figure->spots = mc__take(job, strlen(text) / 4 + 1, sizeof *figure->spots);
    while (*(text += strspn(text, " "))) {
        char *comma, *end = NULL;
        double x = strtod(text, &comma), y = *comma == ',' ? strtod(comma + 1, &end) : NAN;
        if (comma == text || end == comma + 1 || (end && *end && *end != ' ') ||
            !(fabs(x) <= MC_MAX_COORDINATE && fabs(y) <= MC_MAX_COORDINATE))
            MC_DAMAGED(job, "an object has '%.40s' where a point should be", text);
        figure->spots[figure->count++] = (mc__spot){x, y};
        text = end;
    }
}

static void object_read_spots(mc__job *job, const json_t *spots, mc__figure *figure)
{
    const json_t *spot;
    if (json_is_string(spots))
        object_parse_spots(job, json_string_value(spots), figure);
    else
        figure->spots = mc__take(job, json_array_size(spots), sizeof *figure->spots);
    MC_EACH (spot, spots)
        figure->spots[figure->count++] =
            (mc__spot){mc__number(job, spot, "x", 0), mc__number(job, spot, "y", 0)};
    if (figure->count == 0)
        MC_DAMAGED(job, "a polygon or polyline has no points");
}

bool mc__read_tiled_figure(mc__job *job, const json_t *object, mc__figure *figure)
{
    const json_t *polygon = json_object_get(object, "polygon");
    const json_t *line = json_object_get(object, "polyline");
    *figure = (mc__figure){.kind = polygon                       ? MC_FIGURE_POLYGON
                                   : line                        ? MC_FIGURE_LINE
                                   : mc__flag(object, "ellipse") ? MC_FIGURE_ELLIPSE
                                   : mc__flag(object, "capsule") ? MC_FIGURE_CAPSULE
                                                                 : MC_FIGURE_BOX,
                           .place = mc__then(mc__turn(mc__number(job, object, "rotation", 0)),
                                             mc__shift(mc__number(job, object, "x", 0),
                                                       mc__number(job, object, "y", 0)))};
    if (polygon || line)
        object_read_spots(job, polygon ? polygon : line, figure);
    else if (!mc__flag(object, "point"))
        figure->size =
            (mc__spot){mc__number(job, object, "width", 0), mc__number(job, object, "height", 0)};
    return !json_object_get(object, "text");
}

/* The point of a tile object that its x and y give, in shares of its size. */
static mc__spot object_anchor(const mc__tileset *set)
{
    const char *word = mc__text(set->tree, "objectalignment");
    if (!word[0] || strcmp(word, "unspecified") == 0)
        word = "bottomleft";
    return (mc__spot){strstr(word, "left")    ? 0
                      : strstr(word, "right") ? 1
                                              : 0.5,
                      strstr(word, "top")      ? 0
                      : strstr(word, "bottom") ? 1
                                               : 0.5};
}

static void object_give_tile(mc__scene *scene, const mc__tilesets *sets, uint32_t gid,
                             mc__thing *thing)
{
    const mc__tileset *set;
    mc__tile *tile = thing->tile = mc__find_tile(scene, sets, gid, &thing->layer, &set);
    mc__figure *figure = &thing->figure;
    mc__spot own = {tile->size.x, tile->size.y}, anchor = object_anchor(set);
    mc__spot size = {figure->size.x != 0 ? figure->size.x : own.x,
                     figure->size.y != 0 ? figure->size.y : own.y};
    mc__transform in_box = mc__tile_in_box(tile, size, gid >> MC_GID_FLIP_SHIFT);
    in_box = mc__then(in_box, mc__shift(-anchor.x * size.x, (1 - anchor.y) * size.y));
    *figure = (mc__figure){MC_FIGURE_BOX, .size = own, .place = mc__then(in_box, figure->place)};
    thing->labels = tile->labels;
}

typedef struct object_template {
    json_t *object;
    mc__tilesets sets;
} object_template;

static const object_template *object_load_template(mc__scene *scene, const char *name)
{
    mc__job *job = scene->job;
    const char *user = job->file, *path = mc__named_file(job, name);
    void **known = mc__memo(job, "template %s", path);
    if (*known)
        return *known;
    const json_t *tree = mc__open_document(job, path);
    object_template *made = MC_NEW(job, object_template);
    made->object = json_object_get(tree, "object");
    if (!json_is_object(made->object))
        MC_DAMAGED(job, "it is not a template, though %s uses it as one", user);
    if (json_object_get(made->object, "template"))
        MC_DAMAGED(job, "a template cannot include itself or another one");
    made->sets = mc__read_tilesets(
        scene, mc__own_json(job, json_pack("[O*]", json_object_get(tree, "tileset"))));
    job->file = user;
    return *known = made;
}

static void object_add_labels(mc__scene *scene, const json_t *object, mc__thing *thing)
{
    mc__read_tiled_labels(scene, &thing->labels, object, thing->layer.area);
    object_add_label(scene, &thing->labels, MC_LABEL_NAME, mc__text(object, "name"), NULL);
}

void mc__read_tiled_object(mc__scene *scene, const mc__tilesets *sets, const mc__layer *layer,
                           json_t *object)
{
    mc__job *job = scene->job;
    const object_template *from = NULL;
    json_t *whole = object;
    if (mc__text(object, "template")[0]) {
        from = object_load_template(scene, mc__text(object, "template"));
        mc__charge(job, 16384.0 * (double)json_object_size(from->object));
        whole = mc__own_json(job, json_copy(from->object));
        mc__need(job, json_object_update(whole, object) == 0);
        sets = json_object_get(object, "gid") ? sets : &from->sets;
    }
    mc__thing thing = {.layer = *layer, .id = mc__as_id(job, json_object_get(object, "id"), "id")};
    if (!mc__read_tiled_figure(job, whole, &thing.figure))
        return;
    uint32_t gid = mc__as_id(job, json_object_get(whole, "gid"), "gid");
    if (gid & MC_GID_NUMBER)
        object_give_tile(scene, sets, gid, &thing);
    if (from)
        object_add_labels(scene, from->object, &thing);
    object_add_labels(scene, object, &thing);
    *object_memo(job, layer->area, mc__print(job, "%lu", (unsigned long)thing.id)) =
        mc__add_thing(scene, thing);
}
