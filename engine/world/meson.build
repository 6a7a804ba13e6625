core_sources += files('boxes.c', 'pieces.c', 'queries.c', 'solids.c', 'view.c', 'world.c')
