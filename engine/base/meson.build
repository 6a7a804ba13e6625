core_sources += files(
  'base.c',
  'fixed.c',
)
