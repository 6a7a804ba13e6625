cmocka = dependency('cmocka', required: wanted['tests'])
if not cmocka.found()
  subdir_done()
endif

# Tests may reach into the engine's private headers.
test_dep = declare_dependency(
  dependencies: [cmocka, core_dep, cc.find_library('m', required: false)],
  include_directories: [private_include, include_directories('.')],
  compile_args: cc.get_supported_arguments('-Wno-conversion', '-Wno-unused-parameter'),
)

foreach folder : ['mask', 'io', 'import', 'motion', 'level', 'verify', 'game', 'command',
                  'generate', 'demo', 'embed', 'fuzz', 'portability', 'bench']
  subdir(folder)
endforeach
