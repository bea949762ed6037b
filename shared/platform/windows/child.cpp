#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "guest/error.h"
#include "platform/dolphin.h"
#include "platform/windows/api.h"
#include "platform/windows/dolphin_memory.h"

namespace procscope::platform {

namespace {

/// A program splits its command line itself. Backslashes escape only when a quote follows them.
std::wstring command_line(const std::vector<std::string>& command) {
  std::string line;
  for (const std::string& word : command) {
    line += line.empty() ? "\"" : " \"";
    std::size_t backslashes = 0;
    for (const char letter : word) {
      if (letter == '"') line.append(backslashes + 1, '\\');
      backslashes = letter == '\\' ? backslashes + 1 : 0;
      line += letter;
    }
    line.append(backslashes, '\\') += '"';
  }
  return widen(line);
}

Handle open_for_child(const wchar_t* name, DWORD access, DWORD creation) {
  SECURITY_ATTRIBUTES inherited{.nLength = sizeof inherited, .bInheritHandle = TRUE};
  return own(CreateFileW(name, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                         &inherited, creation, 0, nullptr));
}

/// Starts a program suspended. It inherits its standard streams and no other file. It is detached
/// from our console, so that Ctrl-C there does not end it. Throws Error.
PROCESS_INFORMATION spawn(const std::vector<std::string>& command,
                          const std::filesystem::path& output) {
  const Handle nothing = open_for_child(L"NUL", GENERIC_READ, OPEN_EXISTING);
  const Handle file = open_for_child(output.c_str(), GENERIC_WRITE, CREATE_ALWAYS);
  std::array<HANDLE, 2> handles = {nothing.get(), file.get()};

  SIZE_T size = 0;
  InitializeProcThreadAttributeList(nullptr, 1, 0, &size);
  std::vector<std::byte> attributes(size);
  STARTUPINFOEXW startup{{.cb = sizeof startup,
                          .dwFlags = STARTF_USESTDHANDLES,
                          .hStdInput = nothing.get(),
                          .hStdOutput = file.get(),
                          .hStdError = file.get()},
                         reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(attributes.data())};
  InitializeProcThreadAttributeList(startup.lpAttributeList, 1, 0, &size);
  UpdateProcThreadAttribute(startup.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                            handles.data(), sizeof handles, nullptr, nullptr);

  PROCESS_INFORMATION started{};
  std::wstring line = command_line(command);
  const BOOL done =
      CreateProcessW(nullptr, line.data(), nullptr, nullptr, TRUE,
                     EXTENDED_STARTUPINFO_PRESENT | CREATE_SUSPENDED | DETACHED_PROCESS, nullptr,
                     nullptr, &startup.StartupInfo, &started);
  const DWORD error = GetLastError();
  DeleteProcThreadAttributeList(startup.lpAttributeList);
  if (!done) throw Error(fmt::format("cannot start {}: {}.", command.front(), error_text(error)));
  return started;
}

BOOL CALLBACK close_window_of(HWND window, LPARAM pid) {
  DWORD owner = 0;
  GetWindowThreadProcessId(window, &owner);
  if (owner == pid && IsWindowVisible(window)) PostMessageW(window, WM_CLOSE, 0, 0);
  return TRUE;
}

/// A job holds a program and all that it starts.
class ChildJob final : public Child {
 public:
  ChildJob(const std::vector<std::string>& command, const std::filesystem::path& output,
           bool files_to_save)
      : files_to_save_(files_to_save) {
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    if (!files_to_save)
      limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
    SetInformationJobObject(job_.get(), JobObjectExtendedLimitInformation, &limits, sizeof limits);

    const PROCESS_INFORMATION started = spawn(command, output);
    program_.reset(started.hProcess);
    const Handle thread(started.hThread);
    if (!AssignProcessToJobObject(job_.get(), program_.get())) {
      const std::string reason = error_text();
      TerminateProcess(program_.get(), 1);
      throw Error(fmt::format("cannot start {}: {}.", command.front(), reason));
    }
    ResumeThread(thread.get());
  }

  ~ChildJob() override {
    if (files_to_save_) {
      for (const int pid : members()) EnumWindows(close_window_of, pid);
    } else {
      TerminateJobObject(job_.get(), 1);
    }
    // Its folder cannot be removed until it has closed its files.
    WaitForSingleObject(program_.get(), 2000);
  }

  bool running() const override { return !members().empty(); }

  std::optional<int> emulator() const override {
    const std::vector<int> pids = members();
    const auto found = std::ranges::find_if(pids, made_shared_ram);
    return found != pids.end() ? std::optional(*found) : std::nullopt;
  }

 private:
  std::vector<int> members() const {
    // JOBOBJECT_BASIC_PROCESS_ID_LIST, with room for more than one.
    struct {
      DWORD assigned = 0, listed = 0;
      std::array<ULONG_PTR, 64> pids{};
    } list;
    QueryInformationJobObject(job_.get(), JobObjectBasicProcessIdList, &list, sizeof list, nullptr);
    std::vector<int> pids;
    for (DWORD i = 0; i < list.listed; ++i) pids.push_back(static_cast<int>(list.pids[i]));
    return pids;
  }

  bool files_to_save_;
  Handle job_{CreateJobObjectW(nullptr, nullptr)};
  Handle program_;
};

}  // namespace

std::unique_ptr<Child> start_child(const std::vector<std::string>& command,
                                   const std::filesystem::path& output, bool files_to_save) {
  return std::make_unique<ChildJob>(command, output, files_to_save);
}

}  // namespace procscope::platform
