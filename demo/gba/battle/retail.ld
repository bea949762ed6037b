/* Added to link/retail.ld: the battle's variables, and two constants, where FE8U has them. */
PHDRS {
  rounds_constant PT_LOAD;
  table_constant PT_LOAD;
}

gBanimScrLeft = 0x0200F1C8;
gBanimScrRight = 0x02011BC8;
gEkrHpBarCount = 0x02017728;
gEfxSpellAnimExists = 0x0201772C;
gEfxBgSemaphore = 0x0201774C;
gEfxTeonoState = 0x02017758;
gBanimDoneFlag = 0x0201FB04;
sAnimPool = 0x02028F78;
gEkrSpellAnimIndex = 0x0203E118;
gEkrDistanceType = 0x0203E120;
gAnimRoundData = 0x0203E12A;
gBanimIdx = 0x0203E182;

SECTIONS {
  .rounds_constant 0x08058A28 : AT(0x08058A28) { KEEP(*(.rounds_constant)) } :rounds_constant
  .table_constant 0x08059BD8 : AT(0x08059BD8) { KEEP(*(.table_constant)) } :table_constant
}
