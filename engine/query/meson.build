core_sources += files(
  'box.c', 'corners.c', 'fit.c', 'measure.c', 'outline.c', 'overlap.c', 'ray.c', 'regions.c',
  'run.c', 'scan.c', 'simplify.c', 'surface.c', 'sweep.c',
)
