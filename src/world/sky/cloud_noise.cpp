#include "world/sky/cloud_noise.h"

#include "core/parallel.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <numeric>
#include <random>
#include <tuple>

namespace flyover {
namespace {

class NoiseDice {
public:
    explicit NoiseDice(int seed) : engine_(seed) {}
    /// In [0, 1). The engine's sequence is standard, but those of the library's distributions are not.
    float roll() { return static_cast<float>(engine_() >> 8U) / (1U << 24U); }

private:
    std::mt19937 engine_;
};

/// A square or cube of floats that tiles. Its side is a power of two.
struct NoiseGrid {
    int size;
    int slices;
    std::vector<float> values;

    NoiseGrid(int side, int slice_count, float fill = 0)
        : size(side), slices(slice_count), values(static_cast<std::size_t>(side) * side * slice_count, fill) {
    }
    float& at(int x, int y, int z = 0) {
        return values[((z & (slices - 1)) * size + (y & (size - 1))) * size + (x & (size - 1))];
    }
};

/// Adds Worley's noise upside down: the distance in cells to the nearest of one random point per cell.
void add_billows(NoiseGrid& grid, int cells, float amplitude, NoiseDice& dice) {
    const float cell_px = static_cast<float>(grid.size) / cells;
    const bool solid = grid.slices > 1;
    const glm::vec3 reach_px(cell_px, cell_px, solid ? cell_px : 0);
    NoiseGrid nearest_px2(grid.size, grid.slices, cell_px * cell_px);
    for (int cell = 0; cell < cells * cells * (solid ? cells : 1); ++cell) {
        const glm::vec3 corner(glm::ivec3(cell % cells, cell / cells % cells, cell / (cells * cells)));
        const glm::vec3 point_px = (corner + glm::vec3{dice.roll(), dice.roll(), dice.roll()}) * reach_px;
        const glm::ivec3 first(glm::ceil(point_px - reach_px));
        const glm::ivec3 last(glm::floor(point_px + reach_px));
        for (int z = first.z; z <= last.z; ++z) {
            for (int y = first.y; y <= last.y; ++y) {
                const float across_px2 =
                    (y - point_px.y) * (y - point_px.y) + (z - point_px.z) * (z - point_px.z);
                for (int x = first.x; x <= last.x; ++x) {
                    float& nearest = nearest_px2.at(x, y, z);
                    nearest = std::min(nearest, across_px2 + (x - point_px.x) * (x - point_px.x));
                }
            }
        }
    }
    for (std::size_t i = 0; i < grid.values.size(); ++i) {
        // Halfway between the distance and its square, the tops are domes and not cones.
        const float squared = nearest_px2.values[i] / (cell_px * cell_px);
        grid.values[i] -= amplitude * (std::sqrt(squared + 0.05F) + 0.3F * squared);
    }
}

/// Adds Perlin's gradient noise to a square. `stretch` draws it out along X. Both counts are powers of two.
void add_swells(NoiseGrid& grid, int cells, float amplitude, NoiseDice& dice, int stretch = 1) {
    const int columns = cells / stretch;
    std::vector<glm::vec2> slopes(cells * cells);
    for (glm::vec2& slope : slopes) {
        slope = glm::vec2{dice.roll(), dice.roll()} * 2.0F - 1.0F;
    }
    const glm::vec2 shift{dice.roll(), dice.roll()};
    parallel_for(grid.size, [&](int y) {
        for (int x = 0; x < grid.size; ++x) {
            const glm::vec2 place =
                glm::vec2(x, y) * glm::vec2(columns, cells) / static_cast<float>(grid.size) + shift;
            const glm::ivec2 cell(place);
            const glm::vec2 within = place - glm::vec2(cell);
            const glm::vec2 ease = within * within * (3.0F - 2.0F * within);
            const auto corner = [&](int right, int down) {
                return glm::dot(
                    slopes[((cell.y + down) & (cells - 1)) * cells + ((cell.x + right) & (columns - 1))],
                    within - glm::vec2(right, down));
            };
            grid.at(x, y) += amplitude * glm::mix(glm::mix(corner(0, 0), corner(1, 0), ease.x),
                                                  glm::mix(corner(0, 1), corner(1, 1), ease.x), ease.y);
        }
    });
}

/// Adds one square, times a weight that `weigh` makes of another.
template <class Weigh>
void add_where(NoiseGrid& grid, const NoiseGrid& added, const NoiseGrid& where, Weigh weigh) {
    const float mean = std::reduce(added.values.begin(), added.values.end(), 0.0) / added.values.size();
    for (std::size_t i = 0; i < grid.values.size(); ++i) {
        grid.values[i] += (added.values[i] - mean) * weigh(where.values[i]);
    }
}

/// Along the contours of a square.
glm::vec2 flow_at(NoiseGrid& stream, int x, int y) {
    return {stream.at(x, y + 1) - stream.at(x, y - 1), stream.at(x - 1, y) - stream.at(x + 1, y)};
}

/// Adds a strand of ice that falls out of a tuft: it follows the flow, and fades as it goes.
void add_strand(NoiseGrid& grid, NoiseGrid& stream, glm::vec2 place_px, const glm::vec2& drift,
                float length_px, float amplitude) {
    const float flow_gain = 0.05F * static_cast<float>(grid.size);
    for (int step = 0; step < static_cast<int>(length_px); ++step) {
        const glm::ivec2 at(glm::floor(place_px));
        const glm::vec2 share = place_px - glm::vec2(at);
        const float left = 1 - step / length_px;
        const float ice = amplitude * std::min(6 * (1 - left), 1.0F) * left;
        grid.at(at.x, at.y) += ice * (1 - share.x) * (1 - share.y);
        grid.at(at.x + 1, at.y) += ice * share.x * (1 - share.y);
        grid.at(at.x, at.y + 1) += ice * (1 - share.x) * share.y;
        grid.at(at.x + 1, at.y + 1) += ice * share.x * share.y;
        place_px +=
            glm::normalize(glm::vec2(1, 0) + drift * left * left + flow_gain * flow_at(stream, at.x, at.y));
    }
}

/// A cube's value between its samples, eased.
float eased_value(NoiseGrid& cube, const glm::vec3& place) {
    const glm::ivec3 at(glm::floor(place));
    const glm::vec3 ease = glm::smoothstep(0.0F, 1.0F, place - glm::vec3(at));
    const auto row = [&](int y, int z) {
        return glm::mix(cube.at(at.x, at.y + y, at.z + z), cube.at(at.x + 1, at.y + y, at.z + z), ease.x);
    };
    return glm::mix(glm::mix(row(0, 0), row(1, 0), ease.y), glm::mix(row(0, 1), row(1, 1), ease.y), ease.z);
}

NoiseGrid random_cube(int side, NoiseDice& dice) {
    NoiseGrid cube(side, side);
    std::ranges::generate(cube.values, [&] { return dice.roll(); });
    return cube;
}

/// Drags a square along another's contours, which winds its blobs into streaks and swirls.
NoiseGrid swirled(NoiseGrid grid, NoiseGrid stream, float strength_px2) {
    NoiseGrid result(grid.size, 1);
    parallel_for(grid.size, [&](int y) {
        for (int x = 0; x < grid.size; ++x) {
            const glm::vec2 from = glm::vec2(x, y) + flow_at(stream, x, y) * strength_px2;
            const glm::ivec2 at(glm::floor(from));
            const glm::vec2 share = from - glm::vec2(at);
            result.at(x, y) =
                glm::mix(glm::mix(grid.at(at.x, at.y), grid.at(at.x + 1, at.y), share.x),
                         glm::mix(grid.at(at.x, at.y + 1), grid.at(at.x + 1, at.y + 1), share.x), share.y);
        }
    });
    return result;
}

Image normalised_noise(const NoiseGrid& grid) {
    double sum = 0;
    double sum_of_squares = 0;
    for (const double value : grid.values) {
        sum += value;
        sum_of_squares += value * value;
    }
    const double mean = sum / grid.values.size();
    const double scale = cloud_noise_deviation / std::sqrt(sum_of_squares / grid.values.size() - mean * mean);
    Image noise(grid.size, grid.size * grid.slices, 1);
    std::ranges::transform(grid.values, noise.samples.begin(),
                           [&](float value) { return std::clamp(0.5 + (value - mean) * scale, 0.0, 1.0); });
    return noise;
}

/// A cube whose four channels `make` gives.
template <class Make>
Pixels<std::uint8_t> cube_of_octaves(int size_px, Make make) {
    Pixels<std::uint8_t> noise(size_px, size_px * size_px, 4);
    parallel_for(4, [&](int octave) {
        const Image values = normalised_noise(make(octave));
        for (std::size_t i = 0; i < values.samples.size(); ++i) {
            noise.samples[4 * i + octave] = static_cast<std::uint8_t>(std::lround(255 * values.samples[i]));
        }
    });
    return noise;
}

} // namespace

Image make_cumulus_map(int size_px, int seed) {
    NoiseDice dice(seed);
    NoiseGrid clouds(size_px, 1);
    add_swells(clouds, 4, 0.55F, dice);
    add_swells(clouds, 8, 0.6F, dice);
    add_billows(clouds, 11, 0.85F, dice);
    add_billows(clouds, 25, 0.8F, dice);
    add_billows(clouds, 57, 0.36F, dice);
    add_billows(clouds, 113, 0.13F, dice);

    // Eddies pull the round outlines into lobes and tails.
    NoiseGrid eddies(size_px, 1);
    add_swells(eddies, 32, 1, dice);
    add_swells(eddies, 128, 0.16F, dice);
    return normalised_noise(swirled(std::move(clouds), std::move(eddies), 1.5e-4F * size_px * size_px));
}

Image make_storm_map(int size_px, int seed) {
    NoiseDice dice(seed + 2);
    NoiseGrid cells(size_px, 1);
    for (const auto& [count, amplitude] : {std::pair{6, 1.0F}, {23, 0.3F}, {57, 0.16F}, {113, 0.06F}}) {
        add_billows(cells, count, amplitude, dice);
    }
    return normalised_noise(cells);
}

Image make_sheet_map(int size_px, int seed) {
    NoiseDice dice(seed + 3);
    NoiseGrid sheet(size_px, 1);
    for (const auto& [count, amplitude] : {std::pair{8, 1.1F}, {16, 0.8F}, {32, 0.5F}}) {
        add_swells(sheet, count, amplitude, dice);
    }
    // Rafts level off, so that gaps stay open between their cells.
    for (float& value : sheet.values) {
        value *= value > 0 ? 0.3F : 1;
    }
    // Cells are coarse in some parts, fine in others, and elsewhere give way to ripples across the wind.
    NoiseGrid coarseness(size_px, 1);
    add_swells(coarseness, 16, 3, dice);
    for (const auto& [count, amplitude, lean] :
         {std::tuple{67, 0.3F, 1.0F}, {sheet_map_cells, 0.55F, 0.3F}, {310, 0.33F, -1.0F}}) {
        NoiseGrid cells(size_px, 1);
        add_billows(cells, count, amplitude, dice);
        add_where(sheet, cells, coarseness,
                  [gain = lean](float coarse) { return std::clamp(1 + gain * coarse, 0.15F, 1.7F); });
    }
    NoiseGrid ripples(size_px, 1);
    add_swells(ripples, 64, 9, dice);
    for (int y = 0; y < size_px; ++y) {
        for (int x = 0; x < size_px; ++x) {
            const float turns = static_cast<float>(110 * x + 24 * y) / size_px;
            ripples.at(x, y) = std::sin(2 * std::numbers::pi_v<float> * turns + ripples.at(x, y));
        }
    }
    NoiseGrid waviness(size_px, 1);
    add_swells(waviness, 16, 0.5F, dice);
    add_where(sheet, ripples, waviness, [](float wavy) { return std::clamp(wavy + 0.06F, 0.0F, 0.17F); });
    NoiseGrid eddies(size_px, 1);
    add_swells(eddies, 32, 1, dice);
    return normalised_noise(swirled(std::move(sheet), std::move(eddies), 0.6e-4F * size_px * size_px));
}

Image make_cirrus_map(int size_px, int seed) {
    NoiseDice dice(seed + 4);
    NoiseGrid bands(size_px, 1);
    for (const auto& [count, amplitude, stretch] : {std::tuple{8, 1.0F, 2},
                                                    {16, 0.8F, 4},
                                                    {32, 0.6F, 2},
                                                    {64, 0.45F, 4},
                                                    {64, 0.25F, 1},
                                                    {128, 0.25F, 2},
                                                    {256, 0.15F, 2}}) {
        add_swells(bands, count, amplitude, dice, stretch);
    }
    NoiseGrid eddies(size_px, 1);
    add_swells(eddies, 8, 1, dice);
    add_swells(eddies, 32, 0.06F, dice);
    return normalised_noise(swirled(std::move(bands), std::move(eddies), 1.2e-3F * size_px * size_px));
}

Image make_fibre_map(int size_px, int seed) {
    constexpr int tufts = 1400;
    constexpr int strands_per_tuft = 24;
    NoiseDice dice(seed + 5);
    NoiseGrid stream(size_px, 1);
    add_swells(stream, 4, 1.2F, dice);
    add_swells(stream, 16, 0.16F, dice);
    add_swells(stream, 64, 0.03F, dice);
    NoiseGrid fibres(size_px, 1);
    const auto scatter = [&] {
        // Only braces fix the order of the rolls.
        const glm::vec4 rolls{dice.roll(), dice.roll(), dice.roll(), dice.roll()};
        return glm::vec2(rolls.x - rolls.y, rolls.z - rolls.w);
    };
    for (int tuft = 0; tuft < tufts; ++tuft) {
        const glm::vec2 head_px = glm::vec2{dice.roll(), dice.roll()} * static_cast<float>(size_px);
        const float length_px = 0.025F * size_px * std::exp2(3 * dice.roll());
        const glm::vec2 hook = 0.9F * scatter();
        for (int strand = 0; strand < strands_per_tuft; ++strand) {
            const glm::vec2 start_px = head_px + scatter() * glm::vec2(0.4F, 0.12F) * length_px;
            const glm::vec2 drift = hook + 0.2F * scatter();
            const float share = dice.roll();
            add_strand(fibres, stream, start_px, drift, length_px * (0.4F + 0.6F * share),
                       0.3F + dice.roll());
        }
    }
    for (float& value : fibres.values) {
        value = std::sqrt(value + 0.4F);
    }
    // Strands are knotted, not combed smooth.
    add_swells(fibres, 128, 0.3F, dice);
    add_swells(fibres, 256, 0.25F, dice);
    return normalised_noise(fibres);
}

Image make_front_map(int size_px, int seed) {
    NoiseDice dice(seed + 1);
    NoiseGrid fronts(size_px, 1);
    for (int cells = 4; cells <= size_px / 4; cells *= 2) {
        add_swells(fronts, cells, std::pow(static_cast<float>(cells), -0.45F), dice);
    }
    NoiseGrid stream(size_px, 1);
    add_swells(stream, 4, 1, dice);

    return normalised_noise(swirled(std::move(fronts), std::move(stream), 0.005F * size_px * size_px));
}

Pixels<std::uint8_t> make_billow_noise(int size_px) {
    return cube_of_octaves(size_px, [&](int octave) {
        NoiseDice dice(octave);
        NoiseGrid billows(size_px, size_px);
        add_billows(billows, std::array{3, 6, 11, 20}[octave], 1, dice);
        return billows;
    });
}

Pixels<std::uint8_t> make_wisp_noise(int size_px) {
    constexpr int eddy_cells = 8;
    constexpr float eddy_reach = 0.055F;
    NoiseDice eddy_dice(4);
    std::array eddies{random_cube(eddy_cells, eddy_dice), random_cube(eddy_cells, eddy_dice),
                      random_cube(eddy_cells, eddy_dice)};
    // Every octave is dragged alike, so together they draw out into shreds.
    std::vector<glm::vec3> places(static_cast<std::size_t>(size_px) * size_px * size_px);
    parallel_for(static_cast<int>(places.size()) / size_px, [&](int row) {
        for (int x = 0; x < size_px; ++x) {
            glm::vec3 place =
                glm::vec3(glm::ivec3(x, row % size_px, row / size_px)) / static_cast<float>(size_px);
            for (int axis = 0; axis < 3; ++axis) {
                place[axis] += eddy_reach * eased_value(eddies[axis], place * static_cast<float>(eddy_cells));
            }
            places[row * size_px + x] = place;
        }
    });
    return cube_of_octaves(size_px, [&](int octave) {
        NoiseDice dice(5 + octave);
        NoiseGrid wisps(size_px, size_px);
        if (octave >= 2) {
            add_billows(wisps, octave == 2 ? 6 : 13, 1, dice);
            return wisps;
        }
        NoiseGrid coarse = random_cube(octave == 0 ? 4 : 16, dice);
        NoiseGrid fine = random_cube(2 * coarse.size, dice);
        std::ranges::transform(places, wisps.values.begin(), [&](const glm::vec3& place) {
            return eased_value(coarse, place * static_cast<float>(coarse.size)) +
                   0.8F * eased_value(fine, place * static_cast<float>(fine.size));
        });
        return wisps;
    });
}

} // namespace flyover
