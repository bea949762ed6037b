/* As a build from a decompilation might be: everything elsewhere, and the globals reordered. */
code_shift = 0x2460;
data_shift = 0x13580;
pool_address = 0x802C1230;
roots_address = pool_address - 0x20;
registry_address = pool_address - 0x50;
counter_address = 0x80381B04;
top_address = 0x80379A10;
