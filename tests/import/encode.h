/* Writing a layer's cells in each of Tiled's encodings. */
#ifndef TESTS_IMPORT_ENCODE_H
#define TESTS_IMPORT_ENCODE_H

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

typedef enum cell_encoding {
    AS_XML,
    AS_CSV,
    AS_BASE64,
    AS_ZLIB,
    AS_GZIP,
    AS_ZSTD,
    ENCODINGS
} cell_encoding;

/** For <data>. */
const char *xml_attributes_of(cell_encoding encoding);
/** "" for none. */
const char *compression_of(cell_encoding encoding);
void write_cells(FILE *to, cell_encoding encoding, const uint32_t *cells, int32_t count);

#endif
