#include "render/water/wave_textures.h"

#include "core/parallel.h"
#include "core/profile.h"
#include "render/water/mip_chain.h"

#include <glm/geometric.hpp>
#include <glm/gtc/constants.hpp>

#include <algorithm>
#include <utility>

namespace flyover {
namespace {

/// The last level is flat: even the longest waves of a cascade would have only two texels there.
constexpr int wave_mip_levels = 5;
constexpr int cascades_that_break = 2;

gl::Texture make_wave_texture(GLenum format) {
    return gl::Texture({.format = format,
                        .width = Cascade::samples_across,
                        .height = Cascade::samples_across,
                        .mip_levels = wave_mip_levels,
                        .wrap = GL_REPEAT});
}

/// Of slope downwind and across, height and squeeze.
glm::dvec4 deviations_of(const Cascade& cascade) {
    return glm::sqrt(
        glm::dvec4(cascade.slope_variance(), cascade.height_variance_m2(), cascade.squeeze_variance()));
}

std::vector<WaveTexels> wave_levels(const FieldPair& first, const FieldPair& second, const glm::vec4& scale) {
    std::vector<WaveTexels> levels{WaveTexels(Cascade::samples_across)};
    for (std::size_t index = 0; index < first.size(); ++index) {
        levels[0].values[index] =
            glm::vec4(first[index].real(), first[index].imag(), second[index].real(), second[index].imag()) *
            scale;
    }
    while (levels.size() + 1 < wave_mip_levels) {
        levels.push_back(levels.back().halved());
    }
    levels.emplace_back(levels.back().across / 2);
    return levels;
}

FLYOVER_VECTORISED std::vector<std::uint8_t> wave_bytes(const WaveTexels& level) {
    const std::size_t count = level.values.size() * 4;
    std::vector<std::uint8_t> bytes(count);
    const float* const values = &level.values[0].x;
    std::uint8_t* const codes = bytes.data();
#pragma omp simd
    for (std::size_t index = 0; index < count; ++index) {
        codes[index] = static_cast<int>(
            std::clamp(values[index] * static_cast<float>(codes_per_deviation) + 128.5F, 0.0F, 255.0F));
    }
    return bytes;
}

} // namespace

WaveTextures::WaveTextures(const SeaState& sea) : sea_(sea) {
    for (int index = 0; index < SeaState::cascade_count; ++index) {
        layers_[index].surface = make_wave_texture(GL_RGBA8);
        if (index < shifting_cascades) {
            layers_[index].shifts = make_wave_texture(GL_RGBA32F);
        }
        if (index < cascades_that_break && sea.whitecap_share > 0) {
            layers_[index].trail.emplace(sea.cascades[index], std::max(1.2 * sea.peak_period_s, 5.0));
        }
    }
}

int WaveTextures::cascades_seen(double footprint_m) const {
    return static_cast<int>(std::ranges::count_if(sea_.cascades, [&](const Cascade& cascade) {
        return footprint_m < cascade.size_m() / (Cascade::samples_across >> (wave_mip_levels - 1));
    }));
}

void WaveTextures::synthesise(double time_s, Range cascades, bool with_shifts) {
    const int count = cascades.end;
    std::vector<std::vector<WaveTexels>> surfaces(count);
    std::vector<std::vector<WaveTexels>> shifts(count);
    parallel_for(std::max(count - cascades.first, 0), [&](int job) {
        const int index = cascades.first + job;
        const Cascade& cascade = sea_.cascades[index];
        Layer& layer = layers_[index];
        if (std::exchange(layer.surface_time_s, time_s) != time_s) {
            layer.height_and_squeeze = cascade.synthesise(Cascade::Fields::height_and_squeeze, time_s);
            glm::vec4 scale = 1.0 / glm::max(deviations_of(cascade), 1e-12);
            if (index >= cascades_that_break && layer.lace.empty()) {
                layer.lace = make_foam_lace(Cascade::samples_across, index == cascades_that_break ? 3 : 1);
            }
            if (layer.trail || !layer.lace.empty()) {
                const std::vector<float> foam =
                    layer.trail ? layer.trail->at(time_s, layer.height_and_squeeze) : layer.lace;
                for (std::size_t sample = 0; sample < foam.size(); ++sample) {
                    layer.height_and_squeeze[sample].imag(foam[sample]);
                }
                scale.w = 1;
            }
            surfaces[index] = wave_levels(cascade.synthesise(Cascade::Fields::slopes, time_s),
                                          layer.height_and_squeeze, scale);
            for (int level = 0; level + 1 < wave_mip_levels; ++level) {
                const glm::vec4 kept = glm::min(surfaces[index][level].interpolated_variance(), 1.0F);
                layer.slope_kept[level] = std::sqrt((kept.x + kept.y) / 2);
                layer.breaking_kept[level] = std::sqrt(kept.w);
            }
        }
        if (with_shifts && layer.shifts && std::exchange(layer.shifts_time_s, time_s) != time_s) {
            shifts[index] = wave_levels(cascade.synthesise(Cascade::Fields::shifts, time_s),
                                        layer.height_and_squeeze, {1, 1, 1, 0});
        }
    });
    for (int index = 0; index < count; ++index) {
        for (int level = 0; level < std::ssize(surfaces[index]); ++level) {
            layers_[index].surface.upload(GL_RGBA, GL_UNSIGNED_BYTE,
                                          wave_bytes(surfaces[index][level]).data(), level);
        }
        for (int level = 0; level < std::ssize(shifts[index]); ++level) {
            layers_[index].shifts.upload(GL_RGBA, GL_FLOAT, shifts[index][level].values.data(), level);
        }
    }
}

WaveUniforms WaveTextures::update(const glm::dvec2& eye_xz_m, double time_s, Range cascades,
                                  bool with_shifts) {
    const StageTimer timer("waves");
    synthesise(time_s, cascades, with_shifts);
    const glm::dvec2 eye_m = sea_.to_wind_frame(eye_xz_m);
    std::vector<glm::vec4> frames;
    std::vector<glm::vec4> bends;
    std::vector<glm::vec4> deviations;
    std::vector<glm::vec4> slope_kept;
    std::vector<glm::vec4> breaking_kept;
    for (int index = 0; index < SeaState::cascade_count; ++index) {
        const Cascade& cascade = sea_.cascades[index];
        const Layer& layer = layers_[index];
        const glm::dvec2 eye_tiles = eye_m / cascade.size_m();
        frames.emplace_back(glm::fract(eye_tiles), 1 / cascade.size_m(),
                            std::log2(Cascade::samples_across / cascade.size_m()));
        bends.emplace_back(glm::fract(eye_tiles.x * glm::dvec4(bend_downwind) +
                                      eye_tiles.y * glm::dvec4(bend_across) + 0.3 * index));
        deviations.emplace_back(deviations_of(cascade));
        slope_kept.push_back(layer.slope_kept);
        breaking_kept.push_back(layer.breaking_kept);
    }
    return {.cascade_surface_0 = layers_[0].surface,
            .cascade_surface_1 = layers_[1].surface,
            .cascade_surface_2 = layers_[2].surface,
            .cascade_surface_3 = layers_[3].surface,
            .cascade_shifts_0 = layers_[0].shifts,
            .cascade_shifts_1 = layers_[1].shifts,
            .cascade_shifts_2 = layers_[2].shifts,
            .cascade_frame = frames,
            .cascade_bend = bends,
            .cascade_deviation = deviations,
            .cascade_slope_kept = slope_kept,
            .cascade_breaking_kept = breaking_kept,
            .plain_waves = plain_waves(eye_m, time_s)};
}

std::vector<glm::vec4> WaveTextures::plain_waves(const glm::dvec2& eye_m, double time_s) const {
    std::vector<glm::vec4> waves;
    for (const PlainWave& wave : sea_.plain_waves) {
        const double phase_rad =
            glm::dot(wave.wavenumber_rad_m, eye_m) - wave.frequency_rad_s * time_s + wave.phase_rad;
        waves.emplace_back(wave.wavenumber_rad_m, std::remainder(phase_rad, glm::two_pi<double>()),
                           wave.amplitude_m);
    }
    return waves;
}

} // namespace flyover
