# What maskcast and maskcast-demo share: the level options, the search for maps and more.
program_args = ['-D_GNU_SOURCE', '-D_FILE_OFFSET_BITS=64']
loaders = import_dep.found() ? import_dep : io_dep
program_dep = declare_dependency(
  link_with: static_library('program',
    'program/file_table.c',
    'program/inputs.c',
    'program/level_facts.c',
    'program/level_options.c',
    'program/map_load.c',
    'program/map_search.c',
    'program/sibling_search.c',
    'program/string_list.c',
    'program/text.c',
    c_args: [program_args, '-DHAVE_IMPORT=@0@'.format(import_dep.found().to_int())],
    dependencies: loaders,
    build_by_default: false,
  ),
  include_directories: include_directories('.'),
  dependencies: loaders,
)

maskcast_program = disabler()
jansson = dependency('jansson', required: wanted['tools'])
if not jansson.found()
  subdir_done()
endif

# Apart from the command, so that tests can give them kinds of their own.
generator_sources = files(
  'generate/caves.c',
  'generate/course.c',
  'generate/dress.c',
  'generate/generator.c',
  'generate/hills.c',
  'generate/islands.c',
  'generate/landforms.c',
  'generate/mend.c',
  'generate/reach.c',
  'generate/shapes.c',
  'generate/sketch.c',
  'generate/tower.c',
)

command_sources = generator_sources + files(
  'batch.c',
  'command.c',
  'convert.c',
  'generate/generate.c',
  'import_report.c',
  'info.c',
  'init.c',
  'main.c',
  'output.c',
  'player.c',
  'preview.c',
  'ray.c',
  'replay.c',
  'report.c',
  'shutdown.c',
  'verify/answers.c',
  'verify/baseline/changes.c',
  'verify/baseline/compare.c',
  'verify/baseline/load.c',
  'verify/baseline/pairs.c',
  'verify/baseline/paths.c',
  'verify/canvas.c',
  'verify/describe.c',
  'verify/drawing.c',
  'verify/game.c',
  'verify/junit.c',
  'verify/labels.c',
  'verify/old_rules.c',
  'verify/one_map.c',
  'verify/out_folder.c',
  'verify/page/entries.c',
  'verify/page/packing.c',
  'verify/page/page.c',
  'verify/page/view.c',
  'verify/picture.c',
  'verify/routes.c',
  'verify/scene.c',
  'verify/siblings.c',
  'verify/summary.c',
  'verify/trails.c',
  'verify/traps.c',
  'verify/verify.c',
)

# The page's own files become lists of C strings, a line each. "??" could start a trigraph.
page_text = {}
foreach part : ['html', 'css', 'js']
  text = import('fs').read('verify/page/page.' + part).strip()
  text = text.replace('\r', '').replace('\\', '\\\\').replace('"', '\\"').replace('?', '\\?')
  page_text += {part: '"' + text.replace('\n', '",\n"') + '"'}
endforeach
configure_file(input: 'verify/page/page_text.h.in', output: 'page_text.h', configuration: page_text)

# A plug-in calls the command's own copy of the library, so that has all of it and exports it.
maskcast_program = executable('maskcast', command_sources,
  c_args: program_args,
  dependencies: [program_dep, jansson, stb_dep, dependency('threads'),
                 cc.find_library('m', required: false), cc.find_library('dl', required: false)],
  link_whole: get_option('default_library') == 'shared' ? [] : core_static,
  export_dynamic: true,
  install: true,
)

install_man('../docs/maskcast.1')
install_data('completion.bash',
  rename: 'maskcast',
  install_dir: get_option('datadir') / 'bash-completion' / 'completions',
)
