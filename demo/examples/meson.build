examples = []
if meson.is_subproject()
  subdir_done()
endif

foreach name : ['destructible', 'platformer', 'ray', 'rollback', 'verify']
  examples += executable(name, name + '.c', dependencies: core_dep)
endforeach
if io_dep.found()
  examples += executable('first_level', 'first_level.c', dependencies: io_dep)
endif
