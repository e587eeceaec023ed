#include "harness/report_views.h"

#include "compare/heat_map.h"
#include "compare/json.h"
#include "core/files.h"
#include "core/srgb.h"
#include "image/png_writer.h"
#include "image/resize.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <bit>
#include <cmath>

namespace flyover {
namespace {

/// Three channels over the display window: display codes, or light in the golden's units.
struct ViewedImage {
    Image rgb;
    bool linear = false;
    std::optional<double> white_luminance;
    PixelWindow frame;
    PixelWindow data;
};

std::optional<ViewedImage> read_for_viewing(const std::filesystem::path& file, const std::string& layer) {
    try {
        StoredImage stored = read_image(file, {.layer = layer});
        ViewedImage viewed{
            {}, stored.linear, stored.white_luminance, stored.display_window, stored.data_window};
        stored.linear = true; // Codes stay codes.
        viewed.rgb = linear_rgb(reframed(std::move(stored), viewed.frame));
        return viewed;
    } catch (const InputError&) {
        return std::nullopt; // It is absent, or the reasons already say what is wrong with it.
    }
}

/// Shows the median as middle grey, unless the light is already in a screen's range.
float viewing_gain(const ViewedImage& image) {
    const float median = image.linear ? median_light(image.rgb) : 0;
    return std::isnormal(median) && (median < 0.02F || median > 0.8F) ? 0.18F / median : 1;
}

Picture still_picture(const Image& rgb, bool linear, float gain, int largest_side_px) {
    Image shown = rgb;
    for (float& sample : shown.samples) {
        sample = std::isnan(sample) ? 0 : std::clamp(sample * (linear ? gain : 1), 0.0F, 1.0F);
    }
    const double scale = std::min(1.0, 1.0 * largest_side_px / std::max(rgb.width, rgb.height));
    shown = resize(shown, static_cast<int>(std::ceil(rgb.width * scale)),
                   static_cast<int>(std::ceil(rgb.height * scale)));
    if (linear) {
        for (float& sample : shown.samples) {
            sample = static_cast<float>(srgb_from_light(sample));
        }
    }
    return picture_from(shown);
}

/// A page opened from disk may not read the pixels of files beside it, but may those of data URLs.
std::string png_data_url(const Picture& picture) {
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const std::string png = encode_png(picture);
    std::string url = "data:image/png;base64,";
    for (std::size_t start = 0; start < png.size(); start += 3) {
        const std::size_t count = std::min<std::size_t>(3, png.size() - start);
        unsigned group = 0;
        for (std::size_t i = 0; i < 3; ++i) {
            group = group << 8U | (i < count ? static_cast<unsigned char>(png[start + i]) : 0U);
        }
        for (std::size_t i = 0; i < 4; ++i) {
            url += i <= count ? digits[group >> (18 - 6 * i) & 63U] : '=';
        }
    }
    return url;
}

/// Light travels as three pictures, which hold the three highest bytes of each float; codes travel as one.
nlohmann::ordered_json viewer_layer(const ViewedImage& image) {
    if (!image.linear) {
        return {{"planes", {png_data_url(picture_from(image.rgb))}}, {"linear", false}};
    }
    std::vector<std::string> planes;
    for (const unsigned shift : {24U, 16U, 8U}) {
        Picture plane(image.rgb.width, image.rgb.height);
        std::ranges::transform(image.rgb.samples, plane.bytes.begin(), [&](float sample) {
            return static_cast<std::uint8_t>(std::bit_cast<std::uint32_t>(sample) >> shift);
        });
        planes.push_back(png_data_url(plane));
    }
    return {{"planes", planes}, {"linear", true}};
}

class ViewWriter {
public:
    ViewWriter(std::filesystem::path report_folder, int number)
        : folder_(std::move(report_folder)), stem_(fmt::format("{}/{}", report_views_folder, number)) {
        make_folder(folder_ / report_views_folder);
    }

    ReportViews write(const ImageResult& image, const CompareSettings& settings) {
        const std::optional<ViewedImage> golden = read_for_viewing(image.golden, settings.layer);
        std::optional<ViewedImage> result = read_for_viewing(image.output, settings.layer);
        if (!golden && !result) {
            return {};
        }
        gain_ = viewing_gain(golden ? *golden : *result);
        if (image.comparison.pass()) {
            add_still("golden", golden.value(), 160);
            return views_;
        }
        viewer_ = {{"gain", gain_}, {"layers", nlohmann::ordered_json::object()}};
        if (golden) {
            add_layer("golden", *golden);
        }
        if (golden && result && golden->white_luminance && result->white_luminance) {
            for (float& sample : result->rgb.samples) {
                sample *= static_cast<float>(*result->white_luminance / *golden->white_luminance);
            }
        }
        if (result) {
            add_layer("result", *result);
        }
        if (golden && result && image.comparison.color) {
            add_heat_map(image, settings, *golden, *result);
        }
        views_.script = stem_ + ".js";
        write_file(folder_ / views_.script, "document.currentScript.receive(" + json_text(viewer_) + ");\n");
        return views_;
    }

private:
    void add_still(const std::string& role, const ViewedImage& image, int largest_side_px) {
        views_.stills.emplace_back(role, fmt::format("{}-{}.png", stem_, role));
        write_png(folder_ / views_.stills.back().second,
                  still_picture(image.rgb, image.linear, gain_, largest_side_px));
    }

    void add_layer(const std::string& role, const ViewedImage& image) {
        add_still(role, image, 640);
        viewer_["layers"][role] = viewer_layer(image);
    }

    /// Error maps are too large to keep for a whole run, so a failure is compared again.
    void add_heat_map(const ImageResult& image, const CompareSettings& settings, const ViewedImage& golden,
                      const ViewedImage& result) {
        const Comparison again =
            compare_files(image.golden, image.output, settings, read_mask(settings.mask));
        // Overscan that both hold precedes the frame in the map.
        const int left =
            std::max(0, std::min(golden.frame.x - golden.data.x, result.frame.x - result.data.x));
        const int top = std::max(0, std::min(golden.frame.y - golden.data.y, result.frame.y - result.data.y));
        const PixelWindow whole{0, 0, again.error_map.width, again.error_map.height};
        const Picture colors = heat_map(reframed({.color = again.error_map, .data_window = whole},
                                                 {left, top, golden.frame.width, golden.frame.height})
                                            .color);
        ViewedImage heat{Image(colors.width, colors.height, 3)};
        std::ranges::transform(colors.bytes, heat.rgb.samples.begin(),
                               [](std::uint8_t code) { return code / 255.0F; });
        add_layer("heat", heat);

        Region worst = again.color.value().region;
        for (const ChannelMetrics& channel : again.channels) {
            if (!channel.pass && channel.region.error > worst.error) {
                worst = channel.region;
            }
        }
        viewer_["worst"] = {{"x", worst.x}, {"y", worst.y}, {"side", region_side_px}};
    }

    std::filesystem::path folder_;
    std::string stem_;
    float gain_ = 1;
    nlohmann::ordered_json viewer_;
    ReportViews views_;
};

} // namespace

ReportViews write_report_views(const std::filesystem::path& report_folder, int number,
                               const ImageResult& image, const CompareSettings& settings) {
    return ViewWriter(report_folder, number).write(image, settings);
}

} // namespace flyover
