import_dep = dependency('', required: false)

if wanted['import'].disabled() or not io_dep.found()
  if wanted['import'].enabled()
    error('libmaskcast-import needs libmaskcast-io')
  endif
  subdir_done()
endif

import_needs = [zlib]
foreach name : ['expat', 'jansson', 'libzstd']
  import_needs += dependency(name, required: wanted['import'])
  if not import_needs[-1].found()
    subdir_done()
  endif
endforeach
import_needs += cc.find_library('m', required: false)
# TRE has <regex.h> for systems that lack it.
if host_machine.system() == 'windows'
  import_needs += dependency('tre', required: wanted['import'])
  if not import_needs[-1].found()
    subdir_done()
  endif
endif

import_sources = files(
  'draw/figures.c',
  'draw/pictures.c',
  'draw/tiles.c',
  'import.c',
  'job.c',
  'ldtk.c',
  'objects.c',
  'parts.c',
  'paths.c',
  'read/cells.c',
  'read/document.c',
  'read/json.c',
  'read/xml.c',
  'roles/selectors.c',
  'roles/usual.c',
  'scene.c',
  'terrain.c',
  'tiled/map.c',
  'tiled/object.c',
  'tiled/tileset.c',
  'tiled/world.c',
  'wording.c',
)

# Fused arithmetic would round shapes differently from one processor to the next.
import_library = library('maskcast-import', import_sources,
  include_directories: [public_include, private_include],
  c_args: ['-DMC_BUILDING', posix_args, cc.get_supported_arguments('-ffp-contract=off')],
  dependencies: [import_needs, system_dep],
  link_with: [io, core],
  gnu_symbol_visibility: 'hidden',
  link_args: export_args['maskcast-import'],
  link_depends: symbol_maps['maskcast-import'],
  install_rpath: '$ORIGIN', # a game that calls nothing in libmaskcast-io does not load it itself
  version: meson.project_version(),
  install: true,
)
maskcast_import_dep = declare_dependency(link_with: import_library, dependencies: maskcast_io_dep)
meson.override_dependency('maskcast-import', maskcast_import_dep)

# For the project's own programs and tests, as with io_dep.
import_dep = declare_dependency(
  link_with: static_library('maskcast-import-internal',
    objects: import_library.extract_all_objects(recursive: false),
    build_by_default: false,
  ),
  dependencies: [io_dep, import_needs],
)
