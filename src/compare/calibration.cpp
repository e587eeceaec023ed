#include "compare/calibration.h"

#include "compare/samples.h"
#include "core/error.h"
#include "core/files.h"
#include "core/interrupt.h"
#include "core/parallel.h"
#include "core/text.h"
#include "image/color_interop.h"
#include "image/exr_writer.h"
#include "image/png_writer.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

namespace flyover {

// NOLINTNEXTLINE(bugprone-exception-escape)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(NoiseLimits, rounding, tails, thresholds, most_spikes, detectable_overall,
                                   detectable_patch)

namespace {

using NamedPlanes = std::map<std::string, Image>;

constexpr const char* noise_attribute = "flyoverNoise";
constexpr std::array<std::string_view, summary_size> summary_names{"lowest",  "low",  "high",
                                                                   "highest", "mean", "deviation"};
/// 8 GB of floats.
constexpr double most_calibration_samples = 1U << 31U;

std::string encoding_of(const StoredImage& image) {
    const ColorTags& tags = image.color_tags;
    // A profile's header holds the day on which it was made.
    std::string said = tags.icc_profile.substr(std::min<std::size_t>(128, tags.icc_profile.size()));
    if (const std::string id = color_interop_id(image); !id.starts_with("lin_")) {
        said += id;
    }
    for (const auto& [what, bytes] : image.uninterpreted) {
        said += bytes;
    }
    for (const std::array<float, 2>& xy : tags.primaries.value_or(srgb_chromaticities)) {
        said += fmt::format(" {:.3f} {:.3f}", xy[0], xy[1]);
    }
    return fmt::format("{} {} {:.3f} {:.3f} {}", image.linear ? "light" : "codes", image.orientation,
                       image.pixel_aspect, tags.gamma.value_or(0), checksum_text(said));
}

std::string checksum_of_color(const StoredImage& image) {
    const std::vector<float>& samples = image.color.samples;
    return checksum_text({reinterpret_cast<const char*>(samples.data()), samples.size() * sizeof(float)});
}

/// Every channel over the display window, with light in Rec. 709 and in units of `white`, and codes
/// multiplied by their alpha.
NamedPlanes planes_of(const StoredImage& stored, std::optional<double> white) {
    StoredImage image = reframed(stored, stored.display_window);
    NamedPlanes planes = std::move(image.extra_channels);
    const Image rgb =
        linear_rgb({.color = std::move(image.color), .linear = true, .chromaticities = image.chromaticities});
    const auto gain =
        static_cast<float>(white && image.white_luminance ? *image.white_luminance / *white : 1);
    for (int channel = 0; channel < 3 && image.has_color; ++channel) {
        Image& plane = planes[std::string(1, "RGB"[channel])] = Image(rgb.width, rgb.height, 1);
        for (std::size_t i = 0; i < plane.samples.size(); ++i) {
            plane.samples[i] = rgb.samples[3 * i + channel] *
                               (image.linear || image.alpha.empty() ? gain : image.alpha.samples[i]);
        }
    }
    if (!image.alpha.empty()) {
        planes["A"] = std::move(image.alpha);
    }
    return planes;
}

/// NaN and infinity are judged elsewhere. Thirteen bits of a fraction are finer than any noise, and pack
/// well.
void prepare_for_statistics(Image& plane) {
    for (float& sample : plane.samples) {
        const auto rounded = std::bit_cast<float>((std::bit_cast<std::uint32_t>(sample) + 0x200U) & ~0x3ffU);
        sample = std::isfinite(sample) ? std::clamp(rounded, -1e30F, 1e30F) : 0;
    }
}

Image mean_of_runs(const std::vector<Image>& runs) {
    Image mean = runs[0];
    for (std::size_t i = 0; i < mean.samples.size(); ++i) {
        double sum = 0;
        for (const Image& run : runs) {
            sum += run.samples[i];
        }
        mean.samples[i] = static_cast<float>(sum / static_cast<double>(runs.size()));
    }
    return mean;
}

std::string encode_mean_light(const NamedPlanes& means, const StoredImage& first, const std::string& layer) {
    std::vector<ExrChannelGroup> groups;
    for (const auto& [name, plane] : means) {
        const bool in_layer = layer.empty() || name.starts_with(layer + ".");
        groups.push_back({&plane, {in_layer ? name : fmt::format("{}.{}", layer, name)}});
    }
    return encode_exr(groups,
                      first.white_luminance
                          ? ExrAttributes{{"whiteLuminance", static_cast<float>(*first.white_luminance)}}
                          : ExrAttributes{});
}

std::string encode_mean_codes(const NamedPlanes& means) {
    const Image alpha = means.contains("A") ? means.at("A") : Image();
    Image rgb(means.at("R").width, means.at("R").height, 3);
    for (int channel = 0; channel < 3; ++channel) {
        const Image& plane = means.at(std::string(1, "RGB"[channel]));
        for (std::size_t i = 0; i < plane.samples.size(); ++i) {
            rgb.samples[3 * i + channel] =
                plane.samples[i] / (alpha.empty() ? 1 : std::max(alpha.samples[i], 1e-9F));
        }
    }
    return encode_png(picture_from(rgb, 16), {.alpha = alpha});
}

std::string encode_noise(const Calibration& calibration, const std::string& golden_checksum) {
    nlohmann::json record{{"version", 1},
                          {"runs", calibration.runs()},
                          {"encoding", calibration.encoding},
                          {"golden", golden_checksum}};
    std::vector<ExrChannelGroup> groups;
    for (const auto& [name, noise] : calibration.channels) {
        ExrChannelGroup group{&noise.summary};
        for (const std::string_view part : summary_names) {
            group.names.push_back(fmt::format("{}.{}", groups.size(), part));
        }
        groups.push_back(std::move(group));
        record["channels"].push_back({{"name", valid_utf8(name)}, {"limits", noise.limits}});
    }
    return encode_exr(groups, {{noise_attribute, record.dump()}});
}

/// Throws a JSON exception or std::out_of_range if the file is damaged.
Calibration decode_noise(const nlohmann::json& record, const StoredImage& stored, const PixelWindow& frame) {
    Calibration calibration{.encoding = record.at("encoding")};
    for (const nlohmann::json& channel : record.at("channels")) {
        ChannelNoise noise{record.at("runs"), Image(frame.width, frame.height, summary_size),
                           channel.at("limits")};
        if (noise.runs < least_calibration_runs ||
            noise.limits.thresholds.size() != noise_check_count(frame.width, frame.height)) {
            throw std::out_of_range("limits");
        }
        for (int part = 0; part < summary_size; ++part) {
            const Image& plane = stored.extra_channels.at(
                fmt::format("{}.{}", calibration.channels.size(), summary_names[part]));
            for (std::size_t i = 0; i < noise.summary.pixel_count(); ++i) {
                noise.summary.samples[i * summary_size + part] = plane.samples.at(i);
            }
        }
        calibration.channels[channel.at("name")] = std::move(noise);
    }
    return calibration.channels.empty() ? throw std::out_of_range("channels") : calibration;
}

NoiseMetrics sensitivity_of(const Calibration& calibration) {
    NoiseMetrics metrics{.runs = calibration.runs()};
    for (const auto& [name, noise] : calibration.channels) {
        metrics.channels[name] = {0, noise.limits.detectable_overall, noise.limits.detectable_patch};
    }
    return metrics;
}

std::string describe_finding(const std::string& channel, const NoiseFinding& finding, const Image& plane) {
    const std::string name = channel == "A" ? "alpha" : "channel " + channel;
    if (finding.side_px == 0) {
        return fmt::format("{} has more extreme pixels than its noise explains, first at ({}, {})", name,
                           finding.x, finding.y);
    }
    const std::string place =
        finding.side_px >= std::max(plane.width, plane.height)
            ? "over the whole picture"
            : fmt::format("in the {0}x{0} window at ({1}, {2})", finding.side_px, finding.x, finding.y);
    return fmt::format("{} is {} than its noise explains {}, by {:.3g} times the limit", name,
                       finding.brighter ? "higher" : "lower", place, finding.excess);
}

} // namespace

std::filesystem::path noise_file_of(const std::filesystem::path& golden) {
    return golden.string() + ".noise";
}

CalibratedGolden calibrate(const std::vector<std::filesystem::path>& runs, const std::string& layer) {
    const ImageReadOptions options{.layer = layer, .extra_channels = true};
    const StoredImage first = read_image(runs.front(), options);
    Calibration calibration{.encoding = encoding_of(first)};
    std::map<std::string, std::vector<Image>> values;
    for (std::size_t run = 0; run < runs.size(); ++run) {
        const StoredImage image = read_image(runs[run], options);
        NamedPlanes planes = planes_of(image, first.white_luminance);
        if (static_cast<double>(planes.size() * runs.size()) *
                static_cast<double>(first.color.pixel_count()) >
            most_calibration_samples) {
            throw InputError("its runs have more than {} samples in all; use fewer runs or a smaller image",
                             most_calibration_samples);
        }
        for (auto& [name, plane] : planes) {
            values[name].push_back(std::move(plane));
        }
        if (image.display_window != first.display_window || encoding_of(image) != calibration.encoding ||
            std::ranges::any_of(values, [&](const auto& entry) { return entry.second.size() != run + 1; })) {
            throw InputError(
                "run {} differs from the first in size, channels or encoding; let only the seed vary",
                run + 1);
        }
    }
    NamedPlanes means;
    const float code = first.linear ? 0 : 1 / static_cast<float>((1 << first.bits) - 1);
    for (auto& [name, planes] : values) {
        throw_if_interrupted();
        means[name] = mean_of_runs(planes);
        std::ranges::for_each(planes, prepare_for_statistics);
        ChannelNoise& noise = calibration.channels[name] =
            measure_noise(planes, code, noise_false_alarm_rate / static_cast<double>(values.size()));
        prepare_for_statistics(noise.summary);
    }
    CalibratedGolden golden{read_file(runs.front()), {}, sensitivity_of(calibration)};
    if (golden.mean.starts_with("\x89PNG")) {
        golden.mean = encode_mean_codes(means);
    } else if (golden.mean.starts_with("\x76\x2f\x31\x01")) {
        golden.mean = encode_mean_light(means, first, layer);
    }
    golden.noise =
        encode_noise(calibration, checksum_of_color(decode_image(golden.mean, "the mean", options)));
    return golden;
}

Calibration read_calibration(const std::filesystem::path& golden, const StoredImage& image) {
    const std::filesystem::path file = noise_file_of(golden);
    const StoredImage stored = read_image(file, {.extra_channels = true});
    try {
        const nlohmann::json record = nlohmann::json::parse(stored.text_attributes.at(noise_attribute));
        if (record.at("version") != 1) {
            throw InputError("{}: was written by a newer flyover; use that one", file.string());
        }
        if (record.at("golden") != checksum_of_color(image)) {
            throw InputError("{}: was measured for another image or layer; use --calibrate, or delete it",
                             file.string());
        }
        Calibration calibration = decode_noise(record, stored, image.display_window);
        calibration.white_luminance = image.white_luminance;
        return calibration;
    } catch (const nlohmann::json::exception&) { // The message below serves.
    } catch (const std::out_of_range&) {
    }
    throw InputError("{}: is damaged; restore it, or use --calibrate", file.string());
}

Comparison compare_with_noise(StoredImage golden, const Calibration& calibration, StoredImage test,
                              CompareSettings settings, const Pixels<std::uint8_t>& mask,
                              bool keep_lightness) {
    NamedPlanes planes = planes_of(test, calibration.white_luminance);
    const bool same_encoding = encoding_of(test) == calibration.encoding;
    // The mean has lost the runs' metadata, for which the encoding stands.
    golden.orientation = test.orientation;
    golden.pixel_aspect = test.pixel_aspect;
    golden.color_tags = test.color_tags;
    golden.uninterpreted = test.uninterpreted;
    test.text_attributes = golden.text_attributes;
    settings.max_mean = settings.max_region = settings.max_outliers = std::nullopt;
    settings.max_channel = settings.max_channel_region = std::nullopt;
    if (calibration.channels.contains("A")) {
        settings.max_alpha = std::nullopt;
        planes.try_emplace("A", test.display_window.width, test.display_window.height, 1, 1.0F);
    }
    Comparison comparison =
        compare_images(std::move(golden), std::move(test), settings, mask, keep_lightness);
    NoiseMetrics& metrics = comparison.noise.emplace(sensitivity_of(calibration));
    if (!same_encoding) {
        comparison.reasons.emplace_back(
            "its orientation, colour space or shape of pixel is not that of the calibration's runs");
    }
    std::vector<std::size_t> ignored;
    for (std::size_t pixel = 0; pixel < mask.samples.size(); ++pixel) {
        if (mask.samples[pixel] == 0) {
            ignored.push_back(pixel);
        }
    }
    std::erase_if(planes, [&](const auto& entry) {
        return !comparison.color || !calibration.channels.contains(entry.first);
    });
    std::vector<NoiseFinding> findings(planes.size());
    parallel_for(static_cast<int>(planes.size()), [&](int index) {
        auto& [name, plane] = *std::next(planes.begin(), index);
        prepare_for_statistics(plane);
        findings[index] = test_against_noise(calibration.channels.at(name), plane, ignored);
    });
    auto finding = findings.begin();
    for (const auto& [name, plane] : planes) {
        if (finding->excess > metrics.excess) {
            metrics.excess = finding->excess;
            metrics.x = finding->x;
            metrics.y = finding->y;
            metrics.side_px = std::max(finding->side_px, 1);
        }
        metrics.channels[name].excess = finding->excess;
        if (finding->excess > 1) {
            comparison.reasons.push_back(describe_finding(name, *finding, plane));
        }
        ++finding;
    }
    for (ChannelMetrics& channel : comparison.channels) {
        channel.pass = channel.pass && (!metrics.channels.contains(channel.name) ||
                                        metrics.channels[channel.name].excess <= 1);
    }
    return comparison;
}

std::string describe_sensitivity(const NoiseMetrics& metrics) {
    const NoiseMetrics::Channel color = metrics.of_color();
    const auto change = [](double share) {
        return share > 0 ? fmt::format("about {:g}%",
                                       parse_number<double>(fmt::format("{:.2g}", 100 * share)).value_or(0))
                         : "none";
    };
    return fmt::format("calibrated on {} runs; the smallest change that it detects is {} over the whole "
                       "picture, and {} in 2x2 pixels, with 1 false alarm in {:g} runs",
                       metrics.runs, change(color.detectable_overall), change(color.detectable_patch),
                       1 / noise_false_alarm_rate);
}

} // namespace flyover
