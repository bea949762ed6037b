#include "tests/mgba-plugin/lua_host.h"

#include <array>
#include <cstdio>
#include <stdexcept>

#include "guest/text.h"
#include "mgba-plugin/machine/libmgba.h"

namespace procscope::test {

struct LuaHost::Engine : mLogger {
  Engine() : mLogger{.log = print} { mScriptContextInit(&context); }
  ~Engine() { mScriptContextDeinit(&context); }

  static void print(mLogger* logger, int /*category*/, mLogLevel /*level*/, const char* format,
                    va_list arguments) {
    std::array<char, 512> text{};
    std::vsnprintf(text.data(), text.size(), format, arguments);
    static_cast<Engine*>(logger)->console.append(text.data()).append("\n");
  }

  mScriptContext context{};
  std::string console;
};

LuaHost::LuaHost(BareGba& gba, std::string_view script)
    : gba_(gba), engine_(std::make_unique<Engine>()) {
  mScriptContext* context = &engine_->context;
  mScriptContextAttachStdlib(context);
  mScriptContextAttachSocket(context);
  mScriptContextRegisterEngines(context);
  mScriptContextAttachLogger(context, engine_.get());
  mScriptContextAttachCore(context, &gba.core());

  auto* lua = static_cast<mScriptEngineContext*>(HashTableLookup(&context->engines, "lua"));
  if (lua == nullptr) throw std::runtime_error("this libmgba has no Lua");
  if (!lua->load(lua, "script.lua", mgba::read_only_file(as_bytes(script)).get()) ||
      !lua->run(lua)) {
    throw std::runtime_error(lua->getError(lua));
  }

  mCoreCallbacks callbacks{.context = context};
  callbacks.videoFrameEnded = [](void* target) {
    mgba::trigger_script(static_cast<mScriptContext*>(target), "frame");
  };
  gba.core().addCoreCallbacks(&gba.core(), &callbacks);
}

LuaHost::~LuaHost() {
  gba_.core().clearCoreCallbacks(&gba_.core());
  mScriptContextDetachCore(&engine_->context);
}

const std::string& LuaHost::console() const { return engine_->console; }

void LuaHost::shut_down() { mgba::trigger_script(&engine_->context, "shutdown"); }

}  // namespace procscope::test
