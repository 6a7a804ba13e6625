/* Casts rays through a mask. */
#include <maskcast/maskcast.h>
#include <stdio.h>

int main(void)
{
    mc_mask *terrain;
    if (mc_mask_create(320, 200, NULL, &terrain) != MC_OK)
        return 1;
    mc_mask_fill_rect(terrain, (mc_rect){0, 180, 320, 20}, NULL);
    mc_mask_fill_circle(terrain, 200, 180, 50, NULL);

    /* How many empty pixels there are from (40, 30) downwards, up to 1000. */
    printf("%d pixels of air\n", mc_mask_run_length(terrain, 40, 30, 0, 1, false, 1000));

    mc_hit hit;
    if (mc_mask_cast(terrain, (mc_point){40, 150}, (mc_point){300, 150}, &hit))
        printf("hit %d,%d after %d pixels\n", hit.pixel.x, hit.pixel.y, hit.distance);

    mc_mask_destroy(terrain);
    return 0;
}
