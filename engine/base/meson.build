core_sources += files('base.c')
