if meson.is_subproject() or not io_dep.found()
  subdir_done()
endif

test('embed-examples', find_program('examples.sh'),
  depends: examples,
  env: {'PROGRAMS': meson.project_build_root() / 'demo/examples'},
  protocol: 'tap',
  suite: 'embed',
  timeout: 120,
)

test('embed-scripts', find_program('scripts.sh'), protocol: 'tap', suite: 'embed')
test('embed-manual', find_program('manual.sh'), protocol: 'tap', suite: 'embed', timeout: 120)

own_stb = static_library('own_stb', 'own_stb.c',
  dependencies: [io_dep, stb_dep],
  build_by_default: false,
)

# The rest use the system's compiler, with none of this build's flags.
if get_option('b_sanitize') != 'none' or get_option('default_library') != 'both'
  subdir_done()
endif
foreach name : ['c++', 'cmake', 'git']
  if not find_program(name, required: wanted['tests']).found()
    subdir_done()
  endif
endforeach

installed = [core.get_shared_lib(), core.get_static_lib(), io.get_shared_lib(), io.get_static_lib()]
if import_dep.found()
  installed += [import_library.get_shared_lib(), import_library.get_static_lib()]
endif
installed += is_disabler(maskcast_program) ? [] : maskcast_program
installed += get_variable('maskcast_demo', [])
installed += declarations
foreach name : ['installed', 'luajit', 'tutorial']
  test('embed-' + name, find_program(name + '.sh'),
    depends: [installed, own_stb],
    env: {
      'BUILD': meson.project_build_root(),
      'INSTALL_ROOT': get_option('prefix'),
      'LIBDIR': get_option('prefix') / get_option('libdir'),
      'MASKCAST_VERSION': meson.project_version(),
      'OWN_STB': own_stb.full_path(),
    },
    protocol: 'tap',
    suite: 'embed',
    timeout: 300,
  )
endforeach

test('embed-sources', find_program('sources.sh'), protocol: 'tap', suite: 'embed', timeout: 300)
