core_sources += files('actor.c', 'body.c', 'classic.c', 'controller.c', 'fixed.c', 'flight.c',
  'move.c', 'names.c', 'plain.c', 'plain_avx.c', 'platformer.c', 'probe.c', 'ride.c', 'topdown.c', 'tuning.c')
