#include <nlohmann/json.hpp>

#include "tests/packaging/commands.h"

namespace procscope::test {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;

/// Runs an installed program from its own folder.
std::string run_installed(const fs::path& prefix, std::vector<std::string> arguments,
                          std::string_view input = {}) {
  arguments.insert(arguments.begin(), {"env", "--chdir", prefix, "bin/procscope"});
  return output_of(arguments, input);
}

void expect_the_three_jobs(const fs::path& prefix) {
  EXPECT_FALSE(json::parse(run_installed(prefix, {"show", "demo:gba", "--json"})).at("ap").empty());

  const auto stops =
      lines_of(run_installed(prefix, {"debug", "demo:gc", "--json"}, "step\nstep\n"));
  ASSERT_EQ(stops.size(), 2U);
  for (const std::string& stop : stops) EXPECT_EQ(json::parse(stop).at("stop"), "step");

  for (const char* target : {"demo:gba", "demo:gc"}) {
    run_installed(prefix, {"log", target, "--frames", "60", "-o", "run.jsonl"});
    const std::string log = read_text(prefix / "run.jsonl");
    EXPECT_PRED_FORMAT2(testing::IsSubstring, R"("exact":true)", log);
    EXPECT_PRED_FORMAT2(testing::IsSubstring, R"("event":"end")", log);
  }
}

void expect_whole_and_on_its_own(const fs::path& prefix) {
  for (const char* file :
       {"share/procscope/procscope.lua", "share/man/man1/procscope.1",
        "share/bash-completion/completions/procscope", "share/applications/procscope.desktop",
        "share/icons/hicolor/scalable/apps/procscope.svg", "share/doc/procscope/copyright"}) {
    EXPECT_TRUE(fs::is_regular_file(prefix / file)) << file;
  }
  for (const auto& file : fs::directory_iterator(prefix / "share/procscope/profiles")) {
    EXPECT_EQ(file.path().extension(), ".toml");
  }
  // What does not know where the build folder or the checkout is cannot need them.
  const std::string program = read_text(prefix / "bin/procscope");
  for (const fs::path& path :
       {build_path(""), source_path("demo"), source_path("shared/decode/profiles")}) {
    const std::string folder = fs::canonical(path).string();
    for (auto at = program.find(folder); at != std::string::npos;
         at = program.find(folder, at + 1)) {
      // A sanitizer keeps the name of each source file, and for a lambda its line too.
      std::string_view mention(&program[at]);
      mention = mention.substr(0, mention.find(':'));
      EXPECT_TRUE(mention.ends_with(".cpp") || mention.ends_with(".cxx") || mention.ends_with(".h"))
          << mention;
    }
  }
}

TEST(Install, InstalledByCmakeAndThenMovedItDoesTheThreeJobs) {
  const TempDir folder;
  output_of({CMAKE, "--install", build_path(""), "--strip", "--prefix", folder / "first"});
  fs::rename(folder / "first", folder / "moved");
  expect_whole_and_on_its_own(folder / "moved");
  expect_the_three_jobs(folder / "moved");
}

TEST(Install, TheDebNamesItsDependenciesAndUnpackedDoesTheThreeJobs) {
  const TempDir folder;
  // In the C locale, CPack cannot read a path with an accent.
  output_of({"env", "LC_ALL=C.UTF-8", CPACK, "--config", build_path("CPackConfig.cmake"), "-B",
             folder.path(), "-D", "CPACK_DEBIAN_FILE_NAME=procscope.deb"});
  const std::string depends =
      output_of({"dpkg-deb", "--field", folder / "procscope.deb", "Depends"});
  for (const char* library : {"libmgba", "libglfw3", "libzstd1", "libstdc++6"}) {
    EXPECT_PRED_FORMAT2(testing::IsSubstring, library, depends);
  }
  output_of({"dpkg-deb", "--extract", folder / "procscope.deb", folder / "root"});
  expect_whole_and_on_its_own(folder / "root/usr");
  expect_the_three_jobs(folder / "root/usr");
}

}  // namespace
}  // namespace procscope::test
