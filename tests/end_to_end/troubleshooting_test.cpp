// Runs the sessions of docs/troubleshooting.md, and holds the page to what the program prints.

#include <gtest/gtest.h>

#include <iterator>
#include <regex>
#include <sstream>

#include "explain/explained_finding.h"
#include "tests/support/process.h"

namespace procscope::test {
namespace {

struct Session {
  std::string command, input;
  std::vector<std::string> output;
};

std::vector<Session> sessions_of(const std::string& page) {
  const std::string shell = "$ procscope ";
  const std::string prompt = "(procscope) ";
  std::vector<Session> sessions;
  bool open = false;
  for (const std::string& line : lines_of(page)) {
    if (line.starts_with(shell)) {
      sessions.push_back({line.substr(shell.size())});
      open = true;
    } else if (line.starts_with("```")) {
      open = false;
    } else if (open && line.starts_with(prompt)) {
      sessions.back().input += line.substr(prompt.size()) + "\n";
    } else if (open && line != "...") {
      sessions.back().output.push_back(line);
    }
  }
  return sessions;
}

/// The page wraps long lines, and its numbers move a little with the compiler that builds the demo.
std::string gist(const std::string& text) {
  static const std::regex number("0x[0-9A-F]+|[0-9][0-9,.]*");
  static const std::regex space("\\s+");
  return std::regex_replace(std::regex_replace(text, number, "N"), space, " ");
}

TEST(Troubleshooting, EverySessionOnThePagePrintsWhatThePageShows) {
  const auto sessions = sessions_of(read_text(source_path("docs/troubleshooting.md")));
  ASSERT_GE(sessions.size(), 3);
  for (const Session& session : sessions) {
    std::istringstream words(session.command);
    const Outcome outcome =
        run_procscope({std::istream_iterator<std::string>(words), {}}, session.input);
    SCOPED_TRACE(session.command + "\n" + outcome.out + outcome.err);
    EXPECT_LE(outcome.status, 1);
    ASSERT_FALSE(session.output.empty());

    const std::string printed = gist(" " + outcome.out);
    std::size_t at = 0;
    for (const std::string& line : session.output) {
      at = printed.find(gist(line), at);
      ASSERT_NE(at, std::string::npos) << line;
    }
  }
}

TEST(Troubleshooting, TheManualHasARowForEveryKindOfFinding) {
  const std::string manual =
      read_text(source_path("docs/findings.md")) + read_text(source_path("docs/native.md"));
  for (const FindingKind& kind : all_finding_kinds()) {
    EXPECT_NE(manual.find("| `" + std::string(kind.name) + "` |"), std::string::npos) << kind.name;
  }
}

}  // namespace
}  // namespace procscope::test
