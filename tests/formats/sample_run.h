#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "formats/input.h"
#include "tests/support/error_of.h"
#include "trace/record.h"

namespace procscope::test {

/// One record of each kind: those of data/v1/run.jsonl.
std::vector<Record> sample_records();

/// The input of data/v1/run.keys.
std::vector<FrameInput> sample_input();

/// Writes `records` as a whole log, and returns the file's text.
std::string write_log(const std::filesystem::path& path, const std::vector<Record>& records);

/// `text` as other editors and systems would save it.
std::vector<std::string> as_people_save(const std::string& text);

}  // namespace procscope::test

#define EXPECT_HAS(text, part) EXPECT_PRED_FORMAT2(testing::IsSubstring, part, text)
