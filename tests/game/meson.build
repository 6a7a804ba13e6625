games_dep = declare_dependency(
  link_with: static_library('games', 'games.c', dependencies: scene_dep),
  dependencies: scene_dep,
)

foreach name : ['quests', 'mistakes', 'moments']
  test('game-' + name, executable(name, name + '.c', dependencies: games_dep),
    suite: 'game',
    timeout: 120,
  )
endforeach
