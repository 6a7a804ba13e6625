core_sources += files('overlap.c')
