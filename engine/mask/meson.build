core_sources += files('base.c', 'brush.c', 'combine.c', 'encode.c', 'mask.c', 'pixels.c', 'round.c')
