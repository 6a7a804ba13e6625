scene_dep = declare_dependency(
  link_with: static_library('scene', '../support/scene.c', dependencies: test_dep),
  dependencies: test_dep,
)

foreach name : ['jump', 'lifts', 'one_way', 'styles', 'walk']
  test('motion-' + name, executable(name, name + '.c', dependencies: scene_dep), suite: 'motion')
endforeach

foreach name : ['guarantees']
  test('motion-' + name, executable(name, name + '.c', dependencies: [scene_dep, io_dep]),
    suite: 'motion',
    timeout: 120,
  )
endforeach
