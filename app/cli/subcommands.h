#pragma once

#include "app/cli/options.h"

/// Each returns the exit status, and throws Error.
namespace procscope::subcommands {

int window(const Options& options);
int info(const Options& options);
int show(const Options& options);
int why(const Options& options);
int log(const Options& options);
int stats(const Options& options);
int debug(const Options& options);
int gdb(const Options& options);
int disasm(const Options& options);
int export_frames(const Options& options);
int check(const Options& options);
int profile(const Options& options);
int lua(const Options& options);

}  // namespace procscope::subcommands
