# The Python package, with the libraries compiled in. pyproject.toml turns it on.
if not get_option('python').enabled()
  subdir_done()
endif

add_languages('cython', native: false)
python = import('python').find_installation()

if not io_dep.found() and not wanted['io'].disabled()
  missing = (stb.found() ? [] : ['libstb-dev']) + (zlib.found() ? [] : ['zlib1g-dev'])
  error('to read images, maskcast needs these Debian packages or their equivalents:',
    ', '.join(missing) + '. To go without files, give pip -Csetup-args=-Dio=disabled')
endif

missing = []
foreach name, package : {'expat': 'libexpat1-dev', 'jansson': 'libjansson-dev', 'libzstd': 'libzstd-dev'}
  if not dependency(name, required: false).found()
    missing += package
  endif
endforeach
why_no_import = missing.length() > 0 ? 'these were missing: ' + ', '.join(missing) : 'it was turned off'
if not import_dep.found()
  warning('Tiled and LDtk files will not load, since', why_no_import)
endif

native = python.extension_module('_native', 'native/_native.pyx',
  cython_args: ['--module-name', 'maskcast._native', get_option('werror') ? '-Werror' : []],
  c_args: [
    '-w', # the C is Cython's
    '-DHAVE_IO=@0@'.format(io_dep.found().to_int()),
    '-DHAVE_IMPORT=@0@'.format(import_dep.found().to_int()),
    '-DWHY_NO_IMPORT="@0@"'.format(why_no_import),
  ],
  include_directories: include_directories('native'),
  dependencies: [python.dependency(), import_dep, io_dep.found() ? io_dep : core_dep],
  # Another copy of maskcast in the process must not take the place of this one.
  link_args: cc.get_supported_link_arguments('-Wl,--exclude-libs,ALL'),
  subdir: 'maskcast',
  install: true,
  install_tag: 'python-runtime',
)
alias_target('python-package', native)

python.install_sources(
  'maskcast/__init__.py',
  'maskcast/_hints.py',
  'maskcast/_native.pyi',
  'maskcast/_settings.py',
  'maskcast/_surfaces.py',
  'maskcast/constants.py',
  'maskcast/errors.py',
  'maskcast/py.typed',
  'maskcast/pygame_mask.py',
  'maskcast/replay.py',
  'maskcast/report.py',
  'maskcast/values.py',
  'maskcast/verifying.py',
  subdir: 'maskcast',
  pure: false,
)
