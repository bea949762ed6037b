#include "overlay/desktop/texture.h"

#include <GLFW/glfw3.h>
#include <fmt/core.h>
#include <stb_image_write.h>

#include <algorithm>

#include "formats/output_guard.h"
#include "guest/error.h"
#include "guest/memory.h"

namespace procscope::ui {

Texture::~Texture() {
  if (name_ != 0) glDeleteTextures(1, &name_);
}

void Texture::swap(Texture& other) noexcept {
  std::swap(name_, other.name_);
  std::swap(width_, other.width_);
  std::swap(height_, other.height_);
  pixels_.swap(other.pixels_);
}

void Texture::set(std::uint32_t width, std::uint32_t height,
                  std::span<const std::uint32_t> pixels) {
  if (width == width_ && height == height_ && std::ranges::equal(pixels, pixels_)) return;
  width_ = width;
  height_ = height;
  pixels_.assign(pixels.begin(), pixels.end());
  if (ImGui::GetIO().BackendRendererName == nullptr) return;

  if (name_ == 0) glGenTextures(1, &name_);
  glBindTexture(GL_TEXTURE_2D, name_);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, static_cast<GLsizei>(width), static_cast<GLsizei>(height),
               0, GL_RGBA, GL_UNSIGNED_BYTE, pixels_.data());
}

void write_png(const std::filesystem::path& path, std::uint32_t width, std::uint32_t height,
               std::span<const std::uint32_t> pixels) {
  Bytes file;
  const auto append = [](void* context, void* data, int size) {
    const auto* first = static_cast<const std::uint8_t*>(data);
    auto& bytes = *static_cast<Bytes*>(context);
    bytes.insert(bytes.end(), first, first + size);
  };
  if (pixels.empty() ||
      stbi_write_png_to_func(append, &file, static_cast<int>(width), static_cast<int>(height), 4,
                             pixels.data(), 0) == 0) {
    throw Error(
        fmt::format("{}: cannot make a PNG of {} by {} pixels.", path.string(), width, height));
  }
  write_output(path, OutputKind::Picture, file);
}

}  // namespace procscope::ui
