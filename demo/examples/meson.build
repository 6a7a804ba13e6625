if host_machine.system() != 'windows'
  # A plug-in is not linked with the library: the command that loads it has that.
  jetpack = shared_module('jetpack', 'jetpack.c',
    include_directories: public_include,
    name_prefix: '',
    name_suffix: 'so',
    build_by_default: not meson.is_subproject(),
  )
endif

examples = []
if meson.is_subproject()
  subdir_done()
endif

foreach name : ['artillery', 'destructible', 'platformer', 'ray', 'rollback', 'verify']
  examples += executable(name, name + '.c', dependencies: core_dep)
endforeach
if io_dep.found()
  examples += executable('first_level', 'first_level.c', dependencies: io_dep)
  examples += executable('check_game', 'check_game.c', 'jetpack.c', dependencies: io_dep)
endif
if io_dep.found() and sdl.found() and host_machine.system() != 'windows'
  examples += executable('window', 'window.c', dependencies: [io_dep, sdl])
endif
