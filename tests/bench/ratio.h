#pragma once

#include <benchmark/benchmark.h>

#include <functional>

namespace procscope::test {

/// Measures what `subject` costs in units of `baseline`, and reports it as the counter `ratio`,
/// beside `target` unless that is 0.
///
/// A machine's speed drifts, so each iteration runs one slice of both, in alternating order, and
/// the ratio is the median of the pairs'. `spread` is half the distance between their quartiles.
/// Time is the CPU time of all threads. A slice should take some tens of milliseconds and include
/// whatever comes only now and then; set the count with Iterations().
void measure_ratio(benchmark::State& state, const std::function<void()>& subject,
                   const std::function<void()>& baseline, double target = 0);

/// The CPU time that `work` takes, in seconds.
double cpu_seconds(const std::function<void()>& work);

}  // namespace procscope::test
