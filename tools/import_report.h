/* What an import took as what: the member `import` of the report on an editor's file. */
#ifndef TOOLS_IMPORT_REPORT_H
#define TOOLS_IMPORT_REPORT_H

#include "output.h"

#include "program/map_load.h"

/** A listener that fills in that member. `report` must outlive it. */
mc_import_listener import_listener(json_t *report);

/** The selectors that were taken as `role`, joined by commas, for the caller to free. */
char *import_selectors(const json_t *report, const char *role);
/** Prints an indented line for each role, and for each remark. */
void print_import(FILE *to, const json_t *report);

#endif
