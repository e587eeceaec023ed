#pragma once

#include "image/read.h"

#include <cstdint>

// The formats behind decode_image. Their messages leave the file's name to it.
namespace flyover {

StoredImage decode_png(std::string_view bytes);
StoredImage decode_jpeg(std::string_view bytes);
StoredImage decode_bmp(std::string_view bytes);
StoredImage decode_tiff(std::string_view bytes);
StoredImage decode_netpbm(std::string_view bytes);
StoredImage decode_radiance(std::string_view bytes);
StoredImage decode_exr(std::string_view bytes, const ImageReadOptions& options);

/// Throws an InputError unless the size is positive and within the limits.
PixelWindow checked_image_window(int x, int y, long long width, long long height);

/// Zeros, in huge pages where the kernel offers them: faulting in small ones costs as much as decoding.
Image make_decoding_target(int width, int height, int channels);

[[noreturn]] void fail_as_damaged(std::string_view format, std::string_view detail);

} // namespace flyover
