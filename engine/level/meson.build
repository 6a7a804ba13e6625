core_sources += files(
  'findings.c',
  'keys.c',
  'paint.c',
  'replay.c',
  'rule.c',
  'settings.c',
  'values.c',
  'words.c',
)
core_sources += files('patrol.c', 'play.c', 'spawn.c', 'stage.c')
