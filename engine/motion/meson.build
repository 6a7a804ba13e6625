core_sources += files('fixed.c', 'tuning.c')
