project('maskcast', 'c',
  version: '1.1.0',
  license: 'MIT',
  meson_version: '>= 0.61',
  default_options: ['c_std=c11', 'buildtype=release', 'warning_level=3', 'default_library=both'],
)

cc = meson.get_compiler('c')
add_project_arguments(
  cc.get_supported_arguments('-Wshadow', '-Wconversion', '-Wstrict-prototypes',
    '-Wmissing-prototypes', '-Wvla', '-Wundef', '-Wformat=2', '-Wwrite-strings'),
  language: 'c',
)

# A game that takes maskcast as a subproject gets the core alone, unless it enables more.
wanted = {}
has_posix = host_machine.system() != 'windows' or cc.get_id() == 'gcc' # see engine/io/system
foreach part : ['io', 'import', 'tools', 'demo', 'tests']
  option = get_option(part).require(has_posix, error_message: 'it needs POSIX or MinGW-w64')
  wanted += {part: option.disable_auto_if(meson.is_subproject())}
endforeach

subdir('engine')
subdir('engine/python')
subdir('tools')
subdir('demo')
subdir('demo/examples')
if not is_disabler(maskcast_program) or is_variable('maskcast_demo')
  install_subdir('maps', install_dir: get_option('datadir') / 'maskcast')
endif
subdir('tests')
