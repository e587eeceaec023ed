#include "image/appearance.h"

#include "core/bytes.h"
#include "image/decoders.h"

#include <fmt/format.h>
#include <lcms2.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <utility>

namespace flyover {

namespace {

using IccProfile = std::unique_ptr<void, decltype(&cmsCloseProfile)>;

/// Exif 2.3 numbers them so that 5 to 8 exchange rows and columns.
Image turned_upright(const Image& stored, int orientation) {
    const bool transposed = orientation >= 5;
    const bool from_right = orientation == 2 || orientation == 3 || orientation == 7 || orientation == 8;
    const bool from_bottom = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    Image upright(transposed ? stored.height : stored.width, transposed ? stored.width : stored.height,
                  stored.channels);
    for (int y = 0; y < stored.height; ++y) {
        for (int x = 0; x < stored.width; ++x) {
            const int column = from_right ? stored.width - 1 - x : x;
            const int row = from_bottom ? stored.height - 1 - y : y;
            std::copy_n(stored.at(x, y), stored.channels,
                        transposed ? upright.at(row, column) : upright.at(column, row));
        }
    }
    return upright;
}

IccProfile profile_of(const ColorTags& tags) {
    if (!tags.icc_profile.empty()) {
        return {cmsOpenProfileFromMem(tags.icc_profile.data(), tags.icc_profile.size()), cmsCloseProfile};
    }
    const Chromaticities space = tags.primaries.value_or(srgb_chromaticities);
    const auto xy = [&](int index) { return cmsCIExyY{space[index][0], space[index][1], 1}; };
    const cmsCIExyYTRIPLE primaries{xy(0), xy(1), xy(2)};
    const cmsCIExyY white = xy(3);
    constexpr std::array srgb_curve{2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045};
    const std::unique_ptr<cmsToneCurve, decltype(&cmsFreeToneCurve)> curve(
        tags.gamma ? cmsBuildGamma(nullptr, *tags.gamma)
                   : cmsBuildParametricToneCurve(nullptr, 4, srgb_curve.data()),
        cmsFreeToneCurve);
    std::array curves{curve.get(), curve.get(), curve.get()};
    return {curve ? cmsCreateRGBProfile(&white, &primaries, curves.data()) : nullptr, cmsCloseProfile};
}

} // namespace

void turn_upright(StoredImage& image) {
    const int orientation = std::exchange(image.orientation, 1);
    if (orientation == 1) {
        return;
    }
    image.color = turned_upright(image.color, orientation);
    image.alpha = turned_upright(image.alpha, orientation);
    for (auto& [name, channel] : image.extra_channels) {
        channel = turned_upright(channel, orientation);
    }
    image.data_window = image.display_window = {0, 0, image.color.width, image.color.height};
    image.pixel_aspect = orientation >= 5 ? 1 / image.pixel_aspect : image.pixel_aspect;
}

void convert_to_srgb(StoredImage& image) {
    const ColorTags tags = std::exchange(image.color_tags, {});
    const IccProfile source =
        tags == ColorTags{} || image.linear ? IccProfile(nullptr, cmsCloseProfile) : profile_of(tags);
    if (!source) {
        return;
    }
    const bool grey = image.color.channels == 1 && cmsGetColorSpace(source.get()) == cmsSigGrayData;
    const IccProfile srgb(cmsCreate_sRGBProfile(), cmsCloseProfile);
    const std::unique_ptr<void, decltype(&cmsDeleteTransform)> transform(
        cmsCreateTransform(source.get(), grey ? TYPE_GRAY_FLT : TYPE_RGB_FLT, srgb.get(), TYPE_RGB_FLT,
                           INTENT_RELATIVE_COLORIMETRIC, 0),
        cmsDeleteTransform);
    if (!transform) {
        return;
    }
    const Image codes = grey ? image.color : linear_rgb({.color = image.color, .linear = true});
    image.color = Image(codes.width, codes.height, 3);
    for (int y = 0; y < codes.height; ++y) {
        cmsDoTransform(transform.get(), codes.at(0, y), image.color.at(0, y), codes.width);
    }
    const auto largest = static_cast<float>((1 << image.bits) - 1);
    for (float& sample : image.color.samples) {
        sample = std::round(std::fmin(std::fmax(sample, 0.0F), 1.0F) * largest) / largest;
    }
}

std::string describe_color_tags(const ColorTags& tags) {
    if (!tags.icc_profile.empty()) {
        return fmt::format("an ICC profile of {} bytes", tags.icc_profile.size());
    }
    return (tags.gamma ? fmt::format("gamma {:.3g}", *tags.gamma) : "sRGB") +
           (tags.primaries ? " with other primaries" : "");
}

int exif_orientation(std::string_view exif) {
    constexpr unsigned orientation_tag = 0x112;
    constexpr std::size_t entry_bytes = 12;
    const auto number = [&](std::size_t at, std::size_t bytes) {
        return whole_number_at(exif, at, bytes, exif.starts_with("MM"));
    };
    const std::size_t directory = number(4, 4);
    for (std::size_t entry = 0; entry < number(directory, 2); ++entry) {
        const std::size_t at = directory + 2 + entry * entry_bytes;
        if (number(at, 2) == orientation_tag && number(at + 8, 2) >= 1 && number(at + 8, 2) <= 8) {
            return static_cast<int>(number(at + 8, 2));
        }
    }
    return 1;
}

} // namespace flyover
