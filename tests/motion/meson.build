scene_dep = declare_dependency(
  link_with: static_library('scene', '../support/scene.c', dependencies: test_dep),
  dependencies: test_dep,
)

foreach name : ['actor', 'bodies', 'contacts', 'jump', 'lifts', 'one_way', 'play', 'styles', 'walk', 'world']
  test('motion-' + name, executable(name, name + '.c', dependencies: scene_dep), suite: 'motion')
endforeach

foreach name : ['guarantees', 'terrain']
  test('motion-' + name, executable(name, name + '.c', 'real.c', dependencies: [scene_dep, io_dep]),
    suite: 'motion',
    timeout: 120,
  )
endforeach
