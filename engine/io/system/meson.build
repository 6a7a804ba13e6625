# See system.h.
system_dep = declare_dependency(include_directories: include_directories('.'))
if host_machine.system() != 'windows'
  subdir_done()
endif

windows_args = ['-D_GNU_SOURCE', '-D_FILE_OFFSET_BITS=64', '-DWIN32_LEAN_AND_MEAN']
system_dep = declare_dependency(
  dependencies: system_dep,
  compile_args: [windows_args, '-include' + meson.current_source_dir() / 'system.h'],
  link_with: static_library('maskcast-windows',
    'windows_files.c',
    'windows_program.c',
    'windows_text.c',
    c_args: windows_args,
  ),
)
