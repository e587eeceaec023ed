// Andersson, Nilsson, Akenine-Möller, Oskarsson, Åström and Fairchild, "FLIP: A Difference Evaluator for
// Alternating Images", 2020. The image is cut into tiles that stay in the cache through every exposure.
#include "compare/flip.h"

#include "compare/flip_color.h"
#include "compare/flip_filters.h"
#include "core/parallel.h"

#include <algorithm>
#include <array>
#include <memory>

namespace flyover {
namespace {

constexpr int flip_tile_width = 192;
constexpr int flip_tile_height = 96;
/// Rows are whole vectors long, so that no loop has a slow remainder.
constexpr int flip_lanes = 16;

/// Samples that begin a cache line, so that no vector read down a column straddles two.
class AlignedSamples {
public:
    explicit AlignedSamples(int count) : storage_(count + flip_lanes) {
        void* start = storage_.data();
        std::size_t space = storage_.size() * sizeof(float);
        data_ =
            static_cast<float*>(std::align(flip_lanes * sizeof(float), count * sizeof(float), start, space));
    }
    AlignedSamples(const AlignedSamples&) = delete;
    AlignedSamples& operator=(const AlignedSamples&) = delete;

    float* data() const { return data_; }

private:
    std::vector<float> storage_;
    float* data_;
};

/// One row of a tile as the eye receives it.
struct alignas(flip_lanes * sizeof(float)) SeenRow {
    using Samples = std::array<float, flip_tile_width>;
    Samples achromatic;
    Samples red_green;
    Samples blue_yellow_wide;
    Samples blue_yellow_narrow;
    Samples edge_x;
    Samples edge_y;
    Samples point_x;
    Samples point_y;
};

FLYOVER_VECTORISED void split_into_planes(const float* rgb, std::ptrdiff_t count, std::ptrdiff_t plane_size,
                                          float* planes) {
#pragma omp simd
    for (std::ptrdiff_t i = 0; i < count; ++i) {
        planes[i] = rgb[3 * i];
        planes[plane_size + i] = rgb[3 * i + 1];
        planes[2 * plane_size + i] = rgb[3 * i + 2];
    }
}

FLYOVER_VECTORISED void convert_to_opponent(const float* rgb_planes, int count, float* opponent_planes) {
    using vector_math::saturate;
#pragma omp simd
    for (int i = 0; i < count; ++i) {
        const flip_color::Triple color = flip_color::opponent(
            saturate(rgb_planes[i]), saturate(rgb_planes[count + i]), saturate(rgb_planes[2 * count + i]));
        opponent_planes[i] = color.a;
        opponent_planes[count + i] = color.b;
        opponent_planes[2 * count + i] = color.c;
    }
}

struct SeenPixel {
    flip_color::Triple lab;
    float edge;
    float point;
};

inline SeenPixel seen_pixel(const SeenRow& row, int x, float wide_share) {
    const float blue_yellow =
        wide_share * row.blue_yellow_wide[x] + (1 - wide_share) * row.blue_yellow_narrow[x];
    return {flip_color::hunt_lab(row.achromatic[x], row.red_green[x], blue_yellow),
            std::sqrt(row.edge_x[x] * row.edge_x[x] + row.edge_y[x] * row.edge_y[x]),
            std::sqrt(row.point_x[x] * row.point_x[x] + row.point_y[x] * row.point_y[x])};
}

inline float flip_pixel_error(const SeenRow& reference, const SeenRow& test, int x, float wide_share) {
    const SeenPixel p = seen_pixel(reference, x, wide_share);
    const SeenPixel q = seen_pixel(test, x, wide_share);
    return vector_math::pow(flip_color::color_error(p.lab.a - q.lab.a, p.lab.b - q.lab.b, p.lab.c - q.lab.c),
                            1 - flip_color::feature_error(p.edge - q.edge, p.point - q.point));
}

FLYOVER_VECTORISED void keep_larger_errors(const SeenRow& reference, const SeenRow& test, float wide_share,
                                           int count, float* errors) {
#pragma omp simd
    for (int x = 0; x < count; ++x) {
        errors[x] = vector_math::at_least(errors[x], flip_pixel_error(reference, test, x, wide_share));
    }
}

/// A tile of one image with the apron that the filters read, as three planes.
class FlipTile {
public:
    explicit FlipTile(const FlipFilters& filters)
        : filters_(filters), apron_(filters.reach()),
          stride_((flip_tile_width + 2 * apron_ + flip_lanes - 1) / flip_lanes * flip_lanes),
          plane_size_(stride_ * (flip_tile_height + 2 * apron_)), light_(3 * plane_size_),
          opponent_(3 * plane_size_), column_sums_(stride_) {}

    /// Beyond the image, its edge repeats.
    void load(const Image& image, int left, int top) {
        const int before = std::max(apron_ - left, 0);
        const int first_x = left - apron_ + before;
        const int inside = std::min(stride_ - before, image.width - first_x);
        for (int y = 0; y < flip_tile_height + 2 * apron_; ++y) {
            float* red = light_.data() + y * stride_;
            split_into_planes(image.at(first_x, std::clamp(top - apron_ + y, 0, image.height - 1)), inside,
                              plane_size_, red + before);
            for (float* row : {red, red + plane_size_, red + 2 * plane_size_}) {
                std::fill(row, row + before, row[before]);
                std::fill(row + before + inside, row + stride_, row[before + inside - 1]);
            }
        }
    }

    bool has_same_light(const FlipTile& other) const {
        return std::equal(light_.data(), light_.data() + 3 * plane_size_, other.light_.data());
    }

    void expose(std::optional<FlipCurve> curve, float gain) {
        if (curve) {
            apply_flip_curve(*curve, gain, light_.data(), plane_size_, opponent_.data());
        }
        convert_to_opponent(curve ? opponent_.data() : light_.data(), plane_size_, opponent_.data());
    }

    const SeenRow& see_row(int y) {
        const float* achromatic = opponent_.data() + (y + apron_) * stride_;
        const float* red_green = achromatic + plane_size_;
        const float* blue_yellow = red_green + plane_size_;
        blur(red_green, filters_.red_green, seen_.red_green);
        blur(blue_yellow, filters_.blue_yellow_wide, seen_.blue_yellow_wide);
        blur(blue_yellow, filters_.blue_yellow_narrow, seen_.blue_yellow_narrow);
        blur(achromatic, filters_.achromatic, seen_.achromatic);
        filter_down(achromatic, filters_.smooth);
        filter_across(filters_.edge, seen_.edge_x);
        filter_across(filters_.point, seen_.point_x);
        filter_down(achromatic, filters_.edge);
        filter_across(filters_.smooth, seen_.edge_y);
        filter_down(achromatic, filters_.point);
        filter_across(filters_.smooth, seen_.point_y);
        return seen_;
    }

private:
    void filter_down(const float* row, const MirroredKernel& kernel) {
        kernel.apply(row, stride_, stride_, column_sums_.data());
    }
    void filter_across(const MirroredKernel& kernel, SeenRow::Samples& output) {
        kernel.apply(column_sums_.data() + apron_, 1, flip_tile_width, output.data());
    }
    void blur(const float* row, const MirroredKernel& kernel, SeenRow::Samples& output) {
        filter_down(row, kernel);
        filter_across(kernel, output);
    }

    const FlipFilters& filters_;
    int apron_;
    int stride_;
    int plane_size_;
    AlignedSamples light_;
    AlignedSamples opponent_;
    AlignedSamples column_sums_;
    SeenRow seen_{};
};

} // namespace

Image flip_errors(const Image& reference, const Image& test, double pixels_per_degree,
                  std::optional<FlipCurve> hdr_curve) {
    const FlipFilters filters(pixels_per_degree);
    const std::vector<float> gains = hdr_curve ? flip_gains(reference, test, *hdr_curve) : std::vector{1.0F};
    Image errors(reference.width, reference.height, 1);
    parallel_for((errors.height + flip_tile_height - 1) / flip_tile_height, [&](int band) {
        const int top = band * flip_tile_height;
        FlipTile reference_tile(filters);
        FlipTile test_tile(filters);
        for (int left = 0; left < errors.width; left += flip_tile_width) {
            reference_tile.load(reference, left, top);
            test_tile.load(test, left, top);
            if (reference_tile.has_same_light(test_tile)) {
                continue;
            }
            for (const float gain : gains) {
                reference_tile.expose(hdr_curve, gain);
                test_tile.expose(hdr_curve, gain);
                for (int y = 0; y < std::min(flip_tile_height, errors.height - top); ++y) {
                    keep_larger_errors(reference_tile.see_row(y), test_tile.see_row(y), filters.wide_share,
                                       std::min(flip_tile_width, errors.width - left),
                                       errors.at(left, top + y));
                }
            }
        }
    });
    return errors;
}

} // namespace flyover
