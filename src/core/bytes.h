#pragma once

#include <cstdint>
#include <string_view>

namespace flyover {

/// The number in up to four bytes. Zero if they run past the end.
inline std::uint32_t whole_number_at(std::string_view bytes, std::size_t at, std::size_t count = 4,
                                     bool big_endian = true) {
    std::uint32_t number = 0;
    for (std::size_t i = 0; i < count && at + count <= bytes.size(); ++i) {
        number = number << 8U | static_cast<unsigned char>(bytes[at + (big_endian ? i : count - 1 - i)]);
    }
    return number;
}

} // namespace flyover
