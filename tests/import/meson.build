if not import_dep.found()
  subdir_done()
endif

encode_dep = declare_dependency(
  link_with: static_library('encode', 'encode.c', dependencies: [test_dep, import_dep]),
  dependencies: [test_dep, import_dep],
)
import_rig = static_library('rig', 'rig.c', c_args: '-D_XOPEN_SOURCE=700', dependencies: encode_dep)

foreach name : ['damage', 'figures', 'host', 'layers', 'ldtk', 'objects', 'rasterizer', 'roles',
                'tiles', 'worlds']
  test('import-' + name,
    executable(name, name + '.c',
      c_args: '-D_XOPEN_SOURCE=700',
      link_with: import_rig,
      dependencies: encode_dep,
    ),
    workdir: meson.current_build_dir(),
    suite: 'import',
    timeout: 120,
  )
endforeach
