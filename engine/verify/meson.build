core_sources += files('lint.c', 'lint_gaps.c')
