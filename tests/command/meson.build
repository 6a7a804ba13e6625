paint = executable('paint', 'paint.c',
  include_directories: include_directories('..'),
  c_args: cc.get_supported_arguments('-Wno-conversion'),
  dependencies: io_dep,
)
no_locale = shared_module('no_locale', 'no_locale.c')
plugin = shared_module('plugin', 'plugin.c',
  include_directories: public_include,
  dependencies: [system_dep, cc.find_library('dl', required: false)],
)

# tools/dev portability runs the scripts with these. A DLL names the program that it calls.
if host_machine.system() == 'windows'
  shared_module('jetpack', '../../demo/examples/jetpack.c',
    include_directories: public_include,
    link_with: maskcast_program,
    name_prefix: '',
  )
  subdir_done()
endif

jq = find_program('jq', required: wanted['tests'])
xmllint = find_program('xmllint', required: wanted['tests'])
if is_disabler(maskcast_program) or not jq.found() or not xmllint.found()
  subdir_done()
endif

command_environment = {
  'MASKCAST': maskcast_program.full_path(),
  'PAINT': paint.full_path(),
  'NO_LOCALE': no_locale.full_path(),
  'PLUGIN': plugin.full_path(),
  'JETPACK': jetpack.full_path(),
  'MASKCAST_VERSION': meson.project_version(),
  'MASKCAST_SANITIZER': get_option('b_sanitize'),
}

# The suite `threads` is what ThreadSanitizer runs.
scripts = {
  'usage': [],
  'small_commands': [],
  'search': [],
  'limits': [],
  'inputs': [],
  'verify': [],
  'baseline': [],
  'coverage': [],
  'quick': [],
  'questions': [],
  'rules': [],
  'picture': [],
  'page': [],
  'game': ['threads'],
  'batch': ['threads'],
  'trouble': ['threads'],
}
if import_dep.found()
  scripts += {'editors': [], 'tiled_examples': []}
endif
foreach name, suites : scripts
  test('command-' + name, find_program(name + '.sh'),
    depends: [maskcast_program, paint, no_locale, plugin, jetpack],
    env: command_environment,
    protocol: 'tap',
    suite: ['command'] + suites,
    timeout: 120,
  )
endforeach
