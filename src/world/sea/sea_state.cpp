#include "world/sea/sea_state.h"

#include "scene/scene.h"
#include "world/space/sphere.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/gtc/constants.hpp>
#include <glm/trigonometric.hpp>

namespace flyover {
namespace {

constexpr double full_turn_rad = glm::two_pi<double>();

/// In the wind's frame.
glm::dvec2 clockwise_of_wind(double angle_deg) {
    return {std::cos(glm::radians(angle_deg)), std::sin(glm::radians(angle_deg))};
}

/// Numbers in -0.5..0.5 that spread evenly however few are taken.
double spread_evenly(int index, double irrational) {
    return glm::fract(index * irrational) - 0.5;
}

PlainWave free_wave(double wavenumber_rad_m, double angle_deg, double amplitude_m, int phase_index) {
    return {wavenumber_rad_m * clockwise_of_wind(angle_deg), amplitude_m,
            wave_frequency_rad_s(wavenumber_rad_m),
            full_turn_rad * spread_evenly(phase_index % 1000 * (phase_index % 997), std::sqrt(2))};
}

std::vector<Cascade> make_cascades(const WindSpectrum& spectrum, int seed) {
    // Each tile holds at least eight of its longest waves, and no size is a multiple of another.
    constexpr double size_ratio = 7.43;
    double size_m = std::clamp(13 * full_turn_rad / spectrum.peak_wavenumber_rad_m(), 500.0, 6000.0);
    double least_rad_m = 0;
    std::vector<Cascade> cascades;
    for (int index = 0; index < SeaState::cascade_count; ++index) {
        cascades.emplace_back(spectrum, size_m, least_rad_m,
                              static_cast<std::uint32_t>(seed) * SeaState::cascade_count + index);
        least_rad_m = cascades.back().most_wavenumber_rad_m();
        size_m /= size_ratio;
    }
    return cascades;
}

/// Samples the spectrum from its peak, three waves to the octave.
std::vector<PlainWave> waves_for_wind(const WindSpectrum& spectrum, int seed) {
    constexpr int count = 24;
    const double log_step = std::log(2) / 3;
    std::vector<PlainWave> waves;
    for (int index = 0; index < count; ++index) {
        const double k = 0.7 * spectrum.peak_wavenumber_rad_m() * std::exp(index * log_step);
        waves.push_back(free_wave(k, (70 + 3 * index) * spread_evenly(index + 1, glm::golden_ratio<double>()),
                                  std::sqrt(2 * spectrum.density(k) * k * log_step), index + seed));
    }
    return waves;
}

PlainWave given_wave(const CosineWave& wave, double wind_toward_deg) {
    const double k = full_turn_rad / wave.wavelength_m;
    return {k * clockwise_of_wind(wave.toward_deg - wind_toward_deg), wave.amplitude_m,
            wave.frequency_rad_s.value_or(wave_frequency_rad_s(k)), glm::radians(wave.phase_deg)};
}

/// Close periods and directions beat against each other, which gives swell its sets and its long crests.
void add_swell(const Swell& swell, double angle_deg, int seed, std::vector<PlainWave>& waves) {
    constexpr int count = 7;
    for (int index = 0; index < count; ++index) {
        const double frequency_rad_s =
            full_turn_rad / swell.period_s * (1 + 0.3 * spread_evenly(index + 1, 0.7548776662));
        waves.push_back(free_wave(frequency_rad_s * frequency_rad_s / wave_gravity_m_s2,
                                  angle_deg + 32 * spread_evenly(index + 1, 0.5698402910),
                                  swell.height_m / 4 * std::sqrt(2.0 / count), index + seed));
    }
}

} // namespace

SeaState::SeaState(const Scene& scene) {
    const WorldSettings& world = scene.world;
    const SeaSettings sea = scene.water.sea.value_or(SeaSettings{});
    const double toward_deg = world.wind_from_deg + 180;
    downwind = heading_direction(toward_deg);

    const WindSpectrum spectrum(world.wind_speed_m_s, sea.fetch_m);
    cascades = make_cascades(spectrum, world.seed);
    ripple_variance = spectrum.slope_variance(cascades.back().most_wavenumber_rad_m());
    peak_period_s = full_turn_rad / wave_frequency_rad_s(spectrum.peak_wavenumber_rad_m());
    surf_period_s = std::max(peak_period_s, 6.0);

    double height_variance_m2 = 0;
    if (sea.model == WaterModel::spectrum) {
        height_variance_m2 = std::pow(spectrum.significant_height_m() / 4, 2);
        whitecap_share = std::min(sea.foam * flyover::whitecap_share(world.wind_speed_m_s), 0.6);
    } else if (sea.waves.empty()) {
        plain_waves = waves_for_wind(spectrum, world.seed);
        cosine_ripple_variance = spectrum.slope_variance(glm::length(plain_waves.back().wavenumber_rad_m));
    } else {
        for (const CosineWave& wave : sea.waves) {
            plain_waves.push_back(given_wave(wave, toward_deg));
        }
        cosine_ripple_variance = glm::dvec2(0.001);
    }
    if (sea.swell) {
        const double angle_deg = sea.swell->from_deg ? *sea.swell->from_deg - world.wind_from_deg : 30;
        add_swell(*sea.swell, angle_deg, world.seed, plain_waves);
        if (sea.swell->height_m > spectrum.significant_height_m()) {
            surf_period_s = sea.swell->period_s;
            surf_direction = clockwise_of_wind(angle_deg);
        }
    }
    for (const PlainWave& wave : plain_waves) {
        height_variance_m2 += wave.amplitude_m * wave.amplitude_m / 2;
    }
    significant_height_m = 4 * std::sqrt(height_variance_m2);
}

glm::dvec2 SeaState::to_wind_frame(const glm::dvec2& xz) const {
    return {glm::dot(xz, downwind), downwind.x * xz.y - downwind.y * xz.x};
}

} // namespace flyover
