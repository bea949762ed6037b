// libFuzzer's entry points. It leaves options that start with two dashes to us:
//   --list           prints the targets
//   --target=NAME    chooses one, and --seeds=FOLDER writes its seeds there first

#include <fstream>
#include <iostream>

#include "tests/fuzz/fuzz_target.h"

namespace {

using procscope::test::FuzzTarget;

FuzzTarget chosen;

void write_seeds(const std::string& folder) {
  int number = 0;
  for (const std::string& seed : chosen.seeds()) {
    std::ofstream(folder + "/seed-" + std::to_string(++number), std::ios::binary) << seed;
  }
}

}  // namespace

extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
  const std::vector<std::string> arguments(*argv + 1, *argv + *argc);
  for (const std::string& argument : arguments) {
    for (const FuzzTarget& target : procscope::test::all_fuzz_targets()) {
      if (argument == "--list") std::cout << target.name << '\n';
      if (argument == "--target=" + std::string(target.name)) chosen = target;
    }
    if (argument == "--list") std::exit(0);
    if (argument.starts_with("--seeds=") && chosen.run != nullptr) write_seeds(argument.substr(8));
  }
  if (chosen.run == nullptr) {
    std::cerr << "Choose a parser with --target=NAME; --list names them.\n";
    std::exit(2);
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  procscope::test::accepts(chosen, {data, size});
  return 0;
}
