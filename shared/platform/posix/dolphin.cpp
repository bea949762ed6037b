#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>
#include <fstream>
#include <sstream>
#include <thread>
#include <utility>

#include "guest/error.h"
#include "guest/text.h"
#include "platform/dolphin.h"
#include "platform/posix/descriptor.h"

namespace procscope::platform {

namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

/// Dolphin's pid follows. In a Flatpak, that is the sandbox's own number for it.
constexpr std::string_view kSharedRamName = "/dev/shm/dolphin-emu.";

fs::path proc_folder(int pid) { return fs::path("/proc") / std::to_string(pid); }

std::vector<std::string> split(std::istream&& stream, char separator) {
  std::vector<std::string> parts;
  for (std::string part; std::getline(stream, part, separator);) parts.push_back(part);
  return parts;
}

/// A folder under /proc may vanish while it is being read.
std::vector<fs::path> entries_of(const fs::path& folder, std::error_code& error) {
  std::vector<fs::path> entries;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    entries.push_back(entry->path());
  }
  return entries;
}

/// What follows `prefix` in the last of `words` that begins with it.
std::string after(const std::vector<std::string>& words, std::string_view prefix) {
  std::string rest;
  for (const std::string& word : words) {
    if (word.starts_with(prefix)) rest = word.substr(prefix.size());
  }
  return rest;
}

std::string user_option(const std::vector<std::string>& arguments) {
  const auto option = std::ranges::find_if(
      arguments, [](const std::string& word) { return word == "-u" || word == "--user"; });
  return arguments.end() - option > 1 ? option[1] : after(arguments, "--user=");
}

class MappedRam final : public SharedRam {
 public:
  /// Maps nothing if the file has gone, or Dolphin has not given it its size yet.
  MappedRam(fs::path link, std::size_t size, bool writable)
      : link_(std::move(link)),
        file_(open(link_.c_str(), (writable ? O_RDWR : O_RDONLY) | O_CLOEXEC)) {
    if (file_.get() < 0 && errno != ENOENT) fail();
    if (fstat(file_.get(), &status_) != 0 || std::cmp_less(status_.st_size, size)) return;
    void* start =
        mmap(nullptr, size, PROT_READ | (writable ? PROT_WRITE : 0), MAP_SHARED, file_.get(), 0);
    if (start == MAP_FAILED) fail();
    bytes_ = {static_cast<std::uint8_t*>(start), size};
  }
  ~MappedRam() override {
    if (!bytes_.empty()) munmap(bytes_.data(), bytes_.size());
  }

  std::span<std::uint8_t> bytes() const override { return bytes_; }

  bool in_use() const override {
    struct stat now {};
    return stat(link_.c_str(), &now) == 0 && now.st_ino == status_.st_ino &&
           now.st_dev == status_.st_dev;
  }

  bool try_lock() override { return flock(file_.get(), LOCK_EX | LOCK_NB) == 0; }
  void unlock() override { flock(file_.get(), LOCK_UN); }

 private:
  [[noreturn]] void fail() const {
    throw Error(
        fmt::format("cannot map Dolphin's memory at {}: {}. Run procscope as the user who "
                    "runs Dolphin.",
                    link_.string(), std::strerror(errno)));
  }

  fs::path link_;
  Descriptor file_;
  struct stat status_ {};
  std::span<std::uint8_t> bytes_;
};

struct ProcessEntry {
  int pid = 0, parent = 0, group = 0;
  /// Cut to 15 letters.
  std::string name;
};

/// Those that have not ended, by pid.
std::vector<ProcessEntry> all_processes() {
  std::vector<ProcessEntry> processes;
  std::error_code error;
  for (const fs::path& folder : entries_of("/proc", error)) {
    const auto pid = parse_number(folder.filename().string());
    if (!pid) continue;
    // As in "4312 (dolphin-emu) S 4300 4300". The name may have spaces and brackets of its own.
    std::string line;
    std::getline(std::ifstream(folder / "stat"), line);
    const std::size_t first = line.find('(') + 1;
    const std::size_t last = line.rfind(')');
    if (last == std::string::npos) continue;
    ProcessEntry process{.pid = static_cast<int>(*pid), .name = line.substr(first, last - first)};
    char state = 0;
    std::istringstream(line.substr(last + 1)) >> state >> process.parent >> process.group;
    if (state != 'Z') processes.push_back(std::move(process));
  }
  std::ranges::sort(processes, {}, &ProcessEntry::pid);
  return processes;
}

/// `pids` and then their descendants, parents first.
std::vector<int> with_descendants(std::vector<int> pids, const std::vector<ProcessEntry>& all) {
  for (std::size_t i = 0; i < pids.size(); ++i) {
    for (const ProcessEntry& process : all) {
      if (process.parent == pids[i] && std::ranges::count(pids, process.pid) == 0) {
        pids.push_back(process.pid);
      }
    }
  }
  return pids;
}

/// The pid that a process sees for itself, which differs inside a sandbox.
std::string inner_pid(int pid) {
  for (const std::string& line : split(std::ifstream(proc_folder(pid) / "status"), '\n')) {
    if (line.starts_with("NSpid:")) return line.substr(line.rfind('\t') + 1);
  }
  return std::to_string(pid);
}

/// Debuggers have that memory open too, but its name ends in Dolphin's pid and not theirs.
bool made_shared_ram(int pid) {
  std::error_code error;
  return std::ranges::any_of(entries_of(proc_folder(pid) / "fd", error), [&](const fs::path& link) {
    const std::string name = fs::read_symlink(link, error).string();
    return name.starts_with(kSharedRamName) &&
           name.substr(0, name.find(' ')).substr(kSharedRamName.size()) == inner_pid(pid);
  });
}

/// Distributions add to the name at both ends, as in dolphin-emu-x11 and .dolphin-emu-wrapped.
bool has_dolphins_name(const ProcessEntry& process) {
  return process.name.find("dolphin-emu") != std::string::npos;
}

bool is_dolphin(const ProcessEntry& process) {
  return has_dolphins_name(process) || made_shared_ram(process.pid);
}

int innermost_dolphin(const ProcessEntry& outer, const std::vector<ProcessEntry>& all) {
  int innermost = outer.pid;
  for (const int pid : with_descendants({outer.pid}, all)) {
    if (made_shared_ram(pid)) return pid;
    if (has_dolphins_name(*std::ranges::find(all, pid, &ProcessEntry::pid))) innermost = pid;
  }
  return innermost;
}

/// Starts a program in the process group `group`, or in a new one if that is 0. Throws Error.
int spawn(const std::vector<std::string>& command, int group, int input, int output) {
  std::vector<char*> arguments(command.size() + 1);
  std::ranges::transform(command, arguments.begin(),
                         [](const std::string& word) { return const_cast<char*>(word.c_str()); });
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, input, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&files, output, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&files, output, STDERR_FILENO);
  sigset_t none;
  sigemptyset(&none);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setpgroup(&attributes, group);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETPGROUP);

  pid_t pid = 0;
  const int error = posix_spawn(&pid, arguments[0], &files, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  if (error != 0) {
    throw Error(fmt::format("cannot start {}: {}.", command.front(), std::strerror(error)));
  }
  return pid;
}

/// A separate process group, so that a terminal's Ctrl-C does not reach Dolphin. Its leader is a
/// shell that waits for our pipe to close, and so can end the group even if this process is killed.
class ChildGroup final : public Child {
 public:
  ChildGroup(int output, int ending_signal) : ending_signal_(ending_signal) {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) {
      throw Error(fmt::format("cannot start Dolphin: {}.", std::strerror(errno)));
    }
    const Descriptor reading(ends[0]);
    lifeline_.emplace(ends[1]);
    leader_ = spawn({"/bin/sh", "-c", fmt::format("read line; kill -{} 0", ending_signal)}, 0,
                    reading.get(), output);
  }

  ~ChildGroup() override {
    for (const int pid : members()) {
      if (getpgid(pid) != leader_) kill(pid, ending_signal_);
    }
    kill(-leader_, ending_signal_);
    const auto deadline = std::chrono::steady_clock::now() + 2s;
    while (running() && std::chrono::steady_clock::now() < deadline) {
      std::this_thread::sleep_for(5ms);
    }
    lifeline_.reset();
    waitpid(leader_, nullptr, 0);
    // A program that got SIGTERM may be waiting for its user's answer, so do not block on it.
    if (program_ != 0) waitpid(program_, nullptr, ending_signal_ == SIGKILL ? 0 : WNOHANG);
  }

  void start(const std::vector<std::string>& command, int output) {
    const Descriptor nothing(open("/dev/null", O_RDONLY | O_CLOEXEC));
    program_ = spawn(command, leader_, nothing.get(), output);
  }

  bool running() const override { return !members().empty(); }

  std::optional<int> emulator() const override {
    const std::vector<int> pids = members();
    const auto found = std::ranges::find_if(pids, made_shared_ram);
    return found != pids.end() ? std::optional(*found) : std::nullopt;
  }

 private:
  /// The group's processes and their descendants, even those outside it, but not the leader.
  std::vector<int> members() const {
    const std::vector<ProcessEntry> all = all_processes();
    std::vector<int> pids;
    for (const ProcessEntry& process : all) {
      const bool inside = process.group == leader_ && process.pid != leader_;
      if (inside || process.pid == program_) pids.push_back(process.pid);
    }
    return with_descendants(std::move(pids), all);
  }

  int ending_signal_;
  std::optional<Descriptor> lifeline_;
  int leader_ = 0, program_ = 0;
};

}  // namespace

std::vector<int> dolphin_processes() {
  const std::vector<ProcessEntry> all = all_processes();
  std::vector<int> pids;
  for (const ProcessEntry& process : all) {
    if (is_dolphin(process) && innermost_dolphin(process, all) == process.pid) {
      pids.push_back(process.pid);
    }
  }
  return pids;
}

int behind_wrapper(int pid) {
  const std::vector<ProcessEntry> all = all_processes();
  const auto process = std::ranges::find(all, pid, &ProcessEntry::pid);
  return process != all.end() && has_dolphins_name(*process) ? innermost_dolphin(*process, all)
                                                             : pid;
}

std::shared_ptr<SharedRam> open_shared_ram(int pid, std::size_t size, bool writable) {
  std::error_code error;
  for (const fs::path& link : entries_of(proc_folder(pid) / "fd", error)) {
    const std::string name = fs::read_symlink(link, error).string();
    if (error == std::errc::permission_denied) break;
    error.clear();
    if (!name.starts_with(kSharedRamName)) continue;
    auto ram = std::make_shared<MappedRam>(link, size, writable);
    if (!ram->bytes().empty()) return ram;
  }
  if (error == std::errc::permission_denied) {
    throw Error(
        fmt::format("process {} is another user's, or is outside this sandbox. Run "
                    "procscope as the user who runs Dolphin.",
                    pid));
  }
  if (error) {
    throw Error(
        fmt::format("there is no process {}. Plain `dolphin` finds the one that runs.", pid));
  }
  return nullptr;
}

/// A Flatpak's own process has XDG_DATA_HOME set for it.
std::vector<fs::path> dolphin_user_folders(std::optional<int> pid) {
  const fs::path process = proc_folder(pid.value_or(getpid()));
  const auto arguments = split(std::ifstream(process / "cmdline"), '\0');
  const auto variables = split(std::ifstream(process / "environ"), '\0');
  const auto variable = [&](const std::string& name) { return after(variables, name + "="); };
  for (const std::string& chosen :
       {pid ? user_option(arguments) : "", variable("DOLPHIN_EMU_USERPATH")}) {
    std::error_code ignored;
    if (!chosen.empty()) return {fs::read_symlink(process / "cwd", ignored) / chosen};
  }

  const fs::path home = variable("HOME");
  const fs::path data = variable("XDG_DATA_HOME");
  std::vector<fs::path> folders = {home / ".dolphin-emu",
                                   (data.empty() ? home / ".local/share" : data) / "dolphin-emu"};
  if (!pid) folders.push_back(home / ".var/app/org.DolphinEmu.dolphin-emu/data/dolphin-emu");
  return folders;
}

std::string dolphin_program_name(bool headless) {
  return headless ? "dolphin-emu-nogui" : "dolphin-emu";
}

std::optional<fs::path> find_program(std::string_view name) {
  const char* path = std::getenv("PATH");
  std::vector<std::string> folders = split(std::istringstream(path != nullptr ? path : ""), ':');
  folders.insert(folders.end(), {"/usr/games", "/usr/local/games"});
  if (name.find('/') != std::string_view::npos) folders = {""};
  for (const std::string& folder : folders) {
    const fs::path program = fs::path(folder) / name;
    std::error_code error;
    if (fs::is_regular_file(program, error) && access(program.c_str(), X_OK) == 0) return program;
  }
  return std::nullopt;
}

std::unique_ptr<Child> start_child(const std::vector<std::string>& command, const fs::path& output,
                                   bool files_to_save) {
  const Descriptor file(open(output.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600));
  auto child = std::make_unique<ChildGroup>(file.get(), files_to_save ? SIGTERM : SIGKILL);
  child->start(command, file.get());
  return child;
}

}  // namespace procscope::platform
