/* Reads Tiled's XML into the tree of its JSON format, so that one reader serves both.
 *
 * Expat cannot be left by a jump, so nothing here ends the job until the parser has returned. */
#include "import/read/document.h"

#include <expat.h>

enum {
    XML_MOST_DEPTH = 128
};

/* What an element becomes in the node of its parent. */
typedef enum xml_form {
    XML_UNKNOWN,
    XML_IN_LIST, /* a node in the list `key` */
    XML_MEMBER,  /* the node `key` */
    XML_MERGED,  /* nothing of its own: its attributes and children go to that node */
    XML_FLAG,    /* `key` is true */
    XML_POINTS,  /* `key` is its points, as text */
    XML_CELL     /* one more number in the text of that node's data */
} xml_form;

typedef struct xml_rule {
    const char *parent, *tag; /* a NULL parent is any */
    xml_form form;
    const char *key;
    const char *type;     /* NULL, or the node's "type" */
    const char *text_key; /* NULL, or where the element's text goes */
} xml_rule;

static const xml_rule xml_rules[] = {
    {"data", "tile", XML_CELL, NULL, NULL, NULL},
    {"chunk", "tile", XML_CELL, NULL, NULL, NULL},
    {"layer", "data", XML_MERGED, NULL, NULL, "data"},
    {"data", "chunk", XML_IN_LIST, "chunks", NULL, "data"},
    {"tile", "objectgroup", XML_MEMBER, "objectgroup", NULL, NULL},
    {NULL, "objectgroup", XML_IN_LIST, "layers", "objectgroup", NULL},
    {NULL, "layer", XML_IN_LIST, "layers", "tilelayer", NULL},
    {NULL, "imagelayer", XML_IN_LIST, "layers", "imagelayer", NULL},
    {NULL, "group", XML_IN_LIST, "layers", "group", NULL},
    {"map", "tileset", XML_IN_LIST, "tilesets", NULL, NULL},
    {"template", "tileset", XML_MEMBER, "tileset", NULL, NULL},
    {"template", "object", XML_MEMBER, "object", NULL, NULL},
    {"objectgroup", "object", XML_IN_LIST, "objects", NULL, NULL},
    {"tileset", "tile", XML_IN_LIST, "tiles", NULL, NULL},
    {"tileset", "tileoffset", XML_MEMBER, "tileoffset", NULL, NULL},
    {"tile", "animation", XML_MERGED, NULL, NULL, NULL},
    {"animation", "frame", XML_IN_LIST, "animation", NULL, NULL},
    {NULL, "image", XML_MERGED, NULL, NULL, NULL},
    {NULL, "properties", XML_MERGED, NULL, NULL, NULL},
    {"properties", "property", XML_IN_LIST, "properties", NULL, "value"},
    {"object", "ellipse", XML_FLAG, "ellipse", NULL, NULL},
    {"object", "capsule", XML_FLAG, "capsule", NULL, NULL},
    {"object", "point", XML_FLAG, "point", NULL, NULL},
    {"object", "text", XML_FLAG, "text", NULL, NULL},
    {"object", "polygon", XML_POINTS, "polygon", NULL, NULL},
    {"object", "polyline", XML_POINTS, "polyline", NULL, NULL},
};

/* The attributes of <image>, and their names in JSON. */
static const char *const xml_image_keys[][2] = {{"source", "image"},
                                                {"width", "imagewidth"},
                                                {"height", "imageheight"},
                                                {"trans", "transparentcolor"}};

typedef struct xml_element {
    const char *tag, *text_key;
    json_t *node; /* NULL in an element whose children are passed over */
} xml_element;

typedef struct xml_reader {
    XML_Parser parser;
    const mc_allocator *allocator;
    json_t *root;
    xml_element open[XML_MOST_DEPTH];
    int32_t depth;
    char *text; /* of the innermost element that keeps any */
    int32_t text_size, text_capacity;
    int64_t tree_bytes, room;
    mc_status status;
    const char *cause;
} xml_reader;

static void xml_stop(xml_reader *reader, mc_status status, const char *cause)
{
    if (reader->status != MC_OK)
        return;
    reader->status = status;
    reader->cause = cause;
    XML_StopParser(reader->parser, XML_FALSE);
}

static bool xml_need(xml_reader *reader, bool worked)
{
    if (!worked)
        xml_stop(reader, MC_ERROR_MEMORY, "out of memory");
    return worked;
}

static json_t *xml_put(xml_reader *reader, json_t *node, const char *key, json_t *value)
{
    reader->tree_bytes += MC_VALUE_BYTES;
    return xml_need(reader, json_object_set_new_nocheck(node, key, value) == 0) ? value : NULL;
}

static json_t *xml_append(xml_reader *reader, json_t *node, const char *key)
{
    json_t *list = json_object_get(node, key), *item = json_object();
    reader->tree_bytes += MC_NODE_BYTES;
    if (!json_is_array(list))
        list = xml_put(reader, node, key, json_array());
    return xml_need(reader, json_array_append_new(list, item) == 0) ? item : NULL;
}

static void xml_add_text(xml_reader *reader, const char *text, size_t size)
{
    char *grown = mc__grow(reader->allocator, reader->text, &reader->text_capacity,
                           reader->text_size + (int64_t)size, 1);
    if (!xml_need(reader, grown != NULL))
        return;
    reader->text = grown;
    memcpy(grown + reader->text_size, text, size);
    reader->text_size += (int32_t)size;
}

static const char *xml_attribute(const char **attributes, const char *name, const char *absent)
{
    for (; attributes[0]; attributes += 2) {
        if (strcmp(attributes[0], name) == 0)
            return attributes[1];
    }
    return absent;
}

static void xml_put_attributes(xml_reader *reader, json_t *node, const char *tag,
                               const char **attributes)
{
    bool image = strcmp(tag, "image") == 0;
    for (; attributes[0]; attributes += 2) {
        const char *key = image ? NULL : attributes[0];
        for (int32_t i = 0; !key && i < MC_COUNT(xml_image_keys); i++)
            key = strcmp(attributes[0], xml_image_keys[i][0]) == 0 ? xml_image_keys[i][1] : NULL;
        if (key)
            xml_put(reader, node, key, json_string_nocheck(attributes[1]));
    }
}

static const xml_rule *xml_find_rule(const xml_element *parent, const char *tag)
{
    static const xml_rule unknown = {NULL, "", XML_UNKNOWN, NULL, NULL, NULL};
    for (int32_t i = 0; parent->node && i < MC_COUNT(xml_rules); i++) {
        const xml_rule *rule = &xml_rules[i];
        if (strcmp(rule->tag, tag) == 0 && (!rule->parent || !strcmp(rule->parent, parent->tag)))
            return rule;
    }
    return &unknown;
}

/* Returns the node that takes the element's attributes and children, if any. */
static json_t *xml_apply_rule(xml_reader *reader, const xml_rule *rule, json_t *parent,
                              const char **attributes)
{
    switch (rule->form) {
    case XML_IN_LIST:
        return xml_append(reader, parent, rule->key);
    case XML_MEMBER:
        return xml_put(reader, parent, rule->key, json_object());
    case XML_MERGED:
        return parent;
    case XML_FLAG:
        xml_put(reader, parent, rule->key, json_true());
        return NULL;
    case XML_POINTS:
        xml_put(reader, parent, rule->key,
                json_string_nocheck(xml_attribute(attributes, "points", "")));
        return NULL;
    case XML_CELL: {
        const char *id = xml_attribute(attributes, "gid", "0");
        xml_add_text(reader, id, strlen(id));
        xml_add_text(reader, ",", 1);
        return NULL;
    }
    default:
        return NULL;
    }
}

static void xml_start(void *context, const char *tag, const char **attributes)
{
    xml_reader *reader = context;
    if (reader->depth == XML_MOST_DEPTH)
        xml_stop(reader, MC_ERROR_LIMIT, "its elements are nested too deeply");
    if (reader->tree_bytes > reader->room)
        xml_stop(reader, MC_ERROR_LIMIT, "it has too many elements for the limit on memory");
    if (reader->status != MC_OK)
        return;
    xml_element *element = &reader->open[reader->depth++];
    if (element == reader->open) {
        xml_put_attributes(reader, reader->root, tag, attributes);
        const char *type =
            json_string_value(xml_put(reader, reader->root, "type", json_string_nocheck(tag)));
        *element = (xml_element){type, NULL, reader->root};
        return;
    }
    const xml_rule *rule = xml_find_rule(element - 1, tag);
    *element = (xml_element){rule->tag, rule->text_key,
                             xml_apply_rule(reader, rule, element[-1].node, attributes)};
    if (element->node && rule->form == XML_MERGED && !rule->text_key && strcmp(tag, "image") != 0)
        return; /* a mere wrapper */
    if (element->node)
        xml_put_attributes(reader, element->node, tag, attributes);
    if (element->node && rule->type)
        xml_put(reader, element->node, "type", json_string_nocheck(rule->type));
    if (rule->text_key)
        reader->text_size = 0;
}

static void xml_end(void *context, const char *tag)
{
    (void)tag;
    xml_reader *reader = context;
    if (reader->status != MC_OK)
        return;
    const xml_element *element = &reader->open[--reader->depth];
    if (!element->text_key)
        return;
    if (reader->text_size > 0 && !json_object_get(element->node, element->text_key))
        xml_put(reader, element->node, element->text_key,
                json_stringn_nocheck(reader->text, (size_t)reader->text_size));
    reader->text_size = 0;
}

static void xml_characters(void *context, const char *text, int size)
{
    xml_reader *reader = context;
    if (reader->status == MC_OK && reader->open[reader->depth - 1].text_key)
        xml_add_text(reader, text, (size_t)size);
}

static void xml_refuse_entity(void *context, const char *name, int is_parameter)
{
    (void)name, (void)is_parameter;
    xml_stop(context, MC_ERROR_FORMAT, "it has XML entities of its own, which are not read");
}

/* Old maps name a DTD, which is never fetched. Entities can be declared only in an inner one. */
static void xml_doctype(void *context, const char *name, const char *system, const char *known_as,
                        int has_inner_part)
{
    (void)system, (void)known_as;
    if (has_inner_part)
        xml_refuse_entity(context, name, 0);
}

json_t *mc__parse_tiled_xml(mc__job *job, const char *bytes, size_t size)
{
    xml_reader reader = {.allocator = job->allocator,
                         .room = MC_MOST_BYTES_HELD - job->bytes_held,
                         .root = mc__own_json(job, json_object())};
    reader.parser = XML_ParserCreate(NULL);
    mc__need(job, reader.parser != NULL);
    XML_SetUserData(reader.parser, &reader);
    XML_SetElementHandler(reader.parser, xml_start, xml_end);
    XML_SetCharacterDataHandler(reader.parser, xml_characters);
    XML_SetStartDoctypeDeclHandler(reader.parser, xml_doctype);
    XML_SetSkippedEntityHandler(reader.parser, xml_refuse_entity);
    XML_Parse(reader.parser, bytes, (int)size, XML_TRUE);
    enum XML_Error code = XML_GetErrorCode(reader.parser);
    unsigned long line = XML_GetCurrentLineNumber(reader.parser);
    XML_ParserFree(reader.parser);
    mc__release(job->allocator, reader.text);

    if (reader.status != MC_OK)
        mc__refuse(job, reader.status, "line %lu: %s", line, reader.cause);
    mc__need(job, code != XML_ERROR_NO_MEMORY);
    if (code == XML_ERROR_NO_ELEMENTS || code == XML_ERROR_UNCLOSED_TOKEN ||
        code == XML_ERROR_PARTIAL_CHAR || code == XML_ERROR_UNCLOSED_CDATA_SECTION)
        MC_DAMAGED(job, "line %lu: the file is cut off", line);
    if (code != XML_ERROR_NONE)
        MC_DAMAGED(job, "line %lu: not valid XML: %s", line, XML_ErrorString(code));
    mc__count_memory(job, (double)reader.tree_bytes);
    return reader.root;
}
