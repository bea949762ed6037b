#include "history/input_feed.h"

namespace procscope {

void InputFeed::press(Buttons buttons) {
  next_.buttons = buttons;
  has_new_input_ = true;
}

void InputFeed::hold(Buttons buttons) {
  has_new_input_ |= (buttons & ~next_.buttons) != 0;
  next_.buttons = buttons;
}

void InputFeed::reset() {
  next_.reset = true;
  has_new_input_ = true;
}

void InputFeed::load_state(Bytes file) {
  next_.state = std::make_shared<const Bytes>(std::move(file));
  has_new_input_ = true;
}

void InputFeed::drop_new_input() {
  next_ = {.buttons = next_.buttons};
  has_new_input_ = false;
}

FrameInput InputFeed::foresee(Frame frame) const {
  if (frame < log_.size()) return log_.at(frame);
  FrameInput input = script_ ? script_(frame) : FrameInput();
  input.buttons |= next_.buttons;
  return input;
}

FrameInput InputFeed::take(Frame frame) {
  FrameInput input = script_ ? script_(frame) : FrameInput();
  input.buttons |= next_.buttons;
  input.reset |= next_.reset;
  input.state = next_.state;
  drop_new_input();
  return input;
}

void InputFeed::commit(Frame frame, const FrameInput& input) {
  log_.cut(frame);
  // Frame 0 begins while attaching, before a file that records it can be opened.
  if (remembers_ || frame == 0) log_.append(input);
}

}  // namespace procscope
