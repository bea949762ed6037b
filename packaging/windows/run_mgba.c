// Runs a cartridge in libmgba, and does nothing else. It trains the compiler's profile of mGBA for
// Windows, and is the bare emulator of `tools/bench --wine`.
// Usage: run_mgba ROM FRAMES [video]

// clang-format off
#include <mgba/flags.h>
// clang-format on
#include <fcntl.h>
#include <mgba-util/vfs.h>
#include <mgba/core/core.h>
#include <mgba/core/log.h>
#include <mgba/gba/core.h>
#include <stdlib.h>

enum { kWidth = 240, kHeight = 160 };

static void ignore(struct mLogger* logger, int category, enum mLogLevel level, const char* format,
                   va_list arguments) {}

int main(int argc, char** argv) {
  static struct mLogger silent = {.log = ignore};
  static color_t canvas[kWidth * kHeight];
  if (argc < 3) return 2;
  mLogSetDefaultLogger(&silent);
  struct mCore* core = GBACoreCreate();
  core->init(core);
  mCoreInitConfig(core, NULL);
  if (argc > 3) core->setVideoBuffer(core, canvas, kWidth);
  struct VFile* rom = VFileOpen(argv[1], O_RDONLY);
  if (rom == NULL || !core->loadROM(core, rom)) return 1;
  core->reset(core);
  for (long frames = strtol(argv[2], NULL, 10); frames > 0; --frames) core->runFrame(core);
  return 0;
}
