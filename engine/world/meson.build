core_sources += files(
  'boxes.c',
  'clutter.c',
  'dig.c',
  'pieces.c',
  'queries.c',
  'solids.c',
  'view.c',
  'world.c',
)
