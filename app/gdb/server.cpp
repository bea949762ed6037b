#include "app/gdb/server.h"

#include <algorithm>
#include <array>
#include <deque>
#include <future>

#include "app/gdb/packets.h"
#include "app/gdb/protocol.h"
#include "debug/debugger.h"

namespace procscope::gdb {

namespace {

using namespace std::chrono_literals;

/// How often to check for a request to quit and, while the game runs, for Ctrl-C from GDB.
constexpr auto kPollPeriod = 20ms;
constexpr auto kSendPatience = 5s;
/// The limit on queued packets. GDB sends one packet and waits, so only a broken client reaches it.
constexpr std::size_t kMostWaiting = 64;

}  // namespace

class Server::Client {
 public:
  Client(Server& server, const platform::Connection& connection)
      : server_(server), connection_(connection) {}

  bool serve() {
    Protocol protocol([this](Request request) { return ask(std::move(request)); });
    while (!protocol.finished() && !(gone() && waiting_.empty())) {
      if (waiting_.empty()) {
        receive(kPollPeriod);
        continue;
      }
      const Input input = std::move(waiting_.front());
      waiting_.pop_front();
      const bool acknowledges = protocol.acknowledges();
      if (input.kind == Input::Kind::Packet) {
        answer(protocol, input.text);
      } else if (is_interrupt(input)) {
        protocol.interrupt();
      } else if (input.kind == Input::Kind::Damaged) {
        send(acknowledges ? "-" : framed("E01"));
      } else if (input.kind == Input::Kind::Resend && acknowledges) {
        send(last_);
      }
    }
    protocol.leave();
    return protocol.finished();
  }

 private:
  bool gone() const { return closed_ || server_.quit_; }
  void send(std::string_view text) const { connection_.send(text, kSendPatience); }

  void answer(Protocol& protocol, const std::string& packet) {
    // GDB repeats its first packet while the game is being opened.
    if (packet.starts_with("qSupported")) {
      std::erase_if(waiting_, [&](const Input& other) {
        return other.kind == Input::Kind::Resend || other.text == packet;
      });
    }
    if (protocol.acknowledges()) send("+");
    monitoring_ = packet.starts_with("qRcmd,");
    const std::vector<std::string> answers = protocol.answer(packet);
    if (given_up()) return;
    for (const std::string& text : answers) send(last_ = framed(text));
  }

  /// At Ctrl-C, GDB leaves a monitor command without telling us, and sends its next packet.
  bool given_up() const {
    return monitoring_ && std::ranges::count(waiting_, Input::Kind::Packet, &Input::kind) != 0;
  }

  void receive(std::chrono::milliseconds patience) {
    std::array<std::uint8_t, 4096> buffer{};
    const auto count = connection_.receive(buffer, patience);
    closed_ = !count;
    for (const std::uint8_t byte : std::span(buffer).first(count.value_or(0))) {
      auto input = reader_.feed(static_cast<char>(byte));
      if (input && waiting_.size() < kMostWaiting) waiting_.push_back(*std::move(input));
    }
  }

  Reply ask(Request request) {
    const auto promise = std::make_shared<std::promise<Reply>>();
    std::future<Reply> reply = promise->get_future();
    request.reply_to = [promise](Reply answer) { promise->set_value(std::move(answer)); };
    const Session* asked = nullptr;
    for (bool done = false; !done;
         done = reply.wait_for(kPollPeriod) == std::future_status::ready) {
      if (asked != nullptr) receive({});
      const std::lock_guard lock(server_.mutex_);
      Session* session = server_.session_;
      if (session == nullptr || (asked != nullptr && asked != session)) {
        return {Reply::Kind::Failure, "The game has been closed."};
      }
      if (asked == nullptr) {
        asked = session;
        session->send(request);
      } else if (std::erase_if(waiting_, is_interrupt) != 0 || gone() || given_up()) {
        session->interrupt();
      }
    }
    return reply.get();
  }

  static bool is_interrupt(const Input& input) { return input.kind == Input::Kind::Interrupt; }

  Server& server_;
  const platform::Connection& connection_;
  PacketReader reader_;
  std::deque<Input> waiting_;
  std::string last_;
  bool monitoring_ = false;
  bool closed_ = false;
};

void Server::attach(Session& session) {
  const std::lock_guard lock(mutex_);
  session_ = &session;
}

void Server::detach(const Session& session) {
  const std::lock_guard lock(mutex_);
  if (session_ == &session) session_ = nullptr;
}

bool Server::serve(const platform::Connection& client) { return Client(*this, client).serve(); }

void Server::serve_all(const platform::Listener& listener, bool resumes) {
  while (!quit_) {
    const auto client = listener.accept(kPollPeriod);
    if (!client || !serve(*client) || !resumes) continue;
    const std::lock_guard lock(mutex_);
    const auto play = [](Debugger& debugger) {
      debugger.resume(std::nullopt);
      return std::nullopt;
    };
    if (session_ != nullptr) session_->send({.call = play, .reply_to = [](const Reply&) {}});
  }
}

}  // namespace procscope::gdb
