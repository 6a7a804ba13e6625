io_dep = disabler()
stb_dep = disabler()

subdir('system')

if wanted['io'].disabled()
  subdir_done()
endif

# stb itself comes with no stb.pc, and systems keep its headers with the rest or in a folder stb/.
stb = dependency('stb', required: false, include_type: 'system')
if not stb.found() and not cc.has_header('stb_image.h') and cc.has_header('stb/stb_image.h')
  foreach name : ['stb_image.h', 'stb_image_write.h', 'stb_easy_font.h']
    configure_file(input: 'stb_forward.h.in', output: name, configuration: {'NAME': name})
  endforeach
  stb = declare_dependency(compile_args: '-I' + meson.current_build_dir())
elif not stb.found() and cc.has_header('stb_image.h', required: wanted['io'])
  stb = declare_dependency()
endif
zlib = dependency('zlib', required: wanted['io'])
if not (stb.found() and zlib.found())
  subdir_done()
endif

# stb is compiled in, so only its headers are wanted; most of its static functions go unused.
stb_dep = declare_dependency(
  dependencies: stb.partial_dependency(compile_args: true, includes: true),
  compile_args: cc.get_supported_arguments('-Wno-unused-function'),
)
posix_args = ['-D_XOPEN_SOURCE=700', '-D_FILE_OFFSET_BITS=64']

io_sources = files(
  'bmp.c',
  'file.c',
  'file_set.c',
  'folder_cache.c',
  'image.c',
  'level_file.c',
  'level_find.c',
  'level_load.c',
  'level_save.c',
  'level_update.c',
  'lines.c',
  'mask_file.c',
  'other_formats.c',
  'png_chunks.c',
  'png_decode.c',
  'png_encode.c',
  'replay_file.c',
  'stb.c',
)

io = library('maskcast-io', io_sources,
  include_directories: [public_include, private_include],
  c_args: ['-DMC_BUILDING', posix_args],
  dependencies: [stb_dep, zlib, system_dep],
  link_with: core,
  gnu_symbol_visibility: 'hidden',
  link_args: export_args['maskcast-io'],
  link_depends: symbol_maps['maskcast-io'],
  version: meson.project_version(),
  install: true,
)
maskcast_io_dep = declare_dependency(link_with: io, dependencies: maskcast_dep)
meson.override_dependency('maskcast-io', maskcast_io_dep)

# For the project's own programs and tests. An archive of its own, since the static half of `io`
# would bring the shared core along.
io_static = static_library('maskcast-io-internal',
  objects: io.extract_all_objects(recursive: false),
  build_by_default: false,
)
io_dep = declare_dependency(link_with: io_static, dependencies: [core_dep, zlib, system_dep])
