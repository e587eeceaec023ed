#include "tone/metering.h"

#include "core/parallel.h"
#include "core/profile.h"
#include "core/vector_math.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace flyover {
namespace {

constexpr float black_cd_m2 = 1e-5F;

FLYOVER_VECTORISED void log2_luminances(const float* rgb, std::ptrdiff_t count, float unit_cd_m2,
                                        float* logs) {
#pragma omp simd
    for (std::ptrdiff_t x = 0; x < count; ++x) {
        const float luminance = vector_math::luminance({rgb[3 * x], rgb[3 * x + 1], rgb[3 * x + 2]});
        logs[x] = vector_math::log2(vector_math::at_least(luminance * unit_cd_m2, 0) + black_cd_m2);
    }
}

/// The share of each of a film's readings, numbered 0 to `last`, in a cubic B-spline at `place`. Beyond each
/// end the readings are mirrored through it, so the spline starts and finishes exactly on them.
std::map<int, double> spline_weights(double place, int last) {
    const int cell = std::min(static_cast<int>(place), last - 1);
    const double t = place - cell;
    const double s = 1 - t;
    std::map<int, double> weights;
    int index = cell - 1;
    for (const double sixths : {s * s * s, 4 + t * t * (3 * t - 6), 4 + s * s * (3 * s - 6), t * t * t}) {
        const int end = std::clamp(index, 0, last);
        weights[end] += 2 * sixths / 6;
        weights[2 * end - index] -= sixths / 6;
        ++index;
    }
    std::erase_if(weights, [](const auto& entry) { return std::abs(entry.second) < 1e-12; });
    return weights;
}

/// The mean of the lowest `share` of some values, which changes smoothly when they do.
double low_mean(std::vector<float> values, double share) {
    std::ranges::sort(values);
    values.resize(static_cast<std::size_t>(std::ceil(share * static_cast<double>(values.size()))));
    return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

double veil_luminance(const std::array<double, 3>& rgb) {
    return 0.2126 * rgb[0] + 0.7152 * rgb[1] + 0.0722 * rgb[2];
}

/// In thick haze or fog there is little but veil, and the rest must not be stretched without end.
constexpr double most_veil_share = 0.7;

} // namespace

double log_average_cd_m2(const Image& light, double unit_cd_m2) {
    const StageTimer timer("metering");
    std::vector<float> logs(light.width);
    std::vector<double> column_sums(light.width);
    for (int y = 0; y < light.height; ++y) {
        log2_luminances(light.at(0, y), light.width, static_cast<float>(unit_cd_m2), logs.data());
        std::ranges::transform(column_sums, logs, column_sums.begin(), std::plus());
    }
    return std::exp2(std::accumulate(column_sums.begin(), column_sums.end(), 0.0) /
                     static_cast<double>(light.pixel_count()));
}

double camera_average_cd_m2(const Image& light, double unit_cd_m2) {
    std::vector<float> stops(light.pixel_count());
    log2_luminances(light.samples.data(), std::ssize(stops), static_cast<float>(unit_cd_m2), stops.data());
    std::ranges::sort(stops);
    // Whatever is brighter than all but a few pixels, such as the sun and its glints, counts as no brighter.
    const double highlight = stops[stops.size() * 96 / 100];
    double weighted_sum = 0;
    double total_weight = 0;
    for (const float stop : stops) {
        const double relative = std::exp2(std::min(stop - highlight, 0.0));
        // Pixels many stops below the highlights will be black however they are exposed.
        const double weight = relative * relative / (relative * relative + 1.0 / (128 * 128));
        weighted_sum += weight * std::sqrt(relative);
        total_weight += weight;
    }
    // A mean of square roots leans towards the bright parts, which keeps a sky over dark land from burning
    // out.
    const double mean_root = weighted_sum / total_weight;
    // Where that sky is only a strip, an operator still stops down for it.
    constexpr double least_share_of_highlight = 0.2;
    return std::exp2(highlight) *
           std::cbrt(std::lerp(std::pow(least_share_of_highlight, 3), 1.0, std::pow(mean_root, 6)));
}

ProbedLight probe_light(const Image& light, const Image& air_light, double unit_cd_m2) {
    // An operator lowers the black until the darkest ground reaches it, but takes out no more than the air
    // has put in where it is clearer.
    constexpr double darkest_share = 0.05;
    constexpr double clearer_share = 0.7;
    constexpr double air_in_darkest = 0.7;
    // A sliver of land under the sky does not decide the grade.
    constexpr double least_surface_share = 0.3;
    ProbedLight probed{camera_average_cd_m2(light, unit_cd_m2)};
    // One factor for all channels, so that the veil keeps the colour of the air.
    double factor = 1;
    double surface_share = 0;
    for (int channel = 0; channel < 3; ++channel) {
        std::vector<float> seen;
        std::vector<float> air;
        for (std::size_t pixel = 0; pixel < light.pixel_count(); ++pixel) {
            if (air_light.empty() || air_light.samples[4 * pixel + 3] > 0) {
                seen.push_back(std::max(light.samples[3 * pixel + channel], 0.F));
                air.push_back(
                    air_light.empty() ? 0 : vector_math::at_least(air_light.samples[4 * pixel + channel], 0));
            }
        }
        if (seen.empty()) {
            return probed;
        }
        const double darkest = low_mean(seen, darkest_share);
        const double veil = air_light.empty() ? air_in_darkest * darkest : low_mean(air, clearer_share);
        factor = veil > darkest ? std::min(factor, darkest / veil) : factor;
        surface_share = static_cast<double>(seen.size()) / static_cast<double>(light.pixel_count());
        probed.veil[channel] = veil * unit_cd_m2 / probed.average_cd_m2;
    }
    factor *= std::min(surface_share / least_surface_share, 1.0);
    factor /= std::max(factor * veil_luminance(probed.veil) / most_veil_share, 1.0);
    for (double& channel : probed.veil) {
        channel *= factor;
    }
    return probed;
}

Metering veil_metering(const ToneSettings& tone) {
    return tone.metering == Metering::locked ? Metering::locked : Metering::smooth;
}

Veil veil_of(const LightReading& reading, double unit_cd_m2) {
    double stops = 0;
    Veil veil;
    for (const WeightedAverage& part : reading) {
        stops += part.weight * std::log2(part.average_cd_m2);
        for (int channel = 0; channel < 3; ++channel) {
            veil.light[channel] += part.weight * part.veil[channel];
        }
    }
    veil.share = std::clamp(veil_luminance(veil.light), 0.0, most_veil_share);
    for (double& channel : veil.light) {
        channel = std::max(channel, 0.0) * std::exp2(stops) / unit_cd_m2;
    }
    return veil;
}

double automatic_key(double average_cd_m2) {
    struct Mood {
        double average_cd_m2;
        double key;
    };
    // Starlight, moonlight, late dusk, sunset, an ordinary day, sunlit snow.
    static constexpr std::array<Mood, 6> moods{
        {{1e-4, 0.012}, {1e-2, 0.04}, {1, 0.08}, {200, 0.16}, {3000, 0.22}, {25000, 0.5}}};
    const double average = std::clamp(average_cd_m2, moods.front().average_cd_m2, moods.back().average_cd_m2);
    const auto above =
        std::ranges::lower_bound(moods.begin() + 1, moods.end(), average, {}, &Mood::average_cd_m2);
    const Mood& below = above[-1];
    const double share =
        std::log(average / below.average_cd_m2) / std::log(above->average_cd_m2 / below.average_cd_m2);
    return below.key * std::pow(above->key / below.key, share);
}

double tone_gain(const ToneSettings& tone, const LightReading& reading) {
    double stops = tone.ev;
    for (const WeightedAverage& part : reading) {
        const auto& range = tone.luminance_range;
        const double average =
            range ? std::clamp(part.average_cd_m2, range->front(), range->back()) : part.average_cd_m2;
        const double key = tone.key.value_or(tone.absolute_light ? automatic_key(average) : middle_grey);
        stops += part.weight * std::log2(key / average);
    }
    return tone.exposure * std::exp2(stops);
}

LightReading LightMeter::read(const ToneSettings& tone, double time_s, const Probe& probe) {
    if (tone.metering == Metering::frame || tone.metering == Metering::none) {
        return {};
    }
    if (tone.metering == Metering::locked || duration_s_ <= 0) {
        return {average_at(tone.metering == Metering::locked ? tone.meter_time_s : 0, 1, probe)};
    }
    const int last = std::max(1, static_cast<int>(std::lround(duration_s_ / tone.adaptation_s)));
    LightReading reading;
    for (const auto& [index, weight] :
         spline_weights(std::clamp(time_s / duration_s_, 0.0, 1.0) * last, last)) {
        reading.push_back(average_at(duration_s_ * index / last, weight, probe));
    }
    return reading;
}

WeightedAverage LightMeter::average_at(double time_s, double weight, const Probe& probe) {
    const std::lock_guard lock(mutex_);
    if (!probed_.contains(time_s)) {
        probed_.emplace(time_s, probe(time_s));
    }
    return {probed_.at(time_s).average_cd_m2, weight, probed_.at(time_s).veil};
}

} // namespace flyover
