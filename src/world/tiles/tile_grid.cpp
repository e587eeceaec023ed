#include "world/tiles/tile_grid.h"

#include "core/parallel.h"
#include "world/tiles/noise.h"

#include <array>

namespace flyover {
namespace {

constexpr float packed_steps_per_unit = 2048;

inline float cubic_midpoint(float a, float b, float c, float d) {
    return (b + c) * (9.0F / 16) - (a + d) * (1.0F / 16);
}

template <typename Value>
inline Field upsample_cubic(const TileGrid<Value, tile_apron>& parent, const TileAddress& child,
                            float scale) {
    constexpr int stride = Field::stride;
    constexpr int margin = tile_apron / 2 + 1;
    constexpr int span = tile_cells / 2 + 2 * margin + 1;
    const glm::ivec2 corner = child.corner_in_parent();
    Field fine(0);
    std::array<float, span> line{};
    for (int row = Field::first; row <= Field::last; ++row) {
        const Value* source = parent[corner.y + (row >> 1)] + corner.x - margin;
        // NOLINTNEXTLINE(bugprone-branch-clone): the check does not look inside the pragmas.
        if ((row & 1) == 0) {
#pragma omp simd
            for (int i = 0; i < span; ++i) {
                line[i] = source[i] * scale;
            }
        } else {
#pragma omp simd
            for (int i = 0; i < span; ++i) {
                line[i] = cubic_midpoint(source[i - stride], source[i], source[i + stride],
                                         source[i + 2 * stride]) *
                          scale;
            }
        }
        float* target = fine[row] + Field::first;
#pragma omp simd
        for (int i = 0; i < stride / 2; ++i) {
            target[2 * i] = line[i + 1];
            target[2 * i + 1] = cubic_midpoint(line[i], line[i + 1], line[i + 2], line[i + 3]);
        }
        target[stride - 1] = line[stride / 2 + 1];
    }
    return fine;
}

} // namespace

FLYOVER_VECTORISED PackedField pack(const Field& field) {
    PackedField packed(0);
    const float* source = field.values().data();
    std::int16_t* target = packed.values().data();
#pragma omp simd
    for (int i = 0; i < Field::stride * Field::stride; ++i) {
        const float steps = source[i] * packed_steps_per_unit;
        target[i] = static_cast<std::int16_t>(steps < -32'000 ? -32'000 : steps > 32'000 ? 32'000 : steps);
    }
    return packed;
}

FLYOVER_VECTORISED Field unpack(const PackedField& field) {
    Field unpacked(0);
    std::ranges::transform(field.values(), unpacked.values().begin(),
                           [](std::int16_t steps) { return steps / packed_steps_per_unit; });
    return unpacked;
}

FLYOVER_VECTORISED static Field upsample_floats(const Field& parent, const TileAddress& child) {
    return upsample_cubic(parent, child, 1);
}

FLYOVER_VECTORISED static Field upsample_packed(const PackedField& parent, const TileAddress& child) {
    return upsample_cubic(parent, child, 1 / packed_steps_per_unit);
}

Field upsample(const Field& parent, const TileAddress& child) {
    return upsample_floats(parent, child);
}

Field upsample(const PackedField& parent, const TileAddress& child) {
    return upsample_packed(parent, child);
}

FLYOVER_VECTORISED void add_octave(Field& field, const TileAddress& address, float strength,
                                   std::uint32_t salt) {
    const int first_x = address.first_sample().x;
    for (int row = Field::first; row <= Field::last; ++row) {
        float* values = field[row];
        const int z = address.first_sample().y + row;
#pragma omp simd
        for (int column = Field::first; column <= Field::last; ++column) {
            values[column] += strength * land::random_signed(first_x + column, z, salt);
        }
    }
}

Layer<float> crop(const Field& field) {
    return per_place([&](int column, int row) { return field[row][column]; });
}

Layer<float> crop(const PackedField& field) {
    return per_place([&](int column, int row) { return field[row][column] / packed_steps_per_unit; });
}

Layer<float> upsample(const Layer<float>& parent, const TileAddress& child) {
    const glm::ivec2 corner = child.corner_in_parent();
    Layer<float> fine(0);
    for (int row = 0; row <= tile_cells; ++row) {
        const float* north = parent[corner.y + row / 2] + corner.x;
        const float* south = parent[corner.y + (row + 1) / 2] + corner.x;
        float* target = fine[row];
#pragma omp simd
        for (int i = 0; i < tile_cells / 2; ++i) {
            target[2 * i] = (north[i] + south[i]) / 2;
            target[2 * i + 1] = (north[i] + south[i] + north[i + 1] + south[i + 1]) / 4;
        }
        target[tile_cells] = (north[tile_cells / 2] + south[tile_cells / 2]) / 2;
    }
    return fine;
}

} // namespace flyover
