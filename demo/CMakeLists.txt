procscope_add(gba)
procscope_add(gc)
