if not is_variable('command_environment')
  subdir_done()
endif

foreach name : ['maps']
  test(name, find_program(name + '.sh'),
    depends: maskcast_program,
    env: command_environment,
    protocol: 'tap',
    suite: 'command',
    timeout: 600,
  )
endforeach
