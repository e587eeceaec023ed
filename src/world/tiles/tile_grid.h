#pragma once

#include "shaders/common/constants.h"
#include "world/space/bounds.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

// The land is a pyramid of square tiles fixed to the world. Samples lie on the corners of cells, so every
// other sample of a tile is also one of its parent's, and neighbours share their edges bit for bit.

namespace flyover {

inline constexpr int tile_cells = 1 << tile_cells_log2;
inline constexpr int tile_samples = tile_cells + 1;
/// Samples kept beyond each edge, so that a tile needs its parent alone and none of its neighbours.
inline constexpr int tile_apron = 8;
inline constexpr int top_level = 17;
/// Finer tiles start from their parents. This level and those above it stand alone.
inline constexpr int root_level = 13;

/// Level 0 has samples 12.5 cm apart, and each level doubles that.
constexpr double level_spacing_m(int level) {
    return (1 << level) / finest_samples_per_m;
}

/// The coarsest level whose spacing is at most `spacing_m`.
inline int level_for_spacing(double spacing_m) {
    return std::clamp(std::ilogb(spacing_m / level_spacing_m(0)), 0, top_level);
}

struct TileAddress {
    int level = 0;
    int x = 0;
    int z = 0;

    /// The sample at which a level's tile (0, 0) begins. Most scenes lie about the origin, so the coarse
    /// levels are moved to keep it away from the corners of their tiles, where it would need four of each.
    static constexpr int lattice_start(int level) { return -(43 << (top_level - level)); }

    static TileAddress containing(const glm::dvec2& xz_m, int level) {
        const glm::ivec2 index(
            glm::floor((xz_m / level_spacing_m(level) - 1.0 * lattice_start(level)) / (1.0 * tile_cells)));
        return {level, index.x, index.y};
    }

    // NOLINTNEXTLINE(modernize-use-nullptr): it takes the 0 that the compiler compares with for a pointer.
    auto operator<=>(const TileAddress&) const = default;

    TileAddress parent() const { return {level + 1, x >> 1, z >> 1}; }
    /// Quarters count west to east, then north to south.
    TileAddress child(int quarter) const { return {level - 1, 2 * x + quarter % 2, 2 * z + quarter / 2}; }
    double spacing_m() const { return level_spacing_m(level); }
    /// The place of sample (0, 0) in the level's endless lattice.
    glm::ivec2 first_sample() const { return glm::ivec2(x, z) * tile_cells + lattice_start(level); }
    /// The parent's sample that lies at sample (0, 0).
    glm::ivec2 corner_in_parent() const { return glm::ivec2(x & 1, z & 1) * (tile_cells / 2); }
    glm::dvec2 position_m(int column, int row) const {
        return glm::dvec2(first_sample() + glm::ivec2(column, row)) * spacing_m();
    }
    /// The inverse of `position_m`.
    glm::dvec2 sample_at(const glm::dvec2& xz_m) const {
        return xz_m / spacing_m() - glm::dvec2(first_sample());
    }
    Bounds bounds(int apron = 0) const {
        return {position_m(-apron, -apron), position_m(tile_cells + apron, tile_cells + apron)};
    }
};

/// One value for each sample of a tile and of `Apron` more on every side. Rows run west to east.
template <typename Value, int Apron>
class TileGrid {
public:
    static constexpr int first = -Apron;
    static constexpr int last = tile_cells + Apron;
    static constexpr int stride = tile_samples + 2 * Apron;

    /// An empty grid, which stands for a layer that the tile does not have.
    TileGrid() = default;
    explicit TileGrid(Value fill) : values_(stride * stride, fill) {}

    bool empty() const { return values_.empty(); }
    /// Points at column 0, so the apron has negative indices.
    Value* operator[](int row) { return values_.data() + (row + Apron) * stride + Apron; }
    const Value* operator[](int row) const { return values_.data() + (row + Apron) * stride + Apron; }
    /// By its place among all the values.
    Value operator()(int index) const { return values_[index]; }
    std::vector<Value>& values() { return values_; }
    const std::vector<Value>& values() const { return values_; }

    /// Bilinear, at a place within the grid.
    float interpolate(const glm::dvec2& sample) const {
        const glm::ivec2 corner = glm::clamp(glm::ivec2(glm::floor(sample)), first, last - 1);
        const glm::vec2 t(sample - glm::dvec2(corner));
        const Value* near = (*this)[corner.y] + corner.x;
        return glm::mix(glm::mix<float>(near[0], near[1], t.x),
                        glm::mix<float>(near[stride], near[stride + 1], t.x), t.y);
    }

private:
    std::vector<Value> values_;
};

using Field = TileGrid<float, tile_apron>;

template <typename Value>
using Layer = TileGrid<Value, 0>;

/// A field of values within ±16 at half the memory, for what a tile keeps only to hand to its children.
using PackedField = TileGrid<std::int16_t, tile_apron>;

PackedField pack(const Field& field);
Field unpack(const PackedField& field);

/// A tile's part of its parent's field, by cubic interpolation that keeps the shared samples.
/// It reads the parent's apron to a depth of 6.
Field upsample(const Field& parent, const TileAddress& child);
Field upsample(const PackedField& parent, const TileAddress& child);

/// Adds white noise, within ±`strength`, that is fixed to the level's lattice.
void add_octave(Field& field, const TileAddress& address, float strength, std::uint32_t salt);

/// Without the apron.
Layer<float> crop(const Field& field);
Layer<float> crop(const PackedField& field);

/// Evaluates `value(index)` for every sample of a tile, in one loop that the compiler can vectorise.
template <typename Function>
Layer<float> per_sample(const Function& value) {
    Layer<float> layer(0);
    float* values = layer.values().data();
#pragma omp simd
    for (int index = 0; index < tile_samples * tile_samples; ++index) {
        values[index] = value(index);
    }
    return layer;
}

/// The same for `value(column, row)`.
template <typename Function>
Layer<float> per_place(const Function& value) {
    Layer<float> layer(0);
    for (int row = 0; row <= tile_cells; ++row) {
        float* values = layer[row];
#pragma omp simd
        for (int column = 0; column <= tile_cells; ++column) {
            values[column] = value(column, row);
        }
    }
    return layer;
}

/// Upsampling by linear interpolation, which needs no apron.
Layer<float> upsample(const Layer<float>& parent, const TileAddress& child);

} // namespace flyover
