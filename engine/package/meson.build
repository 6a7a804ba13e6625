# What lets other builds find the installed libraries.
if meson.is_subproject()
  subdir_done()
endif

pkgconfig = import('pkgconfig')
pkgconfig.generate(core, description: 'Collision, movement and proofs for terrain that is a picture')
if io_dep.found()
  # Given the library itself, Meson would require stb, and put its folder on a game's include path.
  pkgconfig.generate(
    name: 'maskcast-io',
    description: 'Image, level and replay files for maskcast',
    requires: core,
    libraries: ['-L${libdir}', '-lmaskcast-io'],
    libraries_private: zlib,
  )
endif
if import_dep.found()
  pkgconfig.generate(
    name: 'maskcast-import',
    description: 'Tiled and LDtk levels for maskcast',
    requires: 'maskcast-io',
    libraries: ['-L${libdir}', '-lmaskcast-import'],
    libraries_private: import_needs,
  )
endif

# Meson's own CMake module would need CMake.
foreach name : ['maskcast-config.cmake', 'maskcast-config-version.cmake']
  configure_file(
    input: name + '.in',
    output: name,
    format: 'cmake@',
    configuration: {
      'VERSION': meson.project_version(),
      'MAJOR': meson.project_version().split('.')[0],
      'POINTER_SIZE': cc.sizeof('void *'),
      'LIBDIR': get_option('prefix') / get_option('libdir'),
      'INCLUDEDIR': get_option('prefix') / get_option('includedir'),
    },
    install_dir: get_option('libdir') / 'cmake' / 'maskcast',
  )
endforeach

# For languages that read C declarations but have no preprocessor. Meson itself brings the Python.
python3 = find_program('python3', native: true)
declarations = custom_target('maskcast.cdef',
  output: 'maskcast.cdef',
  command: [python3, files('headers.py'), 'declarations', '@OUTPUT@', '@DEPFILE@'],
  depfile: 'maskcast.cdef.d',
  install: true,
  install_dir: get_option('datadir') / 'maskcast',
  install_tag: 'devel',
)
