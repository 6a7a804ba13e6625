core_sources += files(
  'brush.c', 'combine.c', 'encode.c', 'flood.c', 'kernels.c', 'kernels_avx.c',
  'kernels_neon.c', 'kernels_sse2.c', 'mask.c', 'morph.c', 'paint_avx.c', 'paint_plain.c', 'pixels.c', 'polygon.c',
  'rotate.c', 'round.c', 'transform.c',
)
