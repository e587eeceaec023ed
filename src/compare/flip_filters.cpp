#include "compare/flip_filters.h"

#include "core/parallel.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace flyover {
namespace {

/// Taps are applied this many pairs at a time, so that their weights and the sum stay in registers.
constexpr int tap_group = 5;

template <bool Odd>
inline void add_tap_group(const float* input, std::ptrdiff_t step, int first_tap, const float* weights,
                          const float* base, float base_weight, int count, float* output) {
    const float w0 = weights[0];
    const float w1 = weights[1];
    const float w2 = weights[2];
    const float w3 = weights[3];
    const float w4 = weights[4];
    const float* ahead = input + first_tap * step;
    const float* behind = input - first_tap * step;
#pragma omp simd
    for (int x = 0; x < count; ++x) {
        const auto pair = [=](int tap) {
            return Odd ? ahead[x + tap * step] - behind[x - tap * step]
                       : ahead[x + tap * step] + behind[x - tap * step];
        };
        output[x] = (base_weight * base[x] + w0 * pair(0)) + (w1 * pair(1) + w2 * pair(2)) +
                    (w3 * pair(3) + w4 * pair(4));
    }
}

FLYOVER_VECTORISED void apply_tap_groups(const float* input, std::ptrdiff_t step, float centre_weight,
                                         const std::vector<float>& side_weights, bool odd, int count,
                                         float* output) {
    for (int done = 0; done < static_cast<int>(side_weights.size()); done += tap_group) {
        const float* base = done == 0 ? input : output;
        const float base_weight = done == 0 ? centre_weight : 1;
        if (odd) {
            add_tap_group<true>(input, step, done + 1, &side_weights[done], base, base_weight, count, output);
        } else {
            add_tap_group<false>(input, step, done + 1, &side_weights[done], base, base_weight, count,
                                 output);
        }
    }
}

double mirrored_sum(const std::vector<double>& weights) {
    return 2 * std::accumulate(weights.begin(), weights.end(), 0.0) - weights.front();
}

std::vector<double> gaussian_weights(double sigma_px, int radius_px) {
    std::vector<double> weights(radius_px + 1);
    for (int i = 0; i <= radius_px; ++i) {
        weights[i] = std::exp(-i * i / (2 * sigma_px * sigma_px));
    }
    return weights;
}

MirroredKernel blur_kernel(std::vector<double> weights) {
    const double sum = mirrored_sum(weights);
    for (double& weight : weights) {
        weight /= sum;
    }
    return {weights, false};
}

/// `spread` is the paper's b, in square degrees. All terms share the support of the widest.
std::vector<double> sensitivity_weights(double spread, double pixels_per_degree) {
    const auto sigma_px = [&](double b) { return pixels_per_degree * std::sqrt(b / 2) / std::numbers::pi; };
    return gaussian_weights(sigma_px(spread), static_cast<int>(std::ceil(3 * sigma_px(0.04))));
}

double sensitivity_term_weight(double amplitude, double spread, double pixels_per_degree) {
    const double sum = mirrored_sum(sensitivity_weights(spread, pixels_per_degree));
    return amplitude * std::sqrt(std::numbers::pi / spread) * sum * sum;
}

float wide_blue_yellow_share(double pixels_per_degree) {
    const double wide = sensitivity_term_weight(34.1, 0.04, pixels_per_degree);
    return static_cast<float>(wide / (wide + sensitivity_term_weight(13.5, 0.025, pixels_per_degree)));
}

double feature_sigma_px(double pixels_per_degree) {
    return 0.5 * 0.082 * pixels_per_degree;
}

std::vector<double> feature_weights(double pixels_per_degree) {
    const double sigma_px = feature_sigma_px(pixels_per_degree);
    return gaussian_weights(sigma_px, static_cast<int>(std::ceil(3 * sigma_px)));
}

MirroredKernel edge_kernel(double pixels_per_degree) {
    std::vector<double> weights = feature_weights(pixels_per_degree);
    for (std::size_t i = 0; i < weights.size(); ++i) {
        weights[i] *= static_cast<double>(i);
    }
    const double one_side = mirrored_sum(weights) / 2;
    for (double& weight : weights) {
        weight /= one_side;
    }
    return {weights, true};
}

/// The positive taps add up to 1, and the negative ones to -1.
MirroredKernel point_kernel(double pixels_per_degree) {
    std::vector<double> weights = feature_weights(pixels_per_degree);
    double positive = 0;
    double negative = 0;
    for (std::size_t i = 0; i < weights.size(); ++i) {
        weights[i] *= std::pow(static_cast<double>(i) / feature_sigma_px(pixels_per_degree), 2) - 1;
        (weights[i] > 0 ? positive : negative) += std::abs(weights[i]) * (i == 0 ? 1 : 2);
    }
    for (double& weight : weights) {
        weight /= weight > 0 ? positive : negative;
    }
    return {weights, false};
}

} // namespace

MirroredKernel::MirroredKernel(const std::vector<double>& weights, bool odd)
    : centre_weight_(static_cast<float>(weights.front())), side_weights_(weights.begin() + 1, weights.end()),
      odd_(odd) {
    // The tails of the narrow blurs are lost in a float's rounding.
    while (side_weights_.size() > 1 && std::abs(side_weights_.back()) < 2e-7F) {
        side_weights_.pop_back();
    }
    side_weights_.resize((side_weights_.size() + tap_group - 1) / tap_group * tap_group);
}

void MirroredKernel::apply(const float* input, std::ptrdiff_t step, int count, float* output) const {
    apply_tap_groups(input, step, centre_weight_, side_weights_, odd_, count, output);
}

FlipFilters::FlipFilters(double pixels_per_degree)
    : achromatic(blur_kernel(sensitivity_weights(0.0047, pixels_per_degree))),
      red_green(blur_kernel(sensitivity_weights(0.0053, pixels_per_degree))),
      blue_yellow_wide(blur_kernel(sensitivity_weights(0.04, pixels_per_degree))),
      blue_yellow_narrow(blur_kernel(sensitivity_weights(0.025, pixels_per_degree))),
      wide_share(wide_blue_yellow_share(pixels_per_degree)),
      smooth(blur_kernel(feature_weights(pixels_per_degree))), edge(edge_kernel(pixels_per_degree)),
      point(point_kernel(pixels_per_degree)) {}

int FlipFilters::reach() const {
    return std::max({blue_yellow_wide.reach(), smooth.reach(), edge.reach(), point.reach()});
}

} // namespace flyover
