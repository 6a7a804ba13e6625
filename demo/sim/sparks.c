#include "sim/sparks.h"

#include <math.h>

static const struct {
    float speed, lift, gravity, life;
} kinds[] = {
    [SPARK_DUST] = {0.9F, 0.3F, 0, 22},    [SPARK_RUBBLE] = {3, 1.8F, 0.2F, 40},
    [SPARK_EMBER] = {4.5F, 1, 0.08F, 34},  [SPARK_GLITTER] = {3, 1.4F, 0.05F, 56},
    [SPARK_SPLASH] = {1.6F, 2, 0.16F, 30}, [SPARK_FLASH] = {0, 0, 0, 20},
};

void sparks_burst(sparks *s, spark_kind kind, vec at, int count)
{
    for (; count > 0 && s->count < MAX_SPARKS; count--) {
        int32_t seed = s->made = (s->made + 1) & 0xffffff;
        float angle = 6.2832F * noise_unit(seed, 0);
        float speed = kinds[kind].speed * sqrtf(noise_unit(seed, 1));
        int life = (int)(kinds[kind].life * lerp(0.6F, 1, noise_unit(seed, 2)));
        s->all[s->count++] = (spark){
            at, {speed * cosf(angle), speed * sinf(angle) - kinds[kind].lift}, kind, 0, life};
    }
}

void sparks_tick(sparks *s)
{
    int kept = 0;
    for (int i = 0; i < s->count; i++) {
        spark one = s->all[i];
        one.speed = (vec){one.speed.x * 0.96F, one.speed.y * 0.96F + kinds[one.kind].gravity};
        one.at = (vec){one.at.x + one.speed.x, one.at.y + one.speed.y};
        if (++one.age < one.life)
            s->all[kept++] = one;
    }
    s->count = kept;
}
