#include "film/sweep/measures.h"

#include "core/parallel.h"

#include <algorithm>
#include <cmath>

namespace flyover {
namespace {

struct RowTotals {
    std::uint32_t clipped = 0;
    std::uint32_t crushed = 0;
    /// In 256ths of a code.
    std::uint32_t luma = 0;
};

std::uint32_t luma_256ths(const std::uint8_t* rgb) {
    return 54U * rgb[0] + 183U * rgb[1] + 19U * rgb[2];
}

FLYOVER_VECTORISED RowTotals total_row(const std::uint8_t* row, std::ptrdiff_t width) {
    std::uint32_t clipped = 0;
    std::uint32_t crushed = 0;
    std::uint32_t luma = 0;
#pragma omp simd reduction(+ : clipped, crushed, luma)
    for (std::ptrdiff_t x = 0; x < width; ++x) {
        const std::uint8_t* rgb = row + 3 * x;
        clipped += ((rgb[0] + 1U) | (rgb[1] + 1U) | (rgb[2] + 1U)) >> 8U;
        crushed += (rgb[0] | rgb[1] | rgb[2]) == 0 ? 1 : 0;
        luma += luma_256ths(rgb);
    }
    return {clipped, crushed, luma};
}

} // namespace

PictureMeasures measure_picture(const Picture& picture) {
    PictureMeasures measures;
    const double pixels = static_cast<double>(picture.width) * picture.height;
    const int row_step = 1 + picture.height / 100;
    std::array<int, 64> counts{};
    int counted = 0;
    for (int y = 0; y < picture.height; ++y) {
        const RowTotals totals = total_row(picture.row(y), picture.width);
        measures.clipped += totals.clipped;
        measures.crushed += totals.crushed;
        measures.mean += totals.luma;
        for (int x = 0; y % row_step == 0 && x < picture.width; ++x, ++counted) {
            ++counts[luma_256ths(picture.row(y) + 3 * x) / 1024];
        }
    }
    measures.clipped /= pixels;
    measures.crushed /= pixels;
    measures.mean /= pixels * 256 * 255;
    std::ranges::transform(counts, measures.histogram.begin(), [&](double count) { return count / counted; });
    return measures;
}

double PictureMeasures::badness() const {
    double variance = 0;
    for (int bin = 0; bin < std::ssize(histogram); ++bin) {
        variance += histogram[bin] * std::pow((bin + 0.5) / histogram.size() - mean, 2);
    }
    return std::abs(mean - 0.46) + std::abs(std::sqrt(variance) - 0.22) / 2 + 2 * clipped + 2 * crushed;
}

} // namespace flyover
