#include "formats/png_file.h"

#include <fmt/core.h>
#include <png.h>

#include "formats/output_guard.h"
#include "guest/error.h"

namespace procscope {

void write_indexed_png(const std::filesystem::path& path, const IndexedImage& image) {
  std::vector<std::uint32_t> palette = image.palette;
  palette.at(0) &= 0x00FFFFFFU;

  png_image png{.version = PNG_IMAGE_VERSION,
                .width = image.width,
                .height = image.height,
                .format = PNG_FORMAT_RGBA_COLORMAP,
                .colormap_entries = static_cast<png_uint_32>(palette.size())};
  const auto encode = [&](void* bytes, png_alloc_size_t size) {
    if (png_image_write_to_memory(&png, bytes, &size, 0, image.indices.data(), 0, palette.data()) ==
        0) {
      throw Error(fmt::format("{}: cannot make the PNG: {}.", path.string(), png.message));
    }
    return size;
  };
  // With nowhere to write, libpng gives the size.
  Bytes file(encode(nullptr, 0));
  encode(file.data(), file.size());
  write_output(path, OutputKind::Picture, file);
}

}  // namespace procscope
