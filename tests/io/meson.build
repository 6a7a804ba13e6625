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
