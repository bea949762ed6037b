struct Hidden {
  int secret;
} gHidden = {77};

static volatile int sTwin = 2;

#ifdef __arm__
__attribute__((target("arm")))
#endif
void Other(void) {
  sTwin = 0x12345678;
}
