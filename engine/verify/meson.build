core_sources += files('lint.c', 'lint_gaps.c')
core_sources += files('air.c', 'bound.c', 'corridor.c', 'creep.c', 'expand.c', 'flood.c',
  'flood_moves.c', 'floor.c', 'phases.c', 'places.c', 'refine.c', 'report.c', 'route.c', 'runner.c',
  'search.c', 'space.c', 'store.c', 'task.c', 'traps.c', 'verifier.c')
