#include <gtest/gtest.h>

#include <random>

#include "guest/text.h"
#include "tests/fuzz/fuzz_target.h"
#include "tests/support/rounds.h"

namespace procscope::test {
namespace {

constexpr unsigned kMutants = 200;

std::string mutated(std::string input, std::mt19937& random) {
  for (auto edits = 1 + random() % 4; edits > 0 && !input.empty(); --edits) {
    const std::size_t at = random() % input.size();
    const std::size_t length = 1 + random() % 16;
    switch (random() % 5) {
      case 0: input[at] = static_cast<char>(random()); break;
      case 1: input[at] = static_cast<char>(input[at] ^ 1 << random() % 8); break;
      case 2: input.erase(at, length); break;
      case 3: input.insert(at, input.substr(random() % input.size(), length)); break;
      default: input.replace(at, 4, 4, '\xFF'); break;
    }
  }
  if (random() % 10 == 0) input.resize(random() % (input.size() + 1));
  return input;
}

class Parser : public testing::TestWithParam<FuzzTarget> {};

TEST_P(Parser, AcceptsItsSeedsAndTakesOrRefusesEachMutantOfThem) {
  const std::vector<std::string> seeds = GetParam().seeds();
  ASSERT_FALSE(seeds.empty());
  for (const std::string& seed : seeds) EXPECT_NO_THROW(GetParam().run(as_bytes(seed)));
  for (unsigned number = 0; number < rounds(kMutants); ++number) {
    std::mt19937 random(number);
    const std::string input = mutated(seeds[number % seeds.size()], random);
    EXPECT_NO_THROW(accepts(GetParam(), as_bytes(input))) << "mutant " << number;
  }
  // What the fuzzers have found.
  for (const std::string& input : files_in("tests/fuzz/found/" + std::string(GetParam().name))) {
    EXPECT_NO_THROW(accepts(GetParam(), as_bytes(input)));
  }
}

INSTANTIATE_TEST_SUITE_P(Fuzz, Parser, testing::ValuesIn(all_fuzz_targets()),
                         [](const auto& test) { return std::string(test.param.name); });

}  // namespace
}  // namespace procscope::test
