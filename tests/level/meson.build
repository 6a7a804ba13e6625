foreach name : [
  'settings', 'solid_rule', 'level', 'level_file', 'replay', 'rules', 'snapshot', 'lint',
]
  test('level-' + name.underscorify(),
    executable(name, name + '.c', 'fixture.c',
      c_args: '-D_XOPEN_SOURCE=700',
      dependencies: [test_dep, io_dep],
    ),
    env: {'SAMPLES': meson.current_source_dir() / 'samples'},
    suite: 'level',
  )
endforeach
