proof_dep = declare_dependency(
  link_with: static_library('proof', 'proof.c', dependencies: scene_dep),
  dependencies: scene_dep,
)

foreach name : [
  'verdicts', 'moves', 'budget', 'fail_closed', 'model', 'traps', 'freedom', 'tight',
  'verifier', 'bound', 'soundness', 'breaks', 'timing', 'intent',
]
  test('verify-' + name, executable('verify_' + name, name + '.c', dependencies: [proof_dep, io_dep]),
    suite: 'verify',
    timeout: 300,
  )
endforeach

test('verify-oracle',
  executable('verify_oracle',
    'oracle.c', 'every_state.c', 'small_levels.c', 'pits.c', 'draft.c', 'level_print.c',
    dependencies: proof_dep,
  ),
  suite: 'verify',
  timeout: 300,
)
