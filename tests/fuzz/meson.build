fuzz_dep = declare_dependency(
  link_with: static_library('fuzz', 'fuzz.c', dependencies: [test_dep, io_dep]),
  dependencies: [test_dep, io_dep],
)
numbers = static_library('numbers', 'numbers.c', dependencies: test_dep)

foreach name : ['bmp', 'level', 'mask', 'png', 'replay', 'snapshot']
  test('fuzz-' + name, executable('seeds-' + name, name + '.c', 'main.c', dependencies: fuzz_dep),
    suite: 'fuzz',
  )
  # tools/dev fuzz builds these.
  if '-fsanitize=fuzzer-no-link' in get_option('c_args')
    executable('fuzz-' + name, name + '.c',
      dependencies: fuzz_dep,
      link_args: '-fsanitize=fuzzer',
      link_whole: name in ['level', 'replay'] ? numbers : [],
    )
  endif
endforeach

test('fuzz-findings', executable('findings', 'findings.c', dependencies: fuzz_dep), suite: 'fuzz')
