scene_dep = declare_dependency(
  link_with: static_library('scene', '../support/scene.c', dependencies: test_dep),
  dependencies: test_dep,
)

foreach name : [
  'actor', 'bodies', 'contacts', 'controllers', 'dash', 'digging', 'flight', 'jump', 'ladders',
  'lifts', 'one_way', 'rules', 'speeds', 'styles', 'surfaces', 'swimming', 'walk', 'walls', 'world',
]
  test('motion-' + name, executable(name, name + '.c', dependencies: scene_dep),
    suite: 'motion',
    timeout: 120,
  )
endforeach

foreach name : ['determinism', 'fast', 'guarantees', 'parts', 'play', 'terrain', 'wrapping']
  test('motion-' + name,
    executable(name, name + '.c', 'game.c', 'real.c',
      c_args: '-DOWN_MAPS="@0@"'.format(meson.project_source_root() / 'maps'),
      dependencies: [scene_dep, io_dep],
    ),
    env: {'REPLAYS': meson.current_source_dir() / 'replays'},
    suite: 'motion',
    timeout: 120,
  )
endforeach
