io_dep = disabler()
