if not is_variable('maskcast_demo')
  subdir_done()
endif

# The suite `threads` is what ThreadSanitizer runs.
names = [
  'answers', 'files', 'input', 'moves', 'paint', 'picture', 'play', 'proof', 'save', 'tuning',
  'unsaved',
]
foreach name : names + (import_dep.found() ? ['editors'] : [])
  test('demo-' + name,
    executable(name, name + '.c', 'rig.c', dependencies: [test_dep, demo_dep]),
    workdir: meson.current_build_dir(),
    suite: name == 'proof' ? ['demo', 'threads'] : ['demo'],
    timeout: 120,
  )
endforeach

foreach name : ['headless', 'window']
  test('demo-' + name, find_program(name + '.sh'),
    depends: [maskcast_demo, paint],
    env: {'DEMO': maskcast_demo.full_path(), 'PAINT': paint.full_path()},
    protocol: 'tap',
    suite: 'demo',
    timeout: 120,
  )
endforeach
