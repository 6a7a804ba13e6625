/* Makes and examines the images of the command tests.
 *
 *     paint FILE WxH [RRGGBB:X,Y,W,H...]   a white image with these rectangles
 *     paint FILE WxH chequer               every other pixel black
 *     paint FILE claim WxH                 a file whose header claims this size
 *     paint FILE count RRGGBB              prints how many pixels have this colour
 *
 * A FILE that ends in .bmp is painted as a BMP. */
#include "io/png_builder.h"

#include <maskcast/io.h>

#include <stdio.h>

/** Reads a number and steps over the character after it. */
static int32_t take_number(char **text, int base)
{
    long number = strtol(*text, text, base);
    *text += **text != '\0';
    return (int32_t)number;
}

static void paint_rect(uint8_t *rgb, int32_t width, int32_t height, char *text)
{
    int32_t colour = take_number(&text, 16), left = take_number(&text, 10);
    int32_t top = take_number(&text, 10), right = left + take_number(&text, 10);
    int32_t bottom = top + take_number(&text, 10);
    for (int32_t y = top; y < bottom && y < height; y++)
        for (int32_t x = left; x < right && x < width; x++)
            for (int i = 0; i < 3; i++)
                rgb[((size_t)y * width + x) * 3 + i] = (uint8_t)(colour >> (16 - 8 * i));
}

static void paint_chequer(uint8_t *rgb, int32_t width, int32_t height)
{
    for (int32_t y = 0; y < height; y++)
        for (int32_t x = y % 2; x < width; x += 2)
            memset(rgb + ((size_t)y * width + x) * 3, 0, 3);
}

/** At 24 bits a pixel: blue first, the bottom row first, and rows padded to four bytes. */
static mc_status save_bmp(const mc_pixels *pixels, const char *path, mc_error *error)
{
    uint32_t stride = (3 * pixels->width + 3) / 4 * 4, size = 54 + stride * pixels->height;
    const uint32_t header[] = {size, 0, 54, 40, pixels->width, pixels->height, 24 << 16 | 1};
    uint8_t *file = calloc(size, 1);
    if (!file)
        abort();
    file[0] = 'B';
    file[1] = 'M';
    for (size_t i = 0; i < sizeof header; i++)
        file[2 + i] = (uint8_t)(header[i / 4] >> i % 4 * 8);
    for (int32_t y = 0; y < pixels->height; y++)
        for (ptrdiff_t i = 0; i < pixels->stride; i++)
            file[size - (y + 1) * stride + i] =
                pixels->bytes[y * pixels->stride + i / 3 * 3 + 2 - i % 3];
    mc_status status = mc_file_write(path, file, size, 0, error);
    free(file);
    return status;
}

static mc_status paint(const char *path, char **words, mc_error *error)
{
    char *size = *words++;
    int32_t width = take_number(&size, 10), height = take_number(&size, 10);
    size_t stride = 3 * (size_t)width;
    uint8_t *rgb = malloc(stride * height);
    if (!rgb)
        abort();
    memset(rgb, 255, stride * height);
    for (; *words; words++)
        if (strcmp(*words, "chequer") == 0)
            paint_chequer(rgb, width, height);
        else
            paint_rect(rgb, width, height, *words);
    mc_pixels pixels = {
        .bytes = rgb, .stride = (ptrdiff_t)stride, .width = width, .height = height, .channels = 3};
    mc_status status = (strstr(path, ".bmp") ? save_bmp : mc_pixels_save)(&pixels, path, error);
    free(rgb);
    return status;
}

static mc_status claim(const char *path, char *size, mc_error *error)
{
    static png_file file;
    int32_t width = take_number(&size, 10), height = take_number(&size, 10);
    begin_png(&file, width, height, 8, 6);
    end_png(&file, "", 1);
    return mc_file_write(path, file.bytes, file.size, 0, error);
}

static mc_status count(const char *path, char *text, mc_error *error)
{
    mc_image *image;
    mc_status status = mc_image_load(path, NULL, &image, error);
    if (status != MC_OK)
        return status;
    const mc_pixels *pixels = mc_image_pixels(image);
    int32_t colour = take_number(&text, 16), total = 0;
    for (int32_t y = 0; y < pixels->height; y++) {
        for (int32_t x = 0; x < pixels->width; x++) {
            uint8_t rgba[4];
            mc_pixels_read_rgba(pixels, x, y, 1, rgba);
            total += (rgba[0] << 16 | rgba[1] << 8 | rgba[2]) == colour;
        }
    }
    (void)printf("%d\n", total);
    mc_image_destroy(image);
    return MC_OK;
}

int main(int argc, char **argv)
{
    if (argc < 3)
        return 2;
    mc_error error;
    mc_status status = argc == 4 && strcmp(argv[2], "claim") == 0 ? claim(argv[1], argv[3], &error)
                       : argc == 4 && strcmp(argv[2], "count") == 0
                           ? count(argv[1], argv[3], &error)
                           : paint(argv[1], argv + 2, &error);
    if (status != MC_OK)
        (void)fprintf(stderr, "paint: %s\n", error.message);
    return status != MC_OK;
}
