#include "tests/formats/sample_run.h"

#include "formats/log_file.h"
#include "guest/error.h"
#include "tests/support/files.h"

namespace procscope::test {

namespace {

std::string replaced(const std::string& text, char letter, std::string_view with) {
  std::string result;
  for (const char& each : text) result += each == letter ? with : std::string_view(&each, 1);
  return result;
}

}  // namespace

std::vector<Record> sample_records() {
  const Address definition(0x08A00000);
  return {
      {0, 0,
       ProcStarted{.id = 1,
                   .address = Address(0x02024E68),
                   .script = Address(0x08591000),
                   .name = "Battle",
                   .symbol = "Script_Battle",
                   .tree = 3,
                   .existing = true}},
      {2, 0.0334, ProcExecuted{1, Address(0x08591008), "START_CHILD 0x08592000"}},
      {2, 0.0335,
       ProcStarted{.id = 2,
                   .address = Address(0x02024ED4),
                   .script = Address(0x08592000),
                   .parent = 1,
                   .tree = 3,
                   .caller = Address(0x08002C7C)}},
      {2, 0.034, ApStarted{0, definition, 2}},
      {30, 0.5, ApEnded{0, definition, 0}},
      {30, 0.501, ProcEnded{2, std::nullopt, 28, EndReason::Ended, 1, Address(0x08002D6C)}},
      {60, 1, Gap{"a state was loaded"}},
  };
}

std::vector<FrameInput> sample_input() {
  return {{0}, {0x001}, {0x001}, {0x042, true}, {0}, {0x200}, {0x200}};
}

std::string write_log(const std::filesystem::path& path, const std::vector<Record>& records) {
  const auto log = open_log(path, {"FE8U", true});
  for (const Record& record : records) log->write(record);
  log->close();
  return read_text(path);
}

std::vector<std::string> as_people_save(const std::string& text) {
  return {text,
          replaced(text, '\n', "\r\n"),
          "\xEF\xBB\xBF" + text,
          replaced(text, '\n', " \t\n\n"),
          replaced(text, '\n', "\n  "),
          text.substr(0, text.size() - 1)};
}

}  // namespace procscope::test
