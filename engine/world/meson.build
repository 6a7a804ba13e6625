core_sources += files('boxes.c', 'pieces.c', 'queries.c', 'scene.c', 'solids.c', 'world.c')
