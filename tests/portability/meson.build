# tools/dev portability builds the same program for other platforms.
test('pinned-bits', find_program('pinned.sh'),
  args: executable('bits', 'game.c', 'layout.c', 'levels.c', 'main.c', 'masks.c', 'moves.c',
    include_directories: include_directories('..'),
    dependencies: core_dep,
  ),
  suite: 'portability',
  timeout: 120,
)
