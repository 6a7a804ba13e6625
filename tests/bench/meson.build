if host_machine.system() == 'windows'
  subdir_done()
endif

# The timing harness. Peers that are written here get the same optimisation as the library.
own_maps = '-DOWN_MAPS="@0@"'.format(meson.project_source_root() / 'maps')
race = static_library('race', 'race.c',
  dependencies: test_dep,
  c_args: ['-D_POSIX_C_SOURCE=200809L', own_maps],
)
race_dep = declare_dependency(link_with: race, dependencies: [test_dep, io_dep])

leptonica = dependency('lept', required: false, include_type: 'system')
peer_args = ['-DHAVE_LEPTONICA=@0@'.format(leptonica.found().to_int())]
pygame = ['', '']
foreach name : ['/usr/bin/python3', 'python3']
  python = find_program(name, required: false)
  if python.found() and pygame[0] == ''
    found = run_command(python, '-c',
      'import pygame.mask, sysconfig; print(sysconfig.get_config_var("INSTSONAME"), pygame.mask.__file__)',
      env: {'PYGAME_HIDE_SUPPORT_PROMPT': '1'}, check: false)
    pygame = found.returncode() == 0 ? found.stdout().split() : pygame
  endif
endforeach
peer_args += ['-DPYTHON_LIBRARY="@0@"'.format(pygame[0]), '-DPYGAME_MASK="@0@"'.format(pygame[1])]

# The peer for edits is built for the processor at hand.
mask_words = static_library('mask_words', 'mask_words.c',
  dependencies: test_dep,
  c_args: cc.get_supported_arguments('-O3', '-march=native'),
)

benchmark('mask',
  executable('bench_mask', 'mask.c', 'mask_bytes.c', 'mask_ours.c', 'mask_peers.c',
    'mask_race.c',
    c_args: peer_args,
    link_with: mask_words,
    dependencies: [race_dep, leptonica, cc.find_library('dl', required: false)],
  ),
  timeout: 600,
)

benchmark('level', executable('bench_level', 'level.c', dependencies: race_dep), timeout: 600)

if import_dep.found()
  benchmark('import',
    executable('bench_import', 'import.c',
      c_args: '-D_DEFAULT_SOURCE',
      dependencies: [race_dep, encode_dep],
    ),
    timeout: 600,
  )
endif

benchmark('motion',
  executable('bench_motion', 'motion.c', 'tutorial.c', dependencies: [race_dep, scene_dep]),
  timeout: 600,
)

# It opens two builds at once, which takes the GNU C library's dlmopen.
dl = cc.find_library('dl', required: false)
if get_option('default_library') != 'static' and cc.has_function('dlmopen', dependencies: dl)
  benchmark('tick',
    executable('bench_tick', 'tick.c',
      c_args: ['-D_GNU_SOURCE', own_maps, '-DOWN_BUILD="@0@"'.format(meson.project_build_root())],
      dependencies: [race_dep, scene_dep, dl],
    ),
    depends: io,
    timeout: 600,
  )
endif

benchmark('generate', find_program('generate.sh'), args: maskcast_program, timeout: 600)

benchmark('verify', executable('bench_verify', 'verify.c', dependencies: [race_dep, proof_dep]),
  timeout: 1800,
)

# It shares that name, so that `verify` runs both. `--suite levels` runs it alone.
if not is_disabler(maskcast_program)
  benchmark('verify',
    executable('bench_real_levels', 'real_levels.c',
      c_args: '-D_DEFAULT_SOURCE',
      dependencies: [test_dep, jansson],
    ),
    args: maskcast_program,
    suite: 'levels',
    timeout: 0,
  )
endif

benchmark('game',
  executable('bench_game', 'game.c',
    c_args: [own_maps, '-D_POSIX_C_SOURCE=200809L'],
    dependencies: [race_dep, games_dep],
  ),
  timeout: 1800,
)
