/* Particles. They are only for show, and touch nothing. */
#ifndef DEMO_SPARKS_H
#define DEMO_SPARKS_H

#include "util.h"

#define MAX_SPARKS 512

typedef enum spark_kind {
    SPARK_DUST,
    SPARK_RUBBLE,
    SPARK_EMBER,
    SPARK_GLITTER,
    SPARK_SPLASH,
    SPARK_FLASH
} spark_kind;

typedef struct spark {
    vec at, speed;
    spark_kind kind;
    int age, life; /**< in ticks */
} spark;

typedef struct sparks {
    spark all[MAX_SPARKS];
    int count;
    int32_t made;
} sparks;

/** Adds as many of `count` as there is room for. */
void sparks_burst(sparks *s, spark_kind kind, vec at, int count);
void sparks_tick(sparks *s);

#endif
