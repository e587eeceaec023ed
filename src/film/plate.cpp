#include "film/plate.h"

#include "image/resize.h"

#include <algorithm>
#include <cmath>

namespace flyover {

ToneSettings Plate::tone_with(const ToneValues& changes) const {
    ToneSettings base = tone;
    // A key means nothing without metering, so asking for one asks for both.
    if (base.metering == Metering::none && changes.contains("key")) {
        base.metering = Metering::frame;
    }
    return resolve_tone(base, changes);
}

bool Plate::is_metered_for(const ToneValues& changes) const {
    constexpr std::array metering_settings{"metering", "key", "luminance_range", "meter_time", "adaptation"};
    return !white_cd_m2 ||
           std::ranges::any_of(metering_settings, [&](const char* name) { return changes.contains(name); });
}

PlateLook Plate::look(const ToneValues& changes) const {
    ToneSettings changed = tone_with(changes);
    if (changed.dehaze > 0 && !changed.veil) {
        changed.veil = veil_of(readings.at(veil_metering(changed)), white_cd_m2.value_or(1));
    }
    const double gain = is_metered_for(changes)
                            ? tone_gain(changed, readings.at(changed.metering)) * white_cd_m2.value_or(1)
                            : tone_gain(with_tone_values({}, changes), {});
    return {changed, {gain, precision}};
}

void Plate::divide_by_alpha() {
    for (std::size_t i = 0; !alpha.empty() && i < light.samples.size(); ++i) {
        const float cover = alpha.samples[i / 3];
        light.samples[i] /= cover > 0 ? std::min(cover, 1.F) : 1;
    }
}

Image resized_within(const Image& image, int box_width, int box_height) {
    const double scale = std::min(1.0 * box_width / image.width, 1.0 * box_height / image.height);
    const auto scaled = [&](int side) { return std::max(1, static_cast<int>(std::lround(side * scale))); };
    return resize(image, scaled(image.width), scaled(image.height));
}

} // namespace flyover
