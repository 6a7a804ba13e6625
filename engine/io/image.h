/* What the readers of each image format share. */
#ifndef MC_IMAGE_PRIVATE_H
#define MC_IMAGE_PRIVATE_H

#include <maskcast/io_image.h>

#include "base/support.h"

struct mc_image {
    mc_pixels pixels;
    uint8_t *samples;
    uint8_t palette[256][4];
    mc_allocator allocator;
};

/** A file in memory, with what messages about it need. */
typedef struct mc__image_file {
    const uint8_t *bytes;
    size_t size;
    const char *name, *format;
    mc_error *error;
} mc__image_file;

/** These fill an image that has only its allocator, from a file that starts as theirs do. */
mc_status mc__png_read(const mc__image_file *file, mc_image *image);
mc_status mc__bmp_read(const mc__image_file *file, mc_image *image);
/** Refuses a file of any other format, saying which it is and what to do. */
mc_status mc__image_refuse(const mc__image_file *file);

static inline mc_status mc__image_damaged(const mc__image_file *file, const char *cause)
{
    return MC_FAIL(file->error, MC_ERROR_FORMAT, "%s: damaged %s: %s", file->name, file->format,
                   cause);
}

/** Refuses a size of 0, or one that is past the limits. */
mc_status mc__image_check_size(const mc__image_file *file, uint32_t width, uint32_t height);
/** Describes the packed `samples`. NULL ones are a lack of memory. */
mc_status mc__image_set_pixels(const mc__image_file *file, mc_image *image, int32_t width,
                               int32_t height, int32_t channels);
/** Makes the low `depth` bits of each sample an index into `palette`, of which `colours` entries
 *  have been filled. */
mc_status mc__image_use_palette(const mc__image_file *file, mc_image *image, int32_t depth,
                                uint32_t colours);

#endif
