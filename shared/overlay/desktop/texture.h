#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <vector>

#include "overlay/desktop/imgui_compat.h"

namespace procscope::ui {

/// Pixels for ImGui::Image() or a draw list, scaled without smoothing. A pixel's bytes are red,
/// green, blue and alpha, row by row.
///
/// It must outlive the frame that draws it. With no OpenGL context, as in a test of a panel, it
/// keeps its size and uploads nothing.
class Texture {
 public:
  Texture() = default;
  ~Texture();
  Texture(Texture&& other) noexcept { swap(other); }
  Texture& operator=(Texture&& other) noexcept {
    swap(other);
    return *this;
  }

  /// Uploads only if the pixels differ from the last, so it may be called every frame.
  void set(std::uint32_t width, std::uint32_t height, std::span<const std::uint32_t> pixels);

  bool empty() const { return pixels_.empty(); }
  ImTextureID id() const { return texture_id(name_); }
  ImVec2 size() const { return {static_cast<float>(width_), static_cast<float>(height_)}; }

 private:
  void swap(Texture& other) noexcept;

  unsigned name_ = 0;
  std::uint32_t width_ = 0, height_ = 0;
  std::vector<std::uint32_t> pixels_;
};

/// Writes such pixels to a PNG file, atomically. Throws Error.
void write_png(const std::filesystem::path& path, std::uint32_t width, std::uint32_t height,
               std::span<const std::uint32_t> pixels);

}  // namespace procscope::ui
