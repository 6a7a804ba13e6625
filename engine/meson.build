public_include = include_directories('include')
private_include = include_directories('.')

core_sources = []
foreach folder : ['base', 'mask', 'query', 'world', 'motion', 'level', 'verify']
  subdir(folder)
endforeach

symbol_maps = {}
export_args = {}
foreach name : ['maskcast', 'maskcast-io', 'maskcast-import']
  map = meson.current_source_dir() / 'package' / name + '.map'
  symbol_maps += {name: files(map)}
  export_args += {name: cc.get_supported_link_arguments('-Wl,--version-script=' + map)}
endforeach

core_args = ['-DMC_BUILDING', cc.get_supported_arguments('-fno-semantic-interposition')]
# See mask/kernels.c.
if host_machine.system() == 'windows' and cc.has_argument('-Wa,-muse-unaligned-vector-move')
  core_args += ['-Wa,-muse-unaligned-vector-move', '-DMC_UNALIGNED_VECTOR_MOVES']
endif

core = library('maskcast', core_sources,
  include_directories: [public_include, private_include],
  c_args: core_args,
  gnu_symbol_visibility: 'hidden',
  link_args: export_args['maskcast'],
  link_depends: symbol_maps['maskcast'],
  version: meson.project_version(),
  install: true,
)
maskcast_dep = declare_dependency(link_with: core, include_directories: public_include)
meson.override_dependency('maskcast', maskcast_dep)

# For the project's own programs and tests, which run without an installed library.
core_static = get_option('default_library') == 'both' ? core.get_static_lib() : core
core_dep = declare_dependency(link_with: core_static, include_directories: public_include)

subdir('io')
subdir('import')
subdir('package')

install_subdir('include/maskcast',
  install_dir: get_option('includedir'),
  exclude_files: (io_dep.found() ? [] : ['io.h', 'io_image.h', 'io_level.h', 'io_set.h']) + (
    import_dep.found() ? [] : ['import.h']),
)
