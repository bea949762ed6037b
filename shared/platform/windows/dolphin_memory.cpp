// While a game runs, Dolphin keeps its memory in a file mapping whose name ends in Dolphin's pid.

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstring>

#include "guest/error.h"
#include "guest/text.h"
#include "platform/dolphin.h"
#include "platform/windows/api.h"
#include "platform/windows/dolphin_memory.h"

namespace procscope::platform {

namespace {

struct Unmapper {
  void operator()(std::uint8_t* start) const { UnmapViewOfFile(start); }
};
using MappedView = std::unique_ptr<std::uint8_t, Unmapper>;

/// Keep the handle only for a moment. A handle keeps the mapping's name alive after the game has
/// stopped, and Dolphin would then get the old memory for its next game. A view does not keep it.
Handle open_mapping(int pid, DWORD access) {
  const std::wstring name = widen(fmt::format("dolphin-emu.{}", pid));
  return Handle(OpenFileMappingW(access, FALSE, name.c_str()));
}

MappedView map_view(const Handle& mapping, DWORD access, std::size_t size) {
  return MappedView(static_cast<std::uint8_t*>(MapViewOfFile(mapping.get(), access, 0, 0, size)));
}

class MappedRam final : public SharedRam {
 public:
  MappedRam(int pid, MappedView view, std::size_t size)
      : pid_(pid), view_(std::move(view)), size_(size) {}

  std::span<std::uint8_t> bytes() const override { return {view_.get(), size_}; }

  /// The next game's memory has the same name. So this remembers if the name has ever been missing.
  /// The game may also change between two calls, so it compares the disc headers too.
  bool in_use() const override {
    std::array<std::uint8_t, 32> header{};
    std::memcpy(header.data(), view_.get(), header.size());
    const MappedView named =
        map_view(open_mapping(pid_, FILE_MAP_READ), FILE_MAP_READ, header.size());
    const auto differs = [&](const MappedView& view) {
      return std::memcmp(header.data(), view.get(), header.size()) != 0;
    };
    // Our view is compared again because a game that is booting may just have written its header.
    if (!named || (differs(named) && !differs(view_))) gone_ = true;
    return !gone_;
  }

  /// The lock is held while the named mutex exists, which is as long as a process has it open.
  bool try_lock() override {
    if (lock_) return true;
    const std::wstring name = widen(fmt::format("procscope.dolphin-emu.{}", pid_));
    lock_.reset(CreateMutexW(nullptr, FALSE, name.c_str()));
    if (GetLastError() == ERROR_ALREADY_EXISTS) lock_.reset();
    return lock_ != nullptr;
  }
  void unlock() override { lock_.reset(); }

 private:
  int pid_;
  MappedView view_;
  std::size_t size_;
  Handle lock_;
  mutable std::atomic<bool> gone_ = false;
};

std::vector<PROCESSENTRY32W> all_processes() {
  std::vector<PROCESSENTRY32W> processes;
  const Handle snapshot = own(CreateToolhelp32Snapshot(TH32CS_SNAPPROCESS, 0));
  PROCESSENTRY32W entry{.dwSize = sizeof entry};
  for (bool found = Process32FirstW(snapshot.get(), &entry); found;
       found = Process32NextW(snapshot.get(), &entry)) {
    processes.push_back(entry);
  }
  return processes;
}

}  // namespace

bool made_shared_ram(int pid) { return open_mapping(pid, FILE_MAP_READ) != nullptr; }

std::vector<int> dolphin_processes() {
  constexpr std::array<std::string_view, 3> kNames = {"dolphin.exe", "dolphinnogui.exe",
                                                      "dolphin-emu-nogui.exe"};
  std::vector<int> pids;
  for (const PROCESSENTRY32W& process : all_processes()) {
    const int pid = static_cast<int>(process.th32ProcessID);
    const bool named = std::ranges::count(kNames, lower_case(narrow(process.szExeFile))) != 0;
    if (named || made_shared_ram(pid)) pids.push_back(pid);
  }
  std::ranges::sort(pids);
  return pids;
}

int behind_wrapper(int pid) { return pid; }

std::shared_ptr<SharedRam> open_shared_ram(int pid, std::size_t size, bool writable) {
  const DWORD access = FILE_MAP_READ | (writable ? FILE_MAP_WRITE : 0);
  if (const Handle mapping = open_mapping(pid, access)) {
    MappedView view = map_view(mapping, access, size);
    return view ? std::make_shared<MappedRam>(pid, std::move(view), size) : nullptr;
  }
  if (GetLastError() == ERROR_ACCESS_DENIED) {
    throw Error(
        fmt::format("process {} is another user's, or runs as administrator. Run procscope as "
                    "the same user as Dolphin, and with the same rights.",
                    pid));
  }
  if (std::ranges::count(all_processes(), DWORD(pid), &PROCESSENTRY32W::th32ProcessID) == 0) {
    throw Error(
        fmt::format("there is no process {}. Plain `dolphin` finds the one that runs.", pid));
  }
  return nullptr;
}

}  // namespace procscope::platform
