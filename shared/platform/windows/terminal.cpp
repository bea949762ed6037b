#include "platform/terminal.h"

#include <fcntl.h>
#include <io.h>

#include <algorithm>
#include <array>
#include <future>
#include <thread>

#include "platform/windows/api.h"

namespace procscope::platform {

namespace {

bool left_console = false;

HANDLE handle_of(std::FILE* stream) {
  return reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream)));
}

/// The shell uses the same console, so its settings are restored when the program ends.
class ConsoleSettings {
 public:
  ConsoleSettings() {
    SetConsoleOutputCP(CP_UTF8);
    if (GetConsoleMode(errors_, &mode_)) {
      SetConsoleMode(errors_, mode_ | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    }
  }
  ~ConsoleSettings() {
    if (left_console) return;
    SetConsoleOutputCP(code_page_);
    SetConsoleMode(errors_, mode_);
  }

 private:
  UINT code_page_ = GetConsoleOutputCP();
  HANDLE errors_ = handle_of(stderr);
  DWORD mode_ = 0;
};

/// Empty at the end of input.
std::string read_some_input() {
  std::string bytes(4096, '\0');
  DWORD size = 0;
  ReadFile(handle_of(stdin), bytes.data(), static_cast<DWORD>(bytes.size()), &size, nullptr);
  bytes.resize(size);
  return bytes;
}

}  // namespace

void prepare_terminal() {
  for (std::FILE* stream : {stdin, stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
  // With no buffer a console is written a byte at a time, which is slow and splits UTF-8
  // characters.
  for (std::FILE* stream : {stdout, stderr}) {
    if (is_terminal(stream)) std::setvbuf(stream, nullptr, _IOFBF, 0x4000);
  }
  static const ConsoleSettings settings;
}

/// _isatty() would be true of NUL as well.
bool is_terminal(std::FILE* stream) {
  DWORD mode = 0;
  return GetConsoleMode(handle_of(stream), &mode);
}

void close_own_terminal() {
  DWORD process = 0;
  const std::array streams = {stdin, stdout, stderr};
  if (GetConsoleProcessList(&process, 1) != 1 || !std::ranges::all_of(streams, is_terminal)) return;
  left_console = FreeConsole();
  if (!left_console) return;
  // The streams' handles are gone, and a file that is opened later could get one of their numbers.
  for (std::FILE* stream : streams) _close(_fileno(stream));
  for (std::FILE* stream : streams) std::freopen("NUL", stream == stdin ? "rb" : "wb", stream);
}

void show_if_terminal_closed(const std::string& error) {
  if (left_console) MessageBoxW(nullptr, widen(error).c_str(), L"procscope", MB_ICONERROR);
}

/// Windows cannot wait on a pipe with a timeout, so a thread does the reading. The thread may
/// outlive this call.
std::optional<std::size_t> read_input(std::span<std::uint8_t> buffer,
                                      std::chrono::milliseconds patience) {
  static std::future<std::string> reading;
  static std::string unread;
  if (unread.empty()) {
    if (!reading.valid()) {
      std::packaged_task<std::string()> task(read_some_input);
      reading = task.get_future();
      std::thread(std::move(task)).detach();
    }
    if (reading.wait_for(patience) != std::future_status::ready) return 0;
    unread = reading.get();
    if (unread.empty()) return std::nullopt;
  }
  const std::size_t size = unread.copy(reinterpret_cast<char*>(buffer.data()), buffer.size());
  unread.erase(0, size);
  return size;
}

}  // namespace procscope::platform
