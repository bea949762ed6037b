#include <gtest/gtest.h>

#include <set>

#include "guest/text.h"
#include "tests/packaging/commands.h"
#include "tests/packaging/includes.h"
#include "tests/support/fake_guest.h"

namespace procscope::test {
namespace {

std::string code_block(const std::string& markdown, const std::string& language) {
  const std::size_t start = markdown.find('\n', markdown.find("```" + language)) + 1;
  return markdown.substr(start, markdown.find("```", start) - start);
}

/// The installed package, and a folder for a project that uses it.
class Library : public testing::Test {
 protected:
  // Installed in one place and used from another, so that no path can be built in.
  void SetUp() override {
    output_of({CMAKE, "--install", build_path(""), "--component", "library", "--prefix",
               folder / "first"});
    std::filesystem::rename(folder / "first", prefix);
  }

  std::vector<std::string> configure_command(const std::filesystem::path& project) const {
    return {CMAKE,
            "-S" + project.string(),
            "-B" + (folder / "build").string(),
            "-GNinja",
            "-DCMAKE_PREFIX_PATH=" + prefix.string(),
            std::string("-DCMAKE_CXX_COMPILER=") + COMPILER,
            std::string("-DCMAKE_EXE_LINKER_FLAGS=") + LINK_OPTIONS};
  }

  void build(const std::filesystem::path& project) const {
    output_of(configure_command(project));
    output_of({CMAKE, "--build", folder / "build"});
  }

  const TempDir folder;
  const std::filesystem::path prefix = folder / "moved";
};

TEST_F(Library, TheDocumentedExampleBuildsAgainstTheInstalledPackageAndListsProcs) {
  const std::string docs = read_text(source_path("docs/library.md"));
  folder.write("CMakeLists.txt", code_block(docs, "cmake"));
  folder.write("main.cpp", code_block(docs, "cpp"));
  build(folder.path());

  FakeGuest game("FE9U");
  const Address parent = game.start(game.words({0, 0}), Address(3));
  game.set(parent, game.profile.proc.lock, 1);
  const auto dump = folder.write("mem1.raw", as_text(game.memory.regions().front().bytes));
  EXPECT_EQ(output_of({folder / "build/list_procs", dump}),
            to_string(game.profile.proc.script.pointer(game.memory, parent)) + ": blocked\n");
}

TEST_F(Library, AProgramWrittenForTheFirstReleaseBuildsUnchangedAndPrintsWhatItDidThen) {
  const auto project = source_path("tests/packaging/client-0.1");
  build(project);
  EXPECT_EQ(output_of({folder / "build/client"}), read_text(project / "output.txt"));
}

TEST_F(Library, AskingForTheFirstVersionAcceptsEveryLaterOne) {
  folder.write("CMakeLists.txt",
               "cmake_minimum_required(VERSION 3.25)\nproject(asks CXX)\n"
               "find_package(procscope 0.1 REQUIRED)\nmessage(\"found ${procscope_VERSION}.\")\n");
  const auto file = prefix / LIBRARY_DIR "/cmake/procscope/procscope-config-version.cmake";
  const std::string original = read_text(file);
  const auto configure_with = [&](const std::string& version) {
    std::string text = original;
    const std::string now = "\"" VERSION "\"";
    for (auto at = text.find(now); at != text.npos; at = text.find(now, at + 1)) {
      text.replace(at, now.size(), '"' + version + '"');
    }
    folder.write(file.string(), text);
    return Process(configure_command(folder.path())).finish();
  };

  for (const std::string version : {VERSION, "0.2.0", "1.0.0", "12.3.4"}) {
    const Outcome outcome = configure_with(version);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_PRED_FORMAT2(testing::IsSubstring, "found " + version + ".", outcome.err);
  }
  EXPECT_NE(configure_with("0.0.9").status, 0);
}

TEST_F(Library, ItInstallsTheThreeLayersPublicHeadersAndTheyNeedNoOther) {
  const auto top = prefix / "include/procscope";
  std::set<std::string> installed;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(top)) {
    installed.insert(entry.path().lexically_relative(top));
  }
  std::set<std::string> expected = {"guest", "decode", "trace"};
  for (const std::string layer : {"guest", "decode", "trace"}) {
    for (const auto& file : std::filesystem::directory_iterator(source_path("shared/" + layer))) {
      if (file.path().extension() == ".h") expected.insert(layer / file.path().filename());
    }
  }
  expected.erase("decode/toml_section.h");
  EXPECT_EQ(installed, expected);

  for (const std::string& name : installed) {
    if (!name.ends_with(".h")) continue;
    for (const std::string& header : includes_of(top / name)) {
      const bool standard = header.find('.') == header.npos;
      EXPECT_TRUE(standard || header.starts_with("fmt/") || installed.contains(header))
          << name << " includes " << header;
    }
  }
}

}  // namespace
}  // namespace procscope::test
