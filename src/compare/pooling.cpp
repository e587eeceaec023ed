#include "compare/pooling.h"

#include <algorithm>
#include <numeric>

namespace flyover {
namespace {

constexpr int error_bin_count = 4096;

int error_bin(float error) {
    return std::min(static_cast<int>(error * error_bin_count), error_bin_count - 1);
}

/// Exact, though only the bin that holds the answer is sorted.
float weighted_median_error(const Image& errors, const std::vector<double>& bin_sums, double total) {
    double sum = 0;
    int bin = 0;
    while (bin + 1 < error_bin_count && sum + bin_sums[bin] <= total / 2) {
        sum += bin_sums[bin++];
    }
    std::vector<float> members;
    for (const float error : errors.samples) {
        if (error_bin(error) == bin && error > 0) {
            members.push_back(error);
        }
    }
    std::ranges::sort(members);
    for (const float error : members) {
        sum += error;
        if (sum > total / 2) {
            return error;
        }
    }
    return members.empty() ? 0 : members.back();
}

} // namespace

PooledErrors pool_errors(const Image& errors, std::size_t counted_pixels) {
    std::vector<double> bin_sums(error_bin_count);
    float largest = 0;
    for (const float error : errors.samples) {
        bin_sums[error_bin(error)] += error;
        largest = std::max(largest, error);
    }
    const double total = std::accumulate(bin_sums.begin(), bin_sums.end(), 0.0);
    return {total / static_cast<double>(counted_pixels), largest,
            weighted_median_error(errors, bin_sums, total)};
}

Region worst_region(const Image& errors) {
    const int width = std::min(region_side_px, errors.width);
    const int height = std::min(region_side_px, errors.height);
    std::vector<double> column_sums(errors.width);
    Region worst;
    for (int y = 0; y < errors.height; ++y) {
        for (int x = 0; x < errors.width; ++x) {
            column_sums[x] += *errors.at(x, y);
            column_sums[x] -= y >= height ? *errors.at(x, y - height) : 0;
        }
        double sum = 0;
        for (int x = 0; x < errors.width && y + 1 >= height; ++x) {
            sum += column_sums[x] - (x >= width ? column_sums[x - width] : 0);
            if (x + 1 >= width && sum > worst.error) {
                worst = {sum, x + 1 - width, y + 1 - height};
            }
        }
    }
    worst.error /= width * height;
    return worst;
}

} // namespace flyover
