/* FE9U's addresses. */
code_shift = 0;
data_shift = 0;
pool_address = 0x802A66D8;
roots_address = pool_address + 0x7404;
registry_address = pool_address + 0x7424;
counter_address = 0x80367118;
top_address = 0x80367148;
