/* index.html: one file that shows every map of a run.
 *
 * The list of maps is plain HTML. Each map's `view` is JSON inside its row, which page.js reads
 * when the map is opened; the types at the top of that file describe it. */
#ifndef TOOLS_PAGE_H
#define TOOLS_PAGE_H

#include "verify/drawing.h"

/** All zeroes is no page. */
typedef struct page {
    char *path;
    size_t folder_size; /**< of the start that `path` shares with the maps' files */
    size_t shared_size; /**< of the folder that has all the maps, which the list leaves out */
    struct page_row *rows;
    int32_t count;
} page;

/* page.c */

/** Chooses a name in `folder`, which ends in a slash, that is no input's and no other page's. */
void page_open(page *sheet, const verify_plan *plan, const char *folder);
/** Adds the plan's next map, and takes over `view`, which may be NULL. */
void page_add(page *sheet, const verify_plan *plan, const json_t *report, json_t *view);
/** Writes the page, with lines of plain text at its top. It complains itself. */
bool page_save(page *sheet, const char *totals);
void page_release(page *sheet);

/* view.c */

/** The drawing and the entries of a map whose files have been written. */
json_t *page_view(const drawing *art, const route_list *routes);

/* entries.c */

/** The lines beside the picture, each with any places and route that it leads to. */
json_t *list_entries(const drawing *art, const route_list *routes);
/** Those that come before them: any error, and the changes since the baseline. */
json_t *list_first_entries(const json_t *report);
/** Ends a document, and gives its text without the blanks at its ends. */
json_t *take_text(document *text);

/* packing.c */

/** Numbers as a string, about a byte each for small ones. */
void pack_number(FILE *to, int64_t number);
/** A mask as at most `most` rectangles. Where it has more, each pixel of theirs stands for a square
 *  of the mask that is not empty, with the side `*grain`. */
json_t *pack_mask(const mc_mask *mask, int32_t most, int32_t *grain);

#endif
