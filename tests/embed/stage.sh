# shellcheck shell=bash
# Installs the build folder BUILD, whose settings are INSTALL_ROOT and LIBDIR, for one test program.
# shellcheck source=tests/embed/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

# The files are not where the build meant them to be, so this also tries a moved installation.
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
meson install -C "$BUILD" --no-rebuild --quiet --destdir "$stage" >&2 || exit 1
export prefix=$stage$INSTALL_ROOT
lib=$stage$LIBDIR
export PKG_CONFIG_PATH=$lib/pkgconfig PKG_CONFIG_SYSROOT_DIR=$stage
