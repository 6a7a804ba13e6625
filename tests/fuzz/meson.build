fuzz_dep = declare_dependency(
  link_with: static_library('fuzz', 'fuzz.c', dependencies: [test_dep, io_dep]),
  dependencies: [test_dep, io_dep],
)
numbers = static_library('numbers', 'numbers.c', dependencies: test_dep)

editors = []
if import_dep.found()
  editors = ['ldtk', 'tmj', 'tmx']
  editor_dep = declare_dependency(
    link_with: static_library('editor', 'editor.c',
      c_args: '-D_XOPEN_SOURCE=700',
      dependencies: [test_dep, import_dep],
    ),
    dependencies: [fuzz_dep, import_dep],
  )
endif

foreach name : ['bmp', 'level', 'mask', 'png', 'replay', 'snapshot'] + editors
  needs = name in editors ? editor_dep : fuzz_dep
  test('fuzz-' + name, executable('seeds-' + name, name + '.c', 'main.c', dependencies: needs),
    suite: 'fuzz',
  )
  # tools/dev fuzz builds these.
  if '-fsanitize=fuzzer-no-link' in get_option('c_args')
    executable('fuzz-' + name, name + '.c',
      dependencies: needs,
      link_args: '-fsanitize=fuzzer',
      link_whole: name in ['level', 'replay'] + editors ? numbers : [],
    )
  endif
endforeach

test('fuzz-findings', executable('findings', 'findings.c', dependencies: fuzz_dep), suite: 'fuzz')
