sdl = dependency('sdl2', version: '>= 2.0.20', required: wanted['demo'], include_type: 'system')
if not (sdl.found() and io_dep.found())
  if wanted['demo'].enabled()
    error('the demo needs libmaskcast-io')
  endif
  subdir_done()
endif

# The paths from the program's folder to its maps: once installed, and in the build folder.
maps_from = {}
foreach name, ends : {
  'INSTALLED': [get_option('prefix') / get_option('bindir'),
                get_option('prefix') / get_option('datadir') / 'maskcast/maps'],
  'CHECKOUT': [meson.current_build_dir(), meson.project_source_root() / 'maps'],
}
  from = ends[0].split('/')
  to = ends[1].split('/')
  shared = 0
  foreach i : range(from.length())
    if shared == i and from[i] == to.get(i, '')
      shared += 1
    endif
  endforeach
  steps = []
  foreach i : range(shared, from.length())
    steps += '..'
  endforeach
  foreach i : range(shared, to.length())
    steps += to[i]
  endforeach
  maps_from += {name: '-DDEMO_@0@_MAPS="@1@"'.format(name, '/'.join(steps))}
endforeach

demo_needs = declare_dependency(
  dependencies: [sdl, program_dep, dependency('threads'), cc.find_library('m', required: false)],
  include_directories: include_directories('.'),
  compile_args: program_args,
)

# All but main.c, so that tests can drive it.
demo_dep = declare_dependency(
  link_with: static_library('demo',
    'app.c',
    'commands.c',
    'guide.c',
    'input.c',
    'maps.c',
    'notice.c',
    'options.c',
    'painting.c',
    'places.c',
    'replays.c',
    'saves.c',
    'util.c',
    'draw/actors.c',
    'draw/backdrop.c',
    'draw/bars.c',
    'draw/camera.c',
    'draw/canvas.c',
    'draw/font.c',
    'draw/legend.c',
    'draw/messages.c',
    'draw/objects.c',
    'draw/overlays.c',
    'draw/paintbox.c',
    'draw/panels.c',
    'draw/proof_marks.c',
    'draw/proof_panel.c',
    'draw/shade.c',
    'draw/texture.c',
    'draw/tiles.c',
    'draw/view.c',
    'draw/walkers.c',
    'draw/widgets.c',
    'files/palette.c',
    'files/repaint.c',
    'files/save.c',
    'files/stage.c',
    'files/watch.c',
    'sim/answers.c',
    'sim/brush.c',
    'sim/crowd.c',
    'sim/game.c',
    'sim/grenades.c',
    'sim/history.c',
    'sim/proof.c',
    'sim/roles.c',
    'sim/sparks.c',
    'sim/tick.c',
    'sim/tuner.c',
    c_args: [maps_from['INSTALLED'], maps_from['CHECKOUT']],
    dependencies: [demo_needs, stb_dep],
  ),
  dependencies: demo_needs,
)

maskcast_demo = executable('maskcast-demo', 'main.c', dependencies: demo_dep, install: true)
install_man('../docs/maskcast-demo.1')
