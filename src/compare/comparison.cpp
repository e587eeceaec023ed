#include "compare/comparison.h"

#include "compare/flicker.h"
#include "compare/pairing.h"
#include "compare/samples.h"
#include "core/error.h"
#include "core/parallel.h"

#include <algorithm>
#include <cmath>

namespace flyover {
namespace {

bool exceeds(double value, const std::optional<double>& limit) {
    return limit && value > *limit;
}

/// Takes a pair of images through every check, and writes the figures and the verdict into a Comparison.
class PairJudge {
public:
    PairJudge(PairedImages pair, const CompareSettings& settings, Comparison& result)
        : pair_(std::move(pair)), settings_(settings), result_(result),
          counted_pixels_(pair_.color.reference.pixel_count()) {}

    void judge(const Pixels<std::uint8_t>& mask, bool keep_lightness) {
        lay_mask(mask);
        prepare(pair_.color);
        for (PlanePair& channel : pair_.channels) {
            prepare(channel);
            judge_channel(channel);
        }
        judge_color(measure_color(keep_lightness));
        for (const std::size_t pixel : flagged_pixels_) {
            result_.error_map.samples[pixel] = 1;
        }
    }

private:
    template <typename... Args>
    void fail(fmt::format_string<Args...> format, Args&&... args) {
        result_.reasons.push_back(fmt::format(format, std::forward<Args>(args)...));
    }

    std::string place(int x, int y) const {
        return fmt::format("({}, {})", x - pair_.frame.x, y - pair_.frame.y);
    }

    Region in_frame(const Region& region) const {
        return {region.error, region.x - pair_.frame.x, region.y - pair_.frame.y};
    }

    void lay_mask(const Pixels<std::uint8_t>& mask) {
        if (mask.empty()) {
            return;
        }
        if (mask.width != pair_.frame.width || mask.height != pair_.frame.height) {
            throw InputError("{}: the mask is {}x{} and the images are {}x{}; make it their size",
                             settings_.mask.string(), mask.width, mask.height, pair_.frame.width,
                             pair_.frame.height);
        }
        for (int y = 0; y < mask.height; ++y) {
            for (int x = 0; x < mask.width; ++x) {
                if (*mask.at(x, y) == 0) {
                    const std::size_t row = y + pair_.frame.y;
                    ignored_pixels_.push_back(row * pair_.color.reference.width + x + pair_.frame.x);
                }
            }
        }
        counted_pixels_ -= ignored_pixels_.size();
    }

    /// Leaves both sides finite, and equal under the mask so that no filter spreads a difference out of it.
    void prepare(PlanePair& planes) {
        remove_non_finite(planes);
        const int channels = planes.test.channels;
        for (const std::size_t pixel : ignored_pixels_) {
            std::copy_n(&planes.reference.samples[pixel * channels], channels,
                        &planes.test.samples[pixel * channels]);
        }
        const Occurrences changed =
            settings_.exact ? find_differences(planes.reference, planes.test) : Occurrences{};
        if (changed.count > 0) {
            fail("not exactly equal: {} differs in {} of {} pixels, first at {}", planes.name, changed.count,
                 counted_pixels_, place(changed.x, changed.y));
        }
    }

    void remove_non_finite(PlanePair& planes) {
        const auto find_in_both = [&] {
            return std::array{find_non_finite(planes.reference), find_non_finite(planes.test)};
        };
        std::array<Occurrences, 2> found = find_in_both();
        if (found[0].count + found[1].count == 0) {
            return;
        }
        result_.non_finite += found[0].count + found[1].count;
        if (settings_.allow_non_finite) {
            clear_matching_non_finite(planes);
            found = find_in_both();
        }
        for (const int side : {0, 1}) {
            if (found[side].count > 0) {
                fail("the {} has NaN or infinity in {} of its {} samples, first at {}",
                     side == 0 ? "reference" : "test image", found[side].count, planes.name,
                     place(found[side].x, found[side].y));
                flag_and_clear_non_finite(side == 0 ? planes.reference : planes.test);
            }
        }
    }

    static void clear_matching_non_finite(PlanePair& planes) {
        for (std::size_t i = 0; i < planes.test.samples.size(); ++i) {
            float& a = planes.reference.samples[i];
            float& b = planes.test.samples[i];
            if ((std::isnan(a) && std::isnan(b)) || (std::isinf(a) && a == b)) {
                a = b = 0;
            }
        }
    }

    void flag_and_clear_non_finite(Image& image) {
        for (std::size_t i = 0; i < image.samples.size(); ++i) {
            if (!std::isfinite(image.samples[i])) {
                image.samples[i] = 0;
                flagged_pixels_.push_back(i / image.channels);
            }
        }
    }

    void judge_channel(const PlanePair& planes) {
        const Image differing =
            differing_pixels(planes.reference, planes.test, channel_tolerance(planes.name));
        const auto count = std::ranges::count(differing.samples, 1.0F);
        ColorMetrics sizes;
        measure_differences(planes.reference, planes.test, counted_pixels_, sizes);
        ChannelMetrics metrics{planes.name, static_cast<double>(count) / static_cast<double>(counted_pixels_),
                               in_frame(worst_region(differing)), sizes.max_abs};
        const bool is_alpha = planes.name == "A";
        const std::optional<double> limit = is_alpha ? settings_.max_alpha : settings_.max_channel;
        const std::size_t earlier_reasons = result_.reasons.size();
        if (exceeds(metrics.differing_share, limit)) {
            fail("{} differs in {:.3g}% of the pixels, above the limit of {:g}%, most densely at ({}, {})",
                 is_alpha ? "alpha" : "channel " + planes.name, 100 * metrics.differing_share, 100 * *limit,
                 metrics.region.x, metrics.region.y);
        } else if (!is_alpha && exceeds(metrics.region.error, settings_.max_channel_region)) {
            fail("channel {} differs in {:.3g}% of the 8x8 window at ({}, {}), above the limit of {:g}%",
                 planes.name, 100 * metrics.region.error, metrics.region.x, metrics.region.y,
                 100 * *settings_.max_channel_region);
        }
        metrics.pass = result_.reasons.size() == earlier_reasons;
        for (std::size_t pixel = 0; !metrics.pass && pixel < differing.samples.size(); ++pixel) {
            if (differing.samples[pixel] > 0) {
                flagged_pixels_.push_back(pixel);
            }
        }
        result_.channels.push_back(std::move(metrics));
    }

    ColorMetrics measure_color(bool keep_lightness) {
        ColorMetrics metrics{.hdr = pair_.hdr};
        measure_differences(pair_.color.reference, pair_.color.test, counted_pixels_, metrics);
        if (metrics.max_abs == 0 && !keep_lightness) {
            result_.error_map = Image(pair_.color.test.width, pair_.color.test.height, 1);
            return metrics;
        }
        std::array<Image, 2> light{std::move(pair_.color.reference), std::move(pair_.color.test)};
        parallel_for(2, [&](int side) {
            light[side] = linear_rgb({.color = std::move(light[side]),
                                      .linear = pair_.linear,
                                      .chromaticities = pair_.chromaticities});
        });
        result_.error_map = flip_errors(light[0], light[1], settings_.pixels_per_degree.value(),
                                        pair_.hdr ? std::optional(settings_.flip_curve) : std::nullopt);
        for (const std::size_t pixel : ignored_pixels_) {
            result_.error_map.samples[pixel] = 0;
        }
        metrics.flip = pool_errors(result_.error_map, counted_pixels_);
        metrics.region = in_frame(worst_region(result_.error_map));
        if (keep_lightness) {
            result_.lightness = displayed_lightness(light, pair_.hdr);
        }
        return metrics;
    }

    void judge_color(const ColorMetrics& metrics) {
        if (exceeds(metrics.flip.mean, settings_.max_mean)) {
            fail("the picture differs as a whole: mean FLIP is {:.4g}, above the limit of {:g}, and worst at "
                 "({}, {})",
                 metrics.flip.mean, *settings_.max_mean, metrics.region.x, metrics.region.y);
        }
        if (exceeds(metrics.region.error, settings_.max_region)) {
            fail("a region differs: FLIP is {:.4g} in the 8x8 window at ({}, {}), above the limit of {:g}",
                 metrics.region.error, metrics.region.x, metrics.region.y, *settings_.max_region);
        }
        if (exceeds(metrics.rmse, settings_.max_rmse)) {
            fail("RMSE is {:.4g}, above the limit of {:g}", metrics.rmse, *settings_.max_rmse);
        }
        // Codes are rounded to floats, so that a difference of one may be a hair over 1/255.
        if (exceeds(metrics.max_abs - (pair_.linear ? 0 : 1e-7), settings_.max_abs)) {
            fail("the largest difference is {:.4g}, above the limit of {:g}", metrics.max_abs,
                 *settings_.max_abs);
        }
        if (metrics.psnr_db && settings_.min_psnr_db && *metrics.psnr_db < *settings_.min_psnr_db) {
            fail("PSNR is {:.2f} dB, below the limit of {:g}", *metrics.psnr_db, *settings_.min_psnr_db);
        }
        result_.color = metrics;
    }

    PairedImages pair_;
    const CompareSettings& settings_;
    Comparison& result_;
    std::size_t counted_pixels_;
    std::vector<std::size_t> ignored_pixels_;
    /// Those that failed a check other than FLIP.
    std::vector<std::size_t> flagged_pixels_;
};

} // namespace

Pixels<std::uint8_t> read_mask(const std::filesystem::path& file) {
    if (file.empty()) {
        return {};
    }
    const StoredImage stored = read_image(file);
    const StoredImage image = reframed(stored, stored.display_window);
    Pixels<std::uint8_t> mask(image.color.width, image.color.height, 1);
    for (std::size_t i = 0; i < mask.samples.size(); ++i) {
        const float* color = &image.color.samples[i * image.color.channels];
        const float alpha = image.alpha.empty() ? 1 : image.alpha.samples[i];
        mask.samples[i] = *std::max_element(color, color + image.color.channels) * alpha >= 0.5F ? 1 : 0;
    }
    if (std::ranges::count(mask.samples, 1) == 0) {
        throw InputError("{}: the mask hides every pixel; paint white where the images should be compared",
                         file.string());
    }
    return mask;
}

Comparison compare_images(StoredImage reference, StoredImage test, const CompareSettings& settings,
                          const Pixels<std::uint8_t>& mask, bool keep_lightness) {
    Comparison comparison;
    if (auto pair = pair_images(std::move(reference), std::move(test), settings, comparison)) {
        PairJudge(std::move(*pair), settings, comparison).judge(mask, keep_lightness);
    }
    return comparison;
}

Comparison compare_files(const std::filesystem::path& reference, const std::filesystem::path& test,
                         const CompareSettings& settings, const Pixels<std::uint8_t>& mask,
                         bool keep_lightness) {
    std::array<StoredImage, 2> images;
    parallel_for(2, [&](int side) {
        images[side] =
            read_image(side == 0 ? reference : test, {.layer = settings.layer, .extra_channels = true});
    });
    return compare_images(std::move(images[0]), std::move(images[1]), settings, mask, keep_lightness);
}

std::string describe_metrics(const Comparison& comparison) {
    if (!comparison.color) {
        return "not compared";
    }
    const ColorMetrics& metrics = *comparison.color;
    if (!metrics.psnr_db) {
        return "equal in colour";
    }
    return fmt::format("{}-FLIP mean {:.5f}, max {:.4f}, worst region {:.4f} at ({}, {}); RMSE {:.4g}, "
                       "PSNR {:.2f} dB, largest difference {:.4g}",
                       metrics.hdr ? "HDR" : "LDR", metrics.flip.mean, metrics.flip.max, metrics.region.error,
                       metrics.region.x, metrics.region.y, metrics.rmse, *metrics.psnr_db, metrics.max_abs);
}

} // namespace flyover
