# For these tests and all that follow.
if host_machine.system() == 'windows'
  test_dep = declare_dependency(
    dependencies: [test_dep, system_dep],
    include_directories: include_directories('../portability/windows/posix'),
    compile_args: '-includetest_calls.h',
    link_args: '-Wl,--allow-multiple-definition', # file.c has an fsync of its own
  )
endif

libpng = dependency('libpng', required: wanted['tests'], disabler: true, include_type: 'system')

foreach name, extra : {'bmp': [], 'damage': [], 'file': [], 'image': [libpng]}
  test('io-' + name,
    executable(name, name + '.c',
      c_args: '-D_XOPEN_SOURCE=700',
      dependencies: [test_dep, io_dep, extra],
    ),
    workdir: meson.current_build_dir(),
    suite: 'io',
  )
endforeach
