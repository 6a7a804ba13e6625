core_sources += files(
  'brush.c', 'combine.c', 'cut.c', 'encode.c', 'flood.c', 'kernels.c', 'kernels_avx.c',
  'kernels_neon.c', 'kernels_sse2.c', 'mask.c', 'morph.c', 'pixels.c', 'polygon.c',
  'rotate.c', 'round.c', 'transform.c',
)
