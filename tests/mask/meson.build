mask_model = static_library('mask_model', 'model.c', dependencies: test_dep)

foreach name : ['cast', 'edit', 'query', 'regions', 'storage']
  test('mask-' + name,
    executable(name, name + '.c', dependencies: test_dep, link_with: mask_model),
    suite: 'mask',
    timeout: 120,
  )
endforeach
