# What maskcast and maskcast-demo share: the level options and the search for maps.
program_args = ['-D_GNU_SOURCE', '-D_FILE_OFFSET_BITS=64']
program_dep = declare_dependency(
  link_with: static_library('program',
    'program/level_options.c',
    'program/map_search.c',
    'program/string_list.c',
    c_args: program_args,
    dependencies: io_dep,
    build_by_default: false,
  ),
  include_directories: include_directories('.'),
  dependencies: io_dep,
)
