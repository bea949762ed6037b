#include "tests/bench/ratio.h"

#include <algorithm>
#include <ctime>
#include <vector>

namespace procscope::test {

double cpu_seconds(const std::function<void()>& work) {
  const auto now = [] {
    timespec time{};
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) * 1e-9;
  };
  const double start = now();
  work();
  return now() - start;
}

void measure_ratio(benchmark::State& state, const std::function<void()>& subject,
                   const std::function<void()>& baseline, double target) {
  std::vector<double> ratios;
  while (state.KeepRunning()) {
    const bool subject_first = ratios.size() % 2 == 0;
    const double first = cpu_seconds(subject_first ? subject : baseline);
    const double second = cpu_seconds(subject_first ? baseline : subject);
    ratios.push_back(subject_first ? first / second : second / first);
  }
  if (ratios.empty()) return;

  std::ranges::sort(ratios);
  const auto quartile = [&](std::size_t which) { return ratios[ratios.size() * which / 4]; };
  state.counters["ratio"] = quartile(2);
  state.counters["spread"] = (quartile(3) - quartile(1)) / 2;
  if (target != 0) state.counters["target"] = target;
}

}  // namespace procscope::test
