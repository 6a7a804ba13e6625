public_include = include_directories('include')
private_include = include_directories('.')

core_sources = []
foreach folder : ['mask', 'query', 'world', 'motion', 'level', 'verify']
  subdir(folder)
endforeach

core = library('maskcast', core_sources,
  include_directories: [public_include, private_include],
  c_args: ['-DMC_BUILDING', cc.get_supported_arguments('-fno-semantic-interposition')],
  gnu_symbol_visibility: 'hidden',
  version: meson.project_version(),
  install: true,
)
maskcast_dep = declare_dependency(link_with: core, include_directories: public_include)
meson.override_dependency('maskcast', maskcast_dep)

# For the project's own programs and tests, which run without an installed library.
core_static = get_option('default_library') == 'both' ? core.get_static_lib() : core
core_dep = declare_dependency(link_with: core_static, include_directories: public_include)

install_subdir('include/maskcast', install_dir: get_option('includedir'))

subdir('io')
