/* Telling someone with an image of another format what it is, and what to do. */
#include "io/image.h"

#include <strings.h>

#define OTHER_BYTES(literal) sizeof(literal) - 1, (literal)
#define OTHER_CONVERT "save it as a PNG from an image editor"
#define OTHER_EXPORT "export the collision layer as a PNG"
#define OTHER_LOSSY                                                                                \
    "its compression may have blurred edges and colours, so export the original as a PNG"

/* A format goes by the bytes at an offset, whatever the file is called. */
static const struct {
    size_t at, size;
    const char *bytes, *what, *advice;
} other_formats[] = {
    {0, OTHER_BYTES("\xff\xd8\xff"), "a JPEG image", OTHER_LOSSY},
    {0, OTHER_BYTES("\xff\x0a"), "a JPEG XL image", OTHER_LOSSY},
    {4, OTHER_BYTES("JXL "), "a JPEG XL image", OTHER_LOSSY},
    {4, OTHER_BYTES("jP  "), "a JPEG 2000 image", OTHER_LOSSY},
    {4, OTHER_BYTES("ftypavi"), "an AVIF image", OTHER_LOSSY},
    {4, OTHER_BYTES("ftyphei"), "a HEIC image", OTHER_LOSSY},
    {8, OTHER_BYTES("WEBP"), "a WebP image", OTHER_LOSSY},
    {0, OTHER_BYTES("DDS "), "a DDS texture", OTHER_LOSSY},
    {0, OTHER_BYTES("\xabKTX"), "a KTX texture", OTHER_LOSSY},
    {0, OTHER_BYTES("GIF8"), "a GIF image", OTHER_CONVERT},
    {0, OTHER_BYTES("II*\0"), "a TIFF image", OTHER_CONVERT},
    {0, OTHER_BYTES("MM\0*"), "a TIFF image", OTHER_CONVERT},
    {0, OTHER_BYTES("\0\0\1\0"), "an icon (ICO)", OTHER_CONVERT},
    {0, OTHER_BYTES("qoif"), "a QOI image", OTHER_CONVERT},
    {0, OTHER_BYTES("\x0a\x05\x01"), "a PCX image", OTHER_CONVERT},
    {0, OTHER_BYTES("v/1\x01"), "an OpenEXR image", OTHER_CONVERT},
    {0, OTHER_BYTES("/* XPM"), "an XPM image", OTHER_CONVERT},
    {0, OTHER_BYTES("8BPS"), "a Photoshop (PSD) file", OTHER_EXPORT},
    {4, OTHER_BYTES("\xe0\xa5"), "an Aseprite file", OTHER_EXPORT},
    {0, OTHER_BYTES("gimp xcf"), "a GIMP (XCF) file", OTHER_EXPORT},
    {0, OTHER_BYTES("PDN3"), "a Paint.NET file", OTHER_EXPORT},
    {38, OTHER_BYTES("application/x-krita"), "a Krita file", OTHER_EXPORT},
    {38, OTHER_BYTES("image/openraster"), "an OpenRaster file", OTHER_EXPORT},
    {0, OTHER_BYTES("%PDF"), "a PDF document", OTHER_EXPORT},
    {0, OTHER_BYTES("<svg"), "an SVG drawing", OTHER_EXPORT},
    {0, OTHER_BYTES("<?xml"), "XML, such as an SVG drawing or a Tiled map", OTHER_EXPORT},
    {0, OTHER_BYTES("version https://git-lfs"), "a Git LFS pointer",
     "fetch the image with 'git lfs pull'"},
    {0, OTHER_BYTES("\x89PNG"), "a PNG that was copied as text", "copy it again as a binary file"},
};

static mc_status other_refuse(const mc__image_file *file, const char *what, const char *advice)
{
    return MC_FAIL(file->error, MC_ERROR_FORMAT, "%s: not a PNG or BMP file, but %s; %s",
                   file->name, what, advice);
}

mc_status mc__image_refuse(const mc__image_file *file)
{
    const uint8_t *bytes = file->bytes;
    if (file->size == 0)
        return MC_FAIL(file->error, MC_ERROR_FORMAT, "%s: not a PNG or BMP file: it is empty",
                       file->name);
    for (int32_t i = 0; i < MC_COUNT(other_formats); i++) {
        size_t at = other_formats[i].at, size = other_formats[i].size;
        if (file->size >= at + size && memcmp(bytes + at, other_formats[i].bytes, size) == 0)
            return other_refuse(file, other_formats[i].what, other_formats[i].advice);
    }
    if (file->size > 2 && bytes[0] == 'P' && bytes[1] >= '1' && bytes[1] <= '7' && bytes[2] <= ' ')
        return other_refuse(file, "a Netpbm image", OTHER_CONVERT);
    /* This one has no signature. */
    const char *extension = strrchr(file->name, '.');
    if (extension && strcasecmp(extension, ".tga") == 0)
        return other_refuse(file, "a TGA image", OTHER_CONVERT);
    return other_refuse(file, "of an unknown format", "if it is an image, " OTHER_CONVERT);
}
