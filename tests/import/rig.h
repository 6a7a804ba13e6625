/* Small maps, written into a folder of their own and imported. A rig holds the last import. */
#ifndef TESTS_IMPORT_RIG_H
#define TESTS_IMPORT_RIG_H

#include <maskcast/import.h>
#include <maskcast/maskcast.h>

#include <stdio.h>
#include <string.h>

#include "support/check.h"

/* In these texts and in all that write_text writes, ' stands for ". */

/* A map of 4x3 cells of 2x2 pixels, and a sheet of 8 tiles whose image need not exist. */
#define TMX_SIZED(sizes, body) "<map orientation='orthogonal' " sizes ">" body "</map>"
#define TMX(body) TMX_SIZED("width='4' height='3' tilewidth='2' tileheight='2'", body)
#define SHEET_WITH(attributes, body)                                                               \
    "<tileset firstgid='1' name='sheet' tilecount='8' " attributes                                 \
    "><image source='sheet.png'/>" body "</tileset>"
#define SHEET(body) SHEET_WITH("tilewidth='2' tileheight='2'", body)
#define DATA(cells) "<data encoding='csv'>" cells "</data>"
#define LAYER(name, cells) "<layer name='" name "' width='4' height='3'>" DATA(cells) "</layer>"
#define FLOOR LAYER("Ground", "0,0,0,0, 0,0,0,0, 1,1,1,1")
#define OBJECTS(name, body) "<objectgroup name='" name "'>" body "</objectgroup>"
#define PROPERTIES(body) "<properties>" body "</properties>"
#define PROPERTY(name, value) "<property name='" name "' value='" value "'/>"
#define REFERENCE(name, id) "<property name='" name "' type='object' value='" id "'/>"

/* A map of 200x100 pixels with a floor, for objects. */
#define ROOM(body)                                                                                 \
    TMX_SIZED("width='20' height='10' tilewidth='10' tileheight='10'",                             \
              OBJECTS("Ground", "<object y='90' width='200' height='10'/>")                        \
                  OBJECTS("Things", body))

#define TMJ(members)                                                                               \
    "{'orientation':'orthogonal','width':4,'height':3,'tilewidth':2,'tileheight':2," members "}"

/* An LDtk project. Its IntGrid layer has the values dirt, spikes, 3 of the group Soft, and 300. */
#define LDTK(members)                                                                              \
    "{'defs':{'layers':[{'uid':1,'intGridValuesGroups':[{'uid':1,'identifier':'Soft'}],"           \
    "'intGridValues':[{'value':1,'identifier':'dirt','groupUid':0},{'value':2,'identifier':"       \
    "'spikes'},{'value':3,'identifier':null,'groupUid':1},{'value':300}]}],'tilesets':[{'uid':2,"  \
    "'identifier':'Atlas','relPath':'atlas.png','tileGridSize':2,'enumTags':[{'enumValueId':"      \
    "'Ice','tileIds':[1]}]}]}," members "}"
/* A level of 2x2 cells of 2x2 pixels. */
#define LEVEL(name, members, layers)                                                               \
    "{'identifier':'" name "','pxWid':4,'pxHei':4," members "'layerInstances':[" layers "]}"
#define INT_GRID(cells)                                                                            \
    "{'__identifier':'Grid','__type':'IntGrid','layerDefUid':1,'__gridSize':2,'__cWid':2,"         \
    "'__cHei':2,'intGridCsv':[" cells "]}"

typedef struct rig {
    char folder[32];
    const mc_allocator *allocator;
    mc_level *level;
    mc_error error;
    char heard[1 << 14]; /**< a line for each note, such as "solid layer:Ground 4" */
} rig;

int rig_set_up(void **state);
int rig_tear_down(void **state);
#define rig_test(function) cmocka_unit_test_setup_teardown(function, rig_set_up, rig_tear_down)

/** Makes the file's folder too. */
void write_text(const char *path, const char *text);
/** Rows are parted by '|'. '#' is opaque black, 'm' opaque magenta, '+' has alpha 128, '-' 127, and
 *  the rest 0. */
void write_picture(const char *path, const char *art);

/** `keys` are lines of [import], and may go on into other sections. */
mc_status try_import(rig *r, const char *path, const char *keys);
void import_file(rig *r, const char *path, const char *keys);
/** Writes map.tmx, whatever the text's format, and imports it. */
void import_text(rig *r, const char *text, const char *keys);

/** Of the whole map, with rows parted by '|': '#' solid, 'S' steel, '^' spring, '-' one-way and
 *  'x' hazard. Each letter stands for `scale` by `scale` pixels. */
void assert_art(const rig *r, int32_t scale, const char *art);
void assert_heard(const rig *r, const char *line);
void assert_contains(const char *text, const char *part);
/** The level's setting, as a level file would spell it. */
void assert_setting(const rig *r, const char *section, const char *key, const char *value);
/** The names of the objects of a kind, joined by commas. */
void assert_names(const rig *r, int32_t kind, const char *names);
const mc_mask *terrain_of(const rig *r);

#endif
