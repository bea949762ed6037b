/* The retail game. */
POOL_SLOTS = 0x40;
Proc_Start = 0x08002C7D; gProcArray = 0x02024E68;
PROVIDE(Script_Battle = 0x08002C90);
