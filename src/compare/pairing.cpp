#include "compare/pairing.h"

#include <fmt/format.h>

#include <cmath>

namespace flyover {
namespace {

/// Puts the display window's corner at (0, 0), as a viewer does.
void move_frame_to_origin(StoredImage& image) {
    image.data_window.x -= std::exchange(image.display_window.x, 0);
    image.data_window.y -= std::exchange(image.display_window.y, 0);
}

Image with_three_channels(Image color) {
    return linear_rgb({.color = std::move(color), .linear = true});
}

/// Brings the test image's light to the reference's exposure.
void use_absolute_light(double reference_white, double test_white, Image& test, Comparison& comparison) {
    const auto gain = static_cast<float>(test_white / reference_white);
    if (!std::isnormal(gain) || gain < 0) {
        if (test_white != reference_white) {
            comparison.reasons.push_back(
                fmt::format("whiteLuminance is {:g} in the reference and {:g} in the test image",
                            reference_white, test_white));
        }
        return;
    }
    for (float& sample : test.samples) {
        sample *= gain;
    }
    // Less is another driver's rounding, and not worth a reader's attention.
    if (std::abs(gain - 1) > 0.001F) {
        comparison.notes.push_back(fmt::format("compared in absolute light: a value of 1 is {:.6g} cd/m² in "
                                               "the reference and {:.6g} in the test image",
                                               reference_white, test_white));
    }
}

void pair_colors(StoredImage& reference, StoredImage& test, PairedImages& pair, Comparison& comparison) {
    pair.hdr = reference.linear && test.linear;
    pair.linear = reference.linear || test.linear;
    if (reference.linear == test.linear && reference.chromaticities == test.chromaticities) {
        pair.chromaticities = reference.chromaticities;
        pair.color = {"colour", with_three_channels(std::move(reference.color)),
                      with_three_channels(std::move(test.color))};
    } else {
        pair.color = {"colour", linear_rgb(reference), linear_rgb(test)};
    }
    if (reference.linear != test.linear) {
        comparison.notes.emplace_back(
            "one file holds light and the other sRGB codes; compared as linear light");
    }
    if (reference.white_luminance && test.white_luminance) {
        use_absolute_light(*reference.white_luminance, *test.white_luminance, pair.color.test, comparison);
    }
}

void pair_alphas(StoredImage& reference, StoredImage& test, PairedImages& pair) {
    if (reference.alpha.empty() && test.alpha.empty()) {
        return;
    }
    const auto alpha_or_opaque = [](StoredImage& image) {
        return image.alpha.empty() ? Image(image.data_window.width, image.data_window.height, 1, 1)
                                   : std::move(image.alpha);
    };
    pair.channels.push_back({"A", alpha_or_opaque(reference), alpha_or_opaque(test)});
}

void pair_extra_channels(StoredImage& reference, StoredImage& test, const CompareSettings& settings,
                         PairedImages& pair, Comparison& comparison) {
    std::vector<std::string> lost;
    for (auto& [name, samples] : reference.extra_channels) {
        if (auto counterpart = test.extra_channels.extract(name)) {
            pair.channels.push_back({name, std::move(samples), std::move(counterpart.mapped())});
        } else {
            lost.push_back(name);
        }
    }
    std::vector<std::string> gained;
    gained.reserve(test.extra_channels.size());
    for (const auto& [name, samples] : test.extra_channels) {
        gained.push_back(name);
    }
    if (!lost.empty()) {
        (settings.require_channels ? comparison.reasons : comparison.notes)
            .push_back(fmt::format("channels only in the reference: {}", fmt::join(lost, ", ")));
    }
    if (!gained.empty()) {
        comparison.notes.push_back(
            fmt::format("channels only in the test image: {}", fmt::join(gained, ", ")));
    }
}

} // namespace

std::optional<PairedImages> pair_images(StoredImage reference, StoredImage test,
                                        const CompareSettings& settings, Comparison& comparison) {
    move_frame_to_origin(reference);
    move_frame_to_origin(test);
    const PixelWindow frame = reference.display_window;
    if (test.display_window != frame) {
        comparison.reasons.push_back(
            fmt::format("the sizes differ: the reference is {}x{} and the test image {}x{}", frame.width,
                        frame.height, test.display_window.width, test.display_window.height));
        return std::nullopt;
    }
    const PixelWindow window =
        enclosing_image_window(frame, common_window(reference.data_window, test.data_window));
    reference = reframed(std::move(reference), window);
    test = reframed(std::move(test), window);

    PairedImages pair{.frame = {-window.x, -window.y, frame.width, frame.height}};
    pair_colors(reference, test, pair, comparison);
    pair_alphas(reference, test, pair);
    pair_extra_channels(reference, test, settings, pair, comparison);
    // A depth that stands in for colour is judged as a depth, above.
    if (!reference.has_color && !test.has_color && !pair.channels.empty()) {
        pair.color.test = pair.color.reference;
    }
    return pair;
}

} // namespace flyover
