#include "compare/heat_map.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace flyover {

Picture heat_map(const Image& errors) {
    // Nine evenly spaced colours of "magma", by Nathaniel Smith and Stéfan van der Walt (CC0).
    constexpr std::array<unsigned, 9> magma{0x000004, 0x1c1044, 0x4f127b, 0x812581, 0xb5367a,
                                            0xe55064, 0xfb8761, 0xfec287, 0xfcfdbf};
    Picture picture(errors.width, errors.height);
    std::uint8_t* code = picture.bytes.data();
    for (const float error : errors.samples) {
        const float position = std::clamp(error, 0.0F, 1.0F) * 8;
        const int below = std::min(static_cast<int>(position), 7);
        for (const unsigned shift : {16U, 8U, 0U}) {
            const auto from = static_cast<float>(magma[below] >> shift & 0xffU);
            const auto to = static_cast<float>(magma[below + 1] >> shift & 0xffU);
            *code++ = std::lrint(from + (to - from) * (position - static_cast<float>(below)));
        }
    }
    return picture;
}

} // namespace flyover
