#include "tests/support/process.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <fstream>

#include "guest/error.h"

namespace procscope::test {

namespace {

/// Sets a NAME=VALUE, or unsets a bare name.
void change(std::vector<std::string>& environment, const std::string& entry) {
  const std::size_t equals = entry.find('=');
  const std::string start = entry.substr(0, equals) + '=';
  std::erase_if(environment, [&](const std::string& old) { return old.starts_with(start); });
  if (equals != std::string::npos) environment.push_back(entry);
}

std::vector<std::string> child_environment(const TempDir& folder,
                                           const std::vector<std::string>& entries) {
  std::vector<std::string> environment;
  for (char** entry = environ; *entry != nullptr; ++entry) environment.emplace_back(*entry);
  for (const char* name : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"}) {
    change(environment, std::string(name) + '=' + (folder / name).string());
  }
  for (const std::string& entry : entries) change(environment, entry);
  return environment;
}

/// Points into `words`, and ends with a null, as exec takes them.
std::vector<char*> exec_list(const std::vector<std::string>& words) {
  std::vector<char*> list;
  list.reserve(words.size() + 1);
  for (const std::string& word : words) list.push_back(const_cast<char*>(word.c_str()));
  list.push_back(nullptr);
  return list;
}

}  // namespace

Process::Process(const std::vector<std::string>& command,
                 const std::vector<std::string>& environment) {
  std::signal(SIGPIPE, SIG_IGN);
  const std::filesystem::path out = folder_.write("out", "");
  const std::filesystem::path err = folder_.write("err", "");
  std::array<int, 2> pipe{};
  if (pipe2(pipe.data(), O_CLOEXEC) != 0) throw Error("cannot make a pipe");

  // Made before the fork: under ASan, a child that allocates can wait for ever for a lock that
  // another thread held.
  const std::vector<std::string> variables = child_environment(folder_, environment);
  const std::vector<char*> argv = exec_list(command);
  const std::vector<char*> envp = exec_list(variables);
  pid_ = fork();
  if (pid_ < 0) throw Error("cannot fork");
  if (pid_ == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    std::signal(SIGPIPE, SIG_DFL);
    dup2(pipe[0], STDIN_FILENO);
    dup2(open(out.c_str(), O_WRONLY | O_CLOEXEC), STDOUT_FILENO);
    dup2(open(err.c_str(), O_WRONLY | O_CLOEXEC), STDERR_FILENO);
    execvpe(argv[0], argv.data(), envp.data());
    perror(argv[0]);
    _exit(127);
  }
  close(pipe[0]);
  input_ = pipe[1];
}

Process::~Process() {
  if (input_ >= 0) close(input_);
  if (!exited()) {
    signal(SIGKILL);
    waitpid(pid_, nullptr, 0);
  }
}

void Process::signal(int number) const {
  if (!status_) kill(pid_, number);
}

bool Process::exited() {
  int status = 0;
  if (!status_ && waitpid(pid_, &status, WNOHANG) == pid_) {
    status_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  }
  return status_.has_value();
}

void Process::write(std::string_view text) const {
  while (!text.empty()) {
    const ssize_t written = ::write(input_, text.data(), text.size());
    if (written < 0) return;
    text.remove_prefix(static_cast<std::size_t>(written));
  }
}

std::string Process::read_line() {
  std::string line;
  bool whole = false;
  eventually([&] {
    const bool over = exited();
    std::ifstream file(folder_ / "out");
    file.seekg(static_cast<std::streamoff>(consumed_));
    whole = std::getline(file, line) && !file.eof();
    return whole || over;
  });
  if (!whole) throw Error("the child printed no line; on stderr: " + err());
  consumed_ += line.size() + 1;
  return line;
}

std::string Process::out() const { return read_text(folder_ / "out"); }
std::string Process::err() const { return read_text(folder_ / "err"); }

Outcome Process::finish(std::chrono::seconds limit) {
  if (input_ >= 0) close(input_);
  input_ = -1;
  if (!eventually([&] { return exited(); }, limit)) {
    throw Error("the child did not exit; on stderr: " + err());
  }
  return {status_.value_or(0), out(), err()};
}

std::vector<std::string> procscope_command(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), build_path("bin/procscope"));
  return arguments;
}

Outcome run_procscope(std::vector<std::string> arguments, std::string_view input) {
  Process process(procscope_command(std::move(arguments)), {"DISPLAY", "WAYLAND_DISPLAY"});
  process.write(input);
  return process.finish();
}

}  // namespace procscope::test
