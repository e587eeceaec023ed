#include "world/shape/coast.h"

#include "core/parallel.h"

#include <algorithm>
#include <array>

namespace flyover {

namespace {

/// Coasts are surveyed with samples from 32 m to 512 m apart, and this is the weight of each level's bends.
constexpr int finest_coast_level = 8;
constexpr std::array<float, 5> bend_weights{0.6F, 1, 1, 0.75F, 0.35F};
constexpr int coarsest_coast_level = finest_coast_level + bend_weights.size() - 1;
/// The level that judges how steep a coast is. Half of all coasts are rocky at the first slope.
constexpr int coast_slope_level = 10;
constexpr float rocky_coast_slope = 0.075F;
constexpr float exposure_per_doubled_slope = 0.13F;
constexpr float gentlest_coast_slope = 0.012F;
/// From 12.5 cm to 32 m.
constexpr std::array<float, 9> crag_octaves{0, 0.04F, 0.09F, 0.2F, 0.38F, 0.62F, 0.85F, 0.95F, 0.9F};

/// Over five samples: a weighted mean, and the first and second derivatives for each sample's step.
using Kernel = std::array<float, 5>;
constexpr Kernel mean_kernel{0.0625F, 0.25F, 0.375F, 0.25F, 0.0625F};
constexpr Kernel rise_kernel{-0.125F, -0.25F, 0, 0.25F, 0.125F};
constexpr Kernel bend_kernel{0.25F, 0, -0.5F, 0, 0.25F};

/// It holds to a depth of 2 less than `field` does.
FLYOVER_VECTORISED Field filtered(const Field& field, const Kernel& along_x, const Kernel& along_z) {
    const auto pass = [](const Field& from, const Kernel k, int step) {
        Field to(0);
        const float* v = from.values().data();
        float* sums = to.values().data();
#pragma omp simd
        for (int i = 2 * step; i < Field::stride * Field::stride - 2 * step; ++i) {
            sums[i] = k[0] * v[i - 2 * step] + k[1] * v[i - step] + k[2] * v[i] + k[3] * v[i + step] +
                      k[4] * v[i + 2 * step];
        }
        return to;
    };
    return pass(pass(field, along_x, 1), along_z, Field::stride);
}

/// Evaluates `value(index)` for every sample, the apron's too.
template <typename Function>
inline Field over_field(const Function& value) {
    Field field(0);
    float* values = field.values().data();
#pragma omp simd
    for (int i = 0; i < Field::stride * Field::stride; ++i) {
        values[i] = value(i);
    }
    return field;
}

/// The turn of each contour in radians for each sample along it, positive around high ground. Ground that
/// rises by less than `least_rise` has no clear contours.
FLYOVER_VECTORISED Field contour_turns(const Field& height, float least_rise) {
    const Field x = filtered(height, rise_kernel, mean_kernel);
    const Field z = filtered(height, mean_kernel, rise_kernel);
    const Field xx = filtered(height, bend_kernel, mean_kernel);
    const Field zz = filtered(height, mean_kernel, bend_kernel);
    const Field xz = filtered(height, rise_kernel, rise_kernel);
    return over_field([&, level = 0.5F * least_rise * least_rise](int i) {
        const float east = x(i) * x(i) + level;
        const float south = z(i) * z(i) + level;
        const float along = xx(i) * south + zz(i) * east - 2 * xz(i) * x(i) * z(i);
        return -along / ((east + south) * std::sqrt(east + south));
    });
}

FLYOVER_VECTORISED Field log2_slopes(const Field& height_m, float spacing_m) {
    constexpr Kernel across{0, -0.5F, 0, 0.5F, 0};
    constexpr Kernel same{0, 0, 1, 0, 0};
    const Field x = filtered(height_m, across, same);
    const Field z = filtered(height_m, same, across);
    return over_field([&, spacing_m](int i) {
        return vector_math::log2(
            land::at_least(std::sqrt(x(i) * x(i) + z(i) * z(i)) / spacing_m, gentlest_coast_slope));
    });
}

} // namespace

void CoastTile::make_sandy(const Field& share) {
    if (!empty()) {
        Field lowered = unpack(exposure);
        std::ranges::transform(
            lowered.values(), share.values(), lowered.values().begin(),
            [](float value, float sandy) { return land::mix(value, std::min(value, -1.0F), sandy); });
        exposure = pack(lowered);
    }
}

CoastTile inherit_coast(const CoastTile& parent, const TileAddress& address, const Field& height_m,
                        float sea_m, std::uint32_t seed) {
    if (parent.empty() ||
        (address.level < finest_coast_level && std::ranges::none_of(height_m.values(), [sea_m](float h_m) {
             return std::abs(h_m - sea_m) < coast_reach_m;
         }))) {
        return {};
    }
    Field crags = upsample(parent.crags, address);
    if (address.level < std::ssize(crag_octaves)) {
        add_octave(crags, address, crag_octaves[address.level], land::salted(seed, 700 + address.level));
    }
    return {pack(upsample(parent.exposure, address)), pack(upsample(parent.log2_slope, address)),
            pack(crags)};
}

FLYOVER_VECTORISED void survey_coast(const TileAddress& address, const Field& height_m, float sea_m,
                                     double resolution_m, CoastTile& coast) {
    if (address.level < finest_coast_level || address.level > coarsest_coast_level) {
        return;
    }
    if (coast.empty()) {
        coast = {PackedField(0), PackedField(0), PackedField(0)};
    }
    const auto spacing_m = static_cast<float>(address.spacing_m());
    if (address.level >= coast_slope_level) {
        coast.log2_slope = pack(log2_slopes(height_m, spacing_m));
    }
    // Mountains and deeps are pressed flat, so that the contours near the waterline decide.
    const Field pressed_m = over_field([&, sea_m, most_m = 8 + 0.06F * spacing_m](int i) {
        return (height_m(i) - sea_m) * most_m / (most_m + std::abs(height_m(i) - sea_m));
    });
    const Field turns = contour_turns(pressed_m, 0.004F * spacing_m);
    const Field sea_share = filtered(over_field([&](int i) { return land::ramp(0.3F, -0.3F, pressed_m(i)); }),
                                     mean_kernel, mean_kernel);
    // The steps of a DEM's cells are no bays.
    const float per_turn =
        bend_weights[address.level - finest_coast_level] *
        land::mix(0.25F, 1, land::ramp(0.5F, 1.1F, static_cast<float>(spacing_m / resolution_m)));
    const float per_slope = address.level == coast_slope_level ? exposure_per_doubled_slope : 0;
    const Field exposure = unpack(coast.exposure);
    const Field log2_slope = unpack(coast.log2_slope);
    coast.exposure = pack(over_field([&, per_turn, per_slope](int i) {
        const float added = per_turn * land::at_most(land::at_least(turns(i), -0.5F), 0.5F) +
                            per_slope * (log2_slope(i) - vector_math::log2(rocky_coast_slope));
        // Inland, a knoll is no headland.
        return exposure(i) + land::mix(-0.15F, added, land::ramp(0, 0.06F, sea_share(i)));
    }));
}

} // namespace flyover
