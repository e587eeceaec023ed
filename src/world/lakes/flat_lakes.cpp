#include "world/lakes/flat_lakes.h"

#include "world/features/geometry.h"
#include "world/lakes/lake_grid.h"

#include <glm/geometric.hpp>
#include <glm/mat2x2.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <utility>

namespace flyover {
namespace {

/// Whole metres make small flats by chance. A lake has this many samples with flat all round them.
constexpr int least_open_water_samples = 10;
/// Of its shore. A step on a gentle slope has about half.
constexpr double least_higher_share = 0.85;
constexpr int most_flat_grid_samples = 1024;

/// Connected samples of one height.
struct DemFlat {
    std::vector<glm::ivec2> samples;
    int open_water = 0;
    int shore = 0;
    int higher_shore = 0;
};

bool holds_sample(const Image& heights_m, const glm::ivec2& sample, int margin = 0) {
    return sample.x >= margin && sample.y >= margin && sample.x + margin < heights_m.width &&
           sample.y + margin < heights_m.height;
}

bool is_flat_all_round(const Image& heights_m, const glm::ivec2& sample) {
    if (!holds_sample(heights_m, sample, 1)) {
        return false;
    }
    const float height_m = *heights_m.at(sample.x, sample.y);
    return std::ranges::all_of(std::array{0, -1, 1}, [&](int down) {
        const float* row = heights_m.at(sample.x, sample.y + down);
        return row[-1] == height_m && row[0] == height_m && row[1] == height_m;
    });
}

DemFlat trace_flat(const Image& heights_m, const glm::ivec2& first, Pixels<std::uint8_t>& traced) {
    const float level_m = *heights_m.at(first.x, first.y);
    DemFlat flat{{first}};
    *traced.at(first.x, first.y) = 1;
    for (std::size_t index = 0; index < flat.samples.size(); ++index) {
        flat.open_water += is_flat_all_round(heights_m, flat.samples[index]) ? 1 : 0;
        for (const glm::ivec2& step : steps_to_neighbours) {
            const glm::ivec2 next = flat.samples[index] + step;
            if (!holds_sample(heights_m, next)) {
                ++flat.shore;
                continue;
            }
            const float height_m = *heights_m.at(next.x, next.y);
            if (height_m != level_m) {
                ++flat.shore;
                flat.higher_shore += height_m > level_m ? 1 : 0;
            } else if (std::exchange(*traced.at(next.x, next.y), 1) == 0) {
                flat.samples.push_back(next);
            }
        }
    }
    return flat;
}

/// Between the world and the data's samples around one flat. Projections are slow, so it interpolates.
class FlatPlacement {
public:
    FlatPlacement(const DemSamples& data, const glm::ivec2& least, const glm::ivec2& most) {
        const glm::dvec2 middle_m = data.bounds.centre_m();
        std::vector<glm::dvec2> axes{middle_m, middle_m + glm::dvec2(1, 0), middle_m + glm::dvec2(0, 1)};
        data.to_samples(axes);
        const glm::dmat2 metres_per_sample = glm::inverse(glm::dmat2(axes[1] - axes[0], axes[2] - axes[0]));
        cell_m = std::sqrt(std::abs(glm::determinant(metres_per_sample)));

        const std::vector<glm::dvec2> corners{least, most, {least.x, most.y}, {most.x, least.y}};
        std::vector<glm::dvec2> corners_m(corners.size(), middle_m);
        for (int round = 0; round < 6; ++round) {
            std::vector<glm::dvec2> reached = corners_m;
            data.to_samples(reached);
            for (std::size_t index = 0; index < corners.size(); ++index) {
                corners_m[index] += metres_per_sample * (corners[index] - reached[index]);
            }
        }
        bounds = bounds_of(corners_m);
        for (int knot = 0; knot < knots_across * knots_across; ++knot) {
            const glm::dvec2 steps(glm::ivec2(knot % knots_across, knot / knots_across));
            knots_.push_back(bounds.least_m + bounds.size_m() * steps / (knots_across - 1.0));
        }
        data.to_samples(knots_);
    }

    glm::dvec2 sample_at(const glm::dvec2& xz_m) const {
        const glm::dvec2 place = (xz_m - bounds.least_m) / bounds.size_m() * (knots_across - 1.0);
        const glm::ivec2 cell = glm::clamp(glm::ivec2(place), 0, knots_across - 2);
        const glm::dvec2 blend = place - glm::dvec2(cell);
        const glm::dvec2* knot = &knots_[cell.y * knots_across + cell.x];
        return glm::mix(glm::mix(knot[0], knot[1], blend.x),
                        glm::mix(knot[knots_across], knot[knots_across + 1], blend.x), blend.y);
    }

    Bounds bounds;
    double cell_m = 0;

private:
    static constexpr int knots_across = 9;
    std::vector<glm::dvec2> knots_;
};

/// A shelf, then a steeper slope that levels out.
float lake_bed_depth_m(float offshore_m) {
    const float slope_m = offshore_m * (0.05F + 0.0012F * offshore_m);
    return slope_m / (1 + slope_m / 60);
}

/// 1 on the flat, in a window of the data; with `with_banks`, also on the higher samples beside it.
Image flat_mask(const Image& heights_m, const DemFlat& flat, const glm::ivec2& least, const glm::ivec2& most,
                bool with_banks) {
    Image mask(most.x - least.x + 1, most.y - least.y + 1, 1);
    for (const glm::ivec2& sample : flat.samples) {
        *mask.at(sample.x - least.x, sample.y - least.y) = 1;
        for (int neighbour = 0; with_banks && neighbour < 9; ++neighbour) {
            const glm::ivec2 next = sample + glm::ivec2(neighbour % 3 - 1, neighbour / 3 - 1);
            if (holds_sample(heights_m, next) &&
                *heights_m.at(next.x, next.y) > *heights_m.at(sample.x, sample.y)) {
                *mask.at(next.x - least.x, next.y - least.y) = 1;
            }
        }
    }
    return mask;
}

Lake lake_on_flat(const DemSamples& data, const DemFlat& flat) {
    constexpr int margin = 3;
    const glm::ivec2 first = flat.samples.front();
    glm::ivec2 least = first;
    glm::ivec2 most = first;
    for (const glm::ivec2& sample : flat.samples) {
        least = glm::min(least, sample - margin);
        most = glm::max(most, sample + margin);
    }
    const FlatPlacement placement(data, least, most);
    const glm::dvec2 size_m = placement.bounds.size_m();
    const double spacing_m =
        std::max(placement.cell_m / 2, std::max(size_m.x, size_m.y) / most_flat_grid_samples);
    const auto in_world = [&](const Image& mask) {
        const glm::ivec2 size = glm::ivec2(size_m / spacing_m) + 2;
        Image grid(size.x, size.y, 1);
        for (int row = 0; row < size.y; ++row) {
            for (int column = 0; column < size.x; ++column) {
                const glm::dvec2 sample =
                    placement.sample_at(grid_place_m(grid, placement.bounds, column, row));
                *grid.at(column, row) = grid_value(mask, sample - glm::dvec2(least));
            }
        }
        return grid;
    };
    Lake lake{*data.heights_m.at(first.x, first.y) + data.lift_m, placement.bounds,
              in_world(flat_mask(data.heights_m, flat, least, most, true)),
              smoothed_grid(distance_inside(in_world(flat_mask(data.heights_m, flat, least, most, false))))};
    for (float& value : lake.dredge_m.samples) {
        value = lake_bed_depth_m(static_cast<float>(value * spacing_m));
    }
    return lake;
}

} // namespace

std::vector<Lake> find_flat_lakes(const DemSamples& data, double lowest_m) {
    const Image& heights_m = data.heights_m;
    Pixels<std::uint8_t> traced(heights_m.width, heights_m.height, 1);
    std::vector<Lake> lakes;
    for (int y = 1; y + 1 < heights_m.height; ++y) {
        const float* row = heights_m.at(0, y);
        for (int x = 1; x + 1 < heights_m.width; ++x) {
            // A flat at 0 m is how a file stores the sea.
            if (row[x] != row[x + 1] || row[x] == 0 || row[x] + data.lift_m <= lowest_m ||
                *traced.at(x, y) != 0 || !is_flat_all_round(heights_m, {x, y})) {
                continue;
            }
            const DemFlat flat = trace_flat(heights_m, {x, y}, traced);
            if (flat.open_water >= least_open_water_samples &&
                flat.higher_shore > least_higher_share * flat.shore) {
                lakes.push_back(lake_on_flat(data, flat));
            }
        }
    }
    return lakes;
}

std::optional<Lake> flat_lake_at(const DemSamples& data, const glm::dvec2& xz_m) {
    if (data.bounds.nearest_m(xz_m) != xz_m) {
        return std::nullopt;
    }
    std::vector<glm::dvec2> places{xz_m};
    data.to_samples(places);
    const glm::ivec2 sample(glm::round(places.front()));
    if (!holds_sample(data.heights_m, sample)) {
        return std::nullopt;
    }
    Pixels<std::uint8_t> traced(data.heights_m.width, data.heights_m.height, 1);
    const DemFlat flat = trace_flat(data.heights_m, sample, traced);
    return flat.open_water > 0 ? std::optional(lake_on_flat(data, flat)) : std::nullopt;
}

} // namespace flyover
