// Stands in for Dolphin.exe under Wine. It gives the memory of a real Dolphin for Linux the name
// that it would have on Windows, and copies nothing.
//
// It talks to the test through files in its own folder. It writes its arguments to "arguments", one
// a line. While "ram" exists and holds the path of that memory, a game runs, and "named" exists.

#include <windows.h>

#include <filesystem>
#include <fstream>
#include <string>

int main(int argc, char** argv) {
  namespace fs = std::filesystem;
  const fs::path folder = fs::path(argv[0]).parent_path();
  std::string arguments;
  for (int i = 1; i < argc; ++i) arguments += std::string(argv[i]) + '\n';
  std::ofstream(folder / "part", std::ios::binary) << arguments;
  fs::rename(folder / "part", folder / "arguments");

  const std::string name = "dolphin-emu." + std::to_string(GetCurrentProcessId());
  while (fs::exists(folder)) {
    Sleep(10);
    std::string ram;
    if (!std::getline(std::ifstream(folder / "ram"), ram)) continue;
    const HANDLE file = CreateFileA(ram.c_str(), GENERIC_READ | GENERIC_WRITE,
                                    FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                                    OPEN_EXISTING, 0, nullptr);
    if (file == INVALID_HANDLE_VALUE) return 1;
    const HANDLE mapping = CreateFileMappingA(file, nullptr, PAGE_READWRITE, 0, 0, name.c_str());
    // Someone has kept the last game's memory open. A real Dolphin would be given that.
    if (mapping == nullptr || GetLastError() == ERROR_ALREADY_EXISTS) return 2;
    std::ofstream(folder / "named").close();
    while (fs::exists(folder / "ram")) Sleep(10);
    CloseHandle(mapping);
    CloseHandle(file);
    fs::remove(folder / "named");
  }
}
