#pragma once

#include "debug/view.h"

namespace procscope {

/// What is at an address. Its pointers are into the view.
struct Pointee {
  enum class Kind : std::uint8_t { Other, Proc, FreeProcSlot, ApSlot, Script, ApDefinition };

  Kind kind = Kind::Other;
  /// Set for a slot of either pool.
  std::optional<std::uint32_t> slot;
  const Proc* proc = nullptr;
  /// The symbol that the address lies in, whatever its kind; or null.
  const Symbol* symbol = nullptr;
};

Pointee pointee_of(const View& view, Address address);

}  // namespace procscope
