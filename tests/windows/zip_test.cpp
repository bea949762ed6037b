#include <gmock/gmock.h>

#include <set>

#include "guest/text.h"
#include "tests/windows/wine.h"

namespace procscope::test {
namespace {

using testing::HasSubstr;

TEST(Zip, TheProgramImportsOnlyWindowsOwnLibraries) {
  const Wine& wine = Wine::get();
  std::set<std::string> imports;
  for (const std::string& line : lines_of(
           wine.check({"x86_64-w64-mingw32-objdump", "-p", wine.unpacked() / "procscope.exe"}))) {
    if (line.starts_with("\tDLL Name: ")) imports.insert(lower_case(line.substr(11)));
  }
  EXPECT_THAT(imports, testing::Contains("kernel32.dll"));
  EXPECT_THAT(imports,
              testing::IsSubsetOf({"advapi32.dll", "gdi32.dll", "imm32.dll", "kernel32.dll",
                                   "msvcrt.dll", "ole32.dll", "opengl32.dll", "shell32.dll",
                                   "shlwapi.dll", "user32.dll", "winmm.dll", "ws2_32.dll"}));
}

TEST(Zip, HasTheManualAndEveryLicenceThatItsNoticesName) {
  const std::filesystem::path& zip = Wine::get().unpacked();
  for (const char* name : {"README.md", "LICENSE", "docs/windows.md", "docs/images/window.png"}) {
    EXPECT_EQ(read_text(zip / name), read_text(source_path(name))) << name;
  }
  const std::string notices = read_text(zip / "third_party/NOTICES.md");
  for (const auto& file : std::filesystem::directory_iterator(zip / "licenses")) {
    EXPECT_THAT(notices, HasSubstr("`" + file.path().filename().string() + "`"));
  }
  EXPECT_THAT(read_text(zip / "licenses/mgba.txt"), HasSubstr("Mozilla Public License"));
  for (const char* name : {"licenses/mgba.txt", "licenses/libdwarf.txt"}) {
    EXPECT_THAT(read_text(zip / name), HasSubstr("GNU LESSER GENERAL PUBLIC LICENSE"));
  }
}

class UnitTests : public testing::TestWithParam<std::string> {};

TEST_P(UnitTests, PassUnderWine) {
  EXPECT_THAT(Wine::get().check({"wine", windows_build_path("tests/" + GetParam() + "_tests.exe"),
                                 "--gtest_brief=1"}),
              testing::ContainsRegex("PASSED  . [1-9]"));
}

INSTANTIATE_TEST_SUITE_P(Windows, UnitTests, testing::Values(PORTABLE_TESTS),
                         [](const auto& program) { return program.param; });

}  // namespace
}  // namespace procscope::test
