#include "image/picture.h"

#include <algorithm>

namespace flyover {

Picture picture_from(const Image& encoded, int bits) {
    Picture picture(encoded.width, encoded.height, bits);
    for (int y = 0; y < encoded.height; ++y) {
        for (int x = 0; x < encoded.width; ++x) {
            for (int channel = 0; channel < 3; ++channel) {
                const float sample = encoded.at(x, y)[encoded.channels < 3 ? 0 : channel];
                picture.set_value(x, y, channel, sample > 0 ? std::min(sample, 1.F) : 0);
            }
        }
    }
    return picture;
}

} // namespace flyover
