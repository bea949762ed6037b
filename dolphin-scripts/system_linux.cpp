#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstring>
#include <fstream>
#include <future>
#include <sstream>
#include <thread>
#include <utility>

#include "dolphin-scripts/system.h"
#include "guest/error.h"
#include "guest/text.h"

namespace procscope::system {

namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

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

class Descriptor {
 public:
  explicit Descriptor(int number) : number_(number) {}
  ~Descriptor() {
    if (number_ >= 0) close(number_);
  }
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;

  int get() const { return number_; }

 private:
  int number_;
};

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

class ForkedChild final : public Child {
 public:
  // The kernel signals a child when the thread that forked it ends, so that thread is our own.
  ForkedChild(const std::vector<std::string>& command, int output, int ending_signal)
      : ending_signal_(ending_signal) {
    std::promise<int> forked;
    std::future<int> pid = forked.get_future();
    parent_ = std::thread([&, forked = std::move(forked), over = over_.get_future()]() mutable {
      forked.set_value(spawn(command, output));
      over.wait();
    });
    pid_ = pid.get();
  }

  ~ForkedChild() override {
    if (running()) kill(pid_, ending_signal_);
    const auto deadline = std::chrono::steady_clock::now() + 5s;
    while (running()) {
      if (std::chrono::steady_clock::now() > deadline) kill(pid_, SIGKILL);
      std::this_thread::sleep_for(2ms);
    }
    over_.set_value();
    parent_.join();
  }

  int pid() const override { return pid_; }
  bool running() override {
    ended_ = ended_ || pid_ < 0 || waitpid(pid_, nullptr, WNOHANG) != 0;
    return !ended_;
  }

 private:
  int spawn(const std::vector<std::string>& command, int output) const {
    std::vector<char*> arguments(command.size() + 1);
    std::ranges::transform(command, arguments.begin(),
                           [](const std::string& word) { return const_cast<char*>(word.c_str()); });
    const Descriptor nothing(open("/dev/null", O_RDONLY | O_CLOEXEC));
    const pid_t parent = getpid();
    const pid_t pid = fork();
    if (pid != 0) return pid;

    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, nullptr);
    // A terminal's Ctrl-C is for procscope alone: in the console it only stops a run.
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, ending_signal_);
    if (getppid() == parent) {
      dup2(nothing.get(), STDIN_FILENO);
      dup2(output, STDOUT_FILENO);
      dup2(output, STDERR_FILENO);
      execv(arguments[0], arguments.data());
    }
    _exit(127);
  }

  int ending_signal_;
  int pid_ = -1;
  bool ended_ = false;
  std::promise<void> over_;
  std::thread parent_;
};

}  // namespace

std::vector<int> dolphin_processes() {
  std::vector<int> pids;
  std::error_code error;
  for (const fs::path& folder : entries_of("/proc", error)) {
    const auto pid = parse_number(folder.filename().string());
    if (!pid) continue;
    // As in "4312 (dolphin-emu) S", with the name cut to 15 letters. Z is a process that has ended.
    std::string number, name, state;
    std::ifstream(folder / "stat") >> number >> name >> state;
    if ((name == "(dolphin-emu)" || name == "(dolphin-emu-nog)") && state != "Z") {
      pids.push_back(static_cast<int>(*pid));
    }
  }
  std::ranges::sort(pids);
  return pids;
}

std::shared_ptr<SharedRam> open_shared_ram(int pid, std::size_t size, bool writable) {
  std::error_code error;
  for (const fs::path& link : entries_of(proc_folder(pid) / "fd", error)) {
    const std::string name = fs::read_symlink(link, error).string();
    if (error == std::errc::permission_denied) break;
    error.clear();
    // The name ends with Dolphin's pid, but in a Flatpak that is the sandbox's own number.
    if (!name.starts_with("/dev/shm/dolphin-emu.")) continue;
    auto ram = std::make_shared<MappedRam>(link, size, writable);
    if (!ram->bytes().empty()) return ram;
  }
  if (error == std::errc::permission_denied) {
    throw Error(
        fmt::format("process {} is another user's, or is shut off from this sandbox. Run "
                    "procscope as the user who runs Dolphin.",
                    pid));
  }
  if (error) {
    throw Error(
        fmt::format("there is no process {}. Plain `dolphin` finds the one that runs.", pid));
  }
  return nullptr;
}

Invocation invocation_of(std::optional<int> pid) {
  const fs::path folder = proc_folder(pid.value_or(getpid()));
  std::error_code error;
  return {split(std::ifstream(folder / "cmdline"), '\0'),
          split(std::ifstream(folder / "environ"), '\0'), fs::read_symlink(folder / "cwd", error)};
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

fs::path make_private_folder() {
  std::error_code error;
  std::string name = fs::temp_directory_path(error) / "procscope-XXXXXX";
  if (error || mkdtemp(name.data()) == nullptr) {
    throw Error(
        fmt::format("cannot make a temporary folder for Dolphin: {}. Set TMPDIR to a "
                    "folder that you can write to.",
                    error ? error.message() : std::strerror(errno)));
  }
  return name;
}

std::unique_ptr<Child> start_child(const std::vector<std::string>& command, const fs::path& output,
                                   bool files_to_save) {
  const Descriptor file(open(output.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600));
  auto child =
      std::make_unique<ForkedChild>(command, file.get(), files_to_save ? SIGTERM : SIGKILL);
  if (child->pid() < 0) {
    throw Error(fmt::format("cannot start {}: the system has no room for another process.",
                            command.front()));
  }
  return child;
}

}  // namespace procscope::system
