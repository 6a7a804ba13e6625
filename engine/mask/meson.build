core_sources += files(
  'brush.c', 'combine.c', 'encode.c', 'flood.c', 'kernels.c', 'kernels_avx.c', 'kernels_neon.c',
  'kernels_sse2.c', 'mask.c', 'morph.c', 'pixels.c', 'polygon.c', 'rotate.c', 'round.c',
  'stroke_avx.c', 'stroke_plain.c', 'transform.c',
)
