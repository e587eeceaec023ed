#include "harness/report_views.h"

#include "compare/heat_map.h"
#include "compare/samples.h"
#include "core/base64.h"
#include "core/files.h"
#include "core/srgb.h"
#include "core/text.h"
#include "image/appearance.h"
#include "image/deflate.h"
#include "image/png_writer.h"
#include "image/resize.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <bit>
#include <cmath>

namespace flyover {

namespace {

constexpr int still_side_px = 640;
constexpr int thumbnail_side_px = 160;

std::optional<StoredImage> read_for_viewing(const std::filesystem::path& file,
                                            const ImageReadOptions& options) {
    try {
        return read_image(file, options);
    } catch (const InputError&) {
        return std::nullopt; // It is absent, or the reasons already say what is wrong with it.
    }
}

/// Codes stay codes.
Image rgb_for_viewing(const StoredImage& image) {
    return linear_rgb({.color = image.color, .linear = true, .chromaticities = image.chromaticities});
}

/// Shows the median as middle grey, unless the light is already in a screen's range.
float viewing_gain(const StoredImage& image) {
    const float median = image.linear ? median_light(rgb_for_viewing(image)) : 0;
    return std::isnormal(median) && (median < 0.02F || median > 0.8F) ? 0.18F / median : 1;
}

Picture still_picture(const StoredImage& image, float gain, int largest_side_px) {
    Image shown = rgb_for_viewing(image);
    for (float& sample : shown.samples) {
        sample = std::isnan(sample) ? 0 : std::clamp(sample * (image.linear ? gain : 1), 0.0F, 1.0F);
    }
    const double scale = std::min(1.0, 1.0 * largest_side_px / std::max(shown.width, shown.height));
    shown = resize(shown, static_cast<int>(std::ceil(shown.width * scale)),
                   static_cast<int>(std::ceil(shown.height * scale)));
    if (image.linear) {
        for (float& sample : shown.samples) {
            sample = static_cast<float>(srgb_from_light(sample));
        }
    }
    return picture_from(shown);
}

/// One channel as codes of 1 or 2 bytes or floats of 4: each byte in a plane of its own, the lowest first,
/// less the byte before it, and deflated. page/pixels.js undoes that.
nlohmann::ordered_json packed_channel(const std::string& name, const Image& image, int channel,
                                      std::size_t bytes) {
    const std::size_t count = image.pixel_count();
    std::vector<std::uint8_t> planes(count * bytes);
    std::uint32_t previous = 0;
    for (std::size_t pixel = 0; pixel < count; ++pixel) {
        const float sample = image.samples[pixel * image.channels + channel];
        const std::uint32_t word = bytes == 4 ? std::bit_cast<std::uint32_t>(sample)
                                              : std::lrint(sample * (bytes == 1 ? 255.0 : 65535.0));
        for (std::size_t byte = 0; byte < bytes; ++byte) {
            planes[byte * count + pixel] = (word >> (8 * byte)) - (previous >> (8 * byte));
        }
        previous = word;
    }
    std::vector<std::uint8_t> stream(deflated_bound_bytes(planes.size()));
    const std::string_view deflated(reinterpret_cast<const char*>(stream.data()),
                                    deflate_zlib(planes, stream));
    return {{"name", name}, {"bytes", bytes}, {"data", to_base64(deflated)}};
}

/// `gain` brings its light to the golden's units, for showing only.
nlohmann::ordered_json viewer_layer(const StoredImage& image, float gain) {
    const std::size_t bytes = image.linear ? 4 : image.bits / 8;
    StoredImage primaries{.color = Image(3, 1, 3), .chromaticities = image.chromaticities};
    primaries.color.samples = {gain, 0, 0, 0, gain, 0, 0, 0, gain};
    nlohmann::ordered_json layer{{"width", image.color.width},
                                 {"height", image.color.height},
                                 {"linear", image.linear},
                                 {"white", image.white_luminance.value_or(0)},
                                 {"toScreen", rgb_for_viewing(primaries).samples},
                                 {"channels", nlohmann::ordered_json::array()}};
    for (int channel = 0; channel < image.color.channels && image.has_color; ++channel) {
        layer["channels"].push_back(packed_channel(
            image.color.channels == 1 ? "Y" : std::string(1, "RGB"[channel]), image.color, channel, bytes));
    }
    if (!image.alpha.empty()) {
        layer["channels"].push_back(packed_channel("A", image.alpha, 0, bytes));
    }
    for (const auto& [name, channel] : image.extra_channels) {
        layer["channels"].push_back(packed_channel(name, channel, 0, bytes));
    }
    return layer;
}

/// Error maps are too large to keep for a whole run, so a failure is compared again.
std::optional<Comparison> compared_again(const std::filesystem::path& golden, const ImageResult& image,
                                         const CompareSettings& settings) {
    try {
        Comparison again = compare_files(golden, image.output, settings, read_mask(settings.mask));
        return again.color ? std::optional(std::move(again)) : std::nullopt;
    } catch (const InputError&) {
        return std::nullopt;
    }
}

nlohmann::ordered_json worst_window(const Comparison& comparison) {
    if (const auto& noise = comparison.noise; noise && noise->excess > 1) {
        return {{"x", noise->x}, {"y", noise->y}, {"side", noise->side_px}};
    }
    Region worst = comparison.color.value().region;
    for (const ChannelMetrics& channel : comparison.channels) {
        if (!channel.pass && channel.region.error > worst.error) {
            worst = channel.region;
        }
    }
    return {{"x", worst.x}, {"y", worst.y}, {"side", region_side_px}};
}

/// The heat map over the display window. Overscan that both images hold precedes it in the error map.
StoredImage heat_layer(const Image& errors, const StoredImage& golden, const StoredImage& result) {
    const auto overscan = [&](int PixelWindow::*edge) {
        return std::max(0, std::min(golden.display_window.*edge - golden.data_window.*edge,
                                    result.display_window.*edge - result.data_window.*edge));
    };
    const PixelWindow frame{overscan(&PixelWindow::x), overscan(&PixelWindow::y), golden.display_window.width,
                            golden.display_window.height};
    const Picture colors = heat_map(
        reframed({.color = errors, .data_window = {0, 0, errors.width, errors.height}}, frame).color);
    StoredImage heat{.color = Image(colors.width, colors.height, 3)};
    std::ranges::transform(colors.bytes, heat.color.samples.begin(),
                           [](std::uint8_t code) { return code / 255.0F; });
    return heat;
}

} // namespace

std::string view_stem(const std::string& case_name, const std::string& image_name) {
    return fmt::format("{}/{}", report_views_folder, checksum_text(valid_utf8(case_name + "/" + image_name)));
}

std::vector<std::string> view_files(const std::string& stem) {
    return {stem + ".js", stem + "-golden.png", stem + "-result.png", stem + "-heat.png"};
}

void write_report_views(const std::filesystem::path& report_folder, const std::string& stem,
                        const ImageResult& image, const CompareSettings& settings) {
    const ImageReadOptions options{.layer = settings.layer, .extra_channels = image.changed()};
    const std::filesystem::path& golden_file = image.updated ? image.replaced : image.golden;
    std::optional<StoredImage> golden = read_for_viewing(golden_file, options);
    std::optional<StoredImage> result =
        image.changed() ? read_for_viewing(image.output, options) : std::nullopt;
    if (!golden && !result) {
        return;
    }
    const float gain = viewing_gain(golden ? *golden : *result);
    nlohmann::ordered_json viewer{{"gain", gain}};
    const auto add_layer = [&](const std::string& role, const StoredImage& whole, float own_gain) {
        const StoredImage shown = reframed(whole, whole.display_window);
        write_png(report_folder / fmt::format("{}-{}.png", stem, role),
                  still_picture(shown, gain * own_gain, image.changed() ? still_side_px : thumbnail_side_px));
        if (image.changed()) {
            viewer["layers"][role] = viewer_layer(shown, own_gain);
        }
    };
    if (golden && result && golden->orientation != result->orientation) {
        turn_upright(*golden);
        turn_upright(*result);
    }
    if (golden) {
        add_layer("golden", *golden, 1);
    }
    if (result) {
        const bool absolute = golden && golden->white_luminance && result->white_luminance;
        add_layer("result", *result,
                  absolute ? static_cast<float>(*result->white_luminance / *golden->white_luminance) : 1);
    }
    if (const auto again = golden && result ? compared_again(golden_file, image, settings) : std::nullopt) {
        add_layer("heat", heat_layer(again->error_map, *golden, *result), 1);
        viewer["worst"] = worst_window(*again);
    }
    if (image.changed()) {
        write_file(report_folder / (stem + ".js"),
                   "document.currentScript.receive(" + json_text(viewer, -1) + ");\n");
    }
}

} // namespace flyover
