/* A game with its own stb_image and stb_image_write, whose global switches must not reach ours. */
#include <maskcast/io.h>

#ifndef __clang_analyzer__ /* stb is not ours to analyse */
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#endif
#define STBI_ONLY_PNG
#include <stb_image.h>
#include <stb_image_write.h>

int main(void)
{
    stbi_set_flip_vertically_on_load(1);
    stbi_flip_vertically_on_write(1);

    /* Two flips would cancel out, so the game's own reader looks at the file as well. */
    mc_mask *saved, *loaded;
    if (mc_mask_create(1, 2, NULL, &saved) != MC_OK)
        return 1;
    mc_mask_set(saved, 0, 1, true);
    if (mc_mask_save(saved, "floor.png", NULL) != MC_OK ||
        mc_mask_load("floor.png", NULL, NULL, &loaded, NULL) != MC_OK)
        return 1;
    int width, height;
    stbi_uc *flipped = stbi_load("floor.png", &width, &height, NULL, 1);
    bool right = mc_mask_equals(saved, loaded) && flipped && flipped[0] == 0 && flipped[1] == 255;

    stbi_image_free(flipped);
    mc_mask_destroy(saved);
    mc_mask_destroy(loaded);
    return right ? 0 : 1;
}
