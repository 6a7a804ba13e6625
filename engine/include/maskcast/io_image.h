/* PNG images, and whole files. Part of libmaskcast-io. */
#ifndef MASKCAST_IO_IMAGE_H
#define MASKCAST_IO_IMAGE_H

#include <maskcast/level.h>

MC_BEGIN_DECLS

typedef struct mc_image mc_image;

MC_API mc_status mc_image_load(const char *path, const mc_allocator *allocator, mc_image **out,
                               mc_error *error);
MC_API mc_status mc_image_decode(const void *bytes, size_t size, const char *name,
                                 const mc_allocator *allocator, mc_image **out, mc_error *error);
MC_API void mc_image_destroy(mc_image *image);
/** The pixels, in the smallest form that loses nothing. They belong to the image. */
MC_API const mc_pixels *mc_image_pixels(const mc_image *image);

MC_API mc_status mc_pixels_save(const mc_pixels *pixels, const char *path, mc_error *error);
/** Writes black solid on white. */
MC_API mc_status mc_mask_save(const mc_mask *mask, const char *path, mc_error *error);
/** Loads a PNG's solid pixels by the [image] and [colours] of `settings`, which may be NULL. */
MC_API mc_status mc_mask_load(const char *path, const mc_settings *settings,
                              const mc_allocator *allocator, mc_mask **out, mc_error *error);

/** Fails where the file exists. */
#define MC_KEEP_EXISTING 0x1U

/** Writes a whole file, or nothing. */
MC_API mc_status mc_file_write(const char *path, const void *bytes, size_t size, uint32_t flags,
                               mc_error *error);

MC_END_DECLS

#endif
