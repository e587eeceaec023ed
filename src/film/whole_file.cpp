#include "film/whole_file.h"

#include "core/bytes.h"
#include "core/error.h"
#include "core/files.h"
#include "image/read.h"

#include <libdeflate.h>
#include <nlohmann/json.hpp>

namespace flyover {

namespace {

/// By the checksums of its chunks, which is many times faster than decoding it.
bool is_whole_png(std::string_view bytes) {
    constexpr std::string_view signature = "\x89PNG\r\n\x1a\n";
    if (!bytes.starts_with(signature)) {
        return false;
    }
    bytes.remove_prefix(signature.size());
    // A chunk is a length, a type, its data, and a checksum of the last two.
    while (bytes.size() >= 12 && whole_number_at(bytes, 0) <= bytes.size() - 12) {
        const std::string_view body = bytes.substr(4, 4 + whole_number_at(bytes, 0));
        if (libdeflate_crc32(0, body.data(), body.size()) != whole_number_at(bytes, 4 + body.size())) {
            return false;
        }
        if (body.starts_with("IEND")) {
            return true;
        }
        bytes.remove_prefix(8 + body.size());
    }
    return false;
}

} // namespace

bool is_whole_file(const std::filesystem::path& file) {
    try {
        const std::string bytes = read_file(file);
        if (file.extension() == ".exr") {
            // Each block of its pixels has a checksum, which decoding tests.
            return !decode_image(bytes, file).color.empty();
        }
        return file.extension() == ".json"
                   ? nlohmann::json::accept(bytes) && bytes.find('\0') == std::string::npos
                   : is_whole_png(bytes);
    } catch (const InputError&) {
        return false;
    }
}

} // namespace flyover
