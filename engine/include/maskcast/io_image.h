/* PNG and BMP images, and whole files. Part of libmaskcast-io. */
#ifndef MASKCAST_IO_IMAGE_H
#define MASKCAST_IO_IMAGE_H

#include <maskcast/level.h>

MC_BEGIN_DECLS

typedef struct mc_image mc_image;

/** An image file has at most this many bytes. */
#define MC_MAX_IMAGE_FILE (512 << 20)

/** Loads a PNG of any colour type and depth, or a BMP without compression, whatever the file is
 *  called. 16-bit samples keep their high byte, and gamma is not applied. Every checksum is
 *  checked. `out` gets NULL on failure. */
MC_API mc_status mc_image_load(const char *path, const mc_allocator *allocator, mc_image **out,
                               mc_error *error);
/** The same from memory, which is not kept. */
MC_API mc_status mc_image_decode(const void *bytes, size_t size, const char *name,
                                 const mc_allocator *allocator, mc_image **out, mc_error *error);
MC_API void mc_image_destroy(mc_image *image);
/** The pixels, which belong to the image. Indexed and plain grey files take a byte each. */
MC_API const mc_pixels *mc_image_pixels(const mc_image *image);

/** Writes a PNG with 8 bits a channel. Pixels with a palette become RGBA. */
MC_API mc_status mc_pixels_save(const mc_pixels *pixels, const char *path, mc_error *error);
/** Writes a 1-bit PNG: black solid on white. */
MC_API mc_status mc_mask_save(const mc_mask *mask, const char *path, mc_error *error);
/** Loads an image's solid pixels by the [image] and [colours] of `settings`, which may be NULL. */
MC_API mc_status mc_mask_load(const char *path, const mc_settings *settings,
                              const mc_allocator *allocator, mc_mask **out, mc_error *error);

/** Fails where the file exists. */
#define MC_KEEP_EXISTING 0x1U

/** Writes a whole file, or nothing, and waits until it is on the disk. It follows a symbolic link,
 *  and keeps the permissions and, if it may, the owner of a file that it replaces. A device, a pipe
 *  or a path such as /dev/stdout is written to directly. */
MC_API mc_status mc_file_write(const char *path, const void *bytes, size_t size, uint32_t flags,
                               mc_error *error);

MC_END_DECLS

#endif
