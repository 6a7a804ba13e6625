core_sources += files('pieces.c', 'queries.c', 'scene.c', 'solids.c', 'world.c')
