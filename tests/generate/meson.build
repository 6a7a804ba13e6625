if not is_variable('command_environment')
  subdir_done()
endif

foreach name, suites : {'maps': [], 'generate': ['threads'], 'seeds': []}
  test('command-' + name, find_program(name + '.sh'),
    depends: [maskcast_program, paint],
    env: command_environment,
    protocol: 'tap',
    suite: ['command'] + suites,
    timeout: 1800,
  )
endforeach

test('generate-mend',
  executable('mend', 'mend.c', generator_sources, '../../tools/output.c',
    '../../tools/shutdown.c',
    c_args: program_args,
    dependencies: [test_dep, program_dep, jansson, dependency('threads')],
  ),
  timeout: 120,
)
