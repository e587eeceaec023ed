#include "world/sky/cloud_field.h"

#include "shaders/sky/constants.h"
#include "world/space/sphere.h"

#include <glm/common.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <numeric>

namespace flyover {

namespace {

constexpr double cumulus_period_m = 64'000;
constexpr double cirrus_period_m = 150'000;
constexpr int share_steps = 4096;

Image make_cloud_map(CloudType type, int seed) {
    switch (type) {
    case CloudType::cumulus:
        return make_cumulus_map(512, seed);
    case CloudType::storm:
        return make_storm_map(512, seed);
    case CloudType::cirrus:
        return make_cirrus_map(sheet_map_px, seed);
    default:
        return make_sheet_map(sheet_map_px, seed);
    }
}

std::vector<double> shares_below_steps(const Image& map) {
    std::vector<double> shares(share_steps);
    for (const float value : map.samples) {
        shares[std::min(static_cast<int>(value * share_steps), share_steps - 1)] += 1.0 / map.pixel_count();
    }
    std::partial_sum(shares.begin(), shares.end(), shares.begin());
    return shares;
}

glm::dmat2 map_axes(const CloudLayer& layer, const glm::dvec2& downwind) {
    const auto along_wind = [&](double along_m, double across_m) {
        return glm::dmat2(downwind.x / along_m, -downwind.y / across_m, downwind.y / along_m,
                          downwind.x / across_m);
    };
    // The cells of a sheet are a few times as wide as it is deep, and join into rolls across the wind.
    const double cell_m =
        layer.type == CloudType::fog ? 1100 : 2.6 * std::clamp(layer.thickness_m(), 80.0, 800.0);
    switch (layer.type) {
    case CloudType::cumulus:
        return glm::dmat2(1 / cumulus_period_m);
    case CloudType::storm:
        return glm::dmat2(1 / (storm_scale * cumulus_period_m));
    case CloudType::cirrus:
        return along_wind(cirrus_period_m, cirrus_period_m);
    default:
        return along_wind(0.9 * sheet_map_cells * cell_m, 1.1 * sheet_map_cells * cell_m);
    }
}

/// This much of a cloud's rim, in units of its map, is too thin to count as cover. An anvil overhangs its
/// rim.
double thin_skirt(const CloudLayer& layer) {
    // In the order of CloudType.
    constexpr std::array rims{0.024, -0.008, 0.05, 0.065, 0.08};
    return rims[static_cast<std::size_t>(layer.type)] * std::sqrt(2 * layer.cover);
}

} // namespace

double CloudField::Map::exceeded_by(double share) const {
    const auto step =
        std::lower_bound(shares_below.begin(), shares_below.end() - 1, 1 - 1e-5 - share * (1 - 2e-5));
    return static_cast<double>(step - shares_below.begin() + 1) / share_steps;
}

CloudField::CloudField(const WorldSettings& world, const std::vector<CloudLayer>& layers,
                       double highest_eye_m)
    : world_(world), downwind_(-heading_direction(world.wind_from_deg)), billows_(make_billow_noise(64)),
      wisps_(make_wisp_noise(64)) {
    if (front_gain(highest_eye_m) > 0) {
        fronts_ = make_front_map(1024, world.seed);
    }
    std::array<int, 5> users{};
    for (const CloudLayer& layer : layers) {
        Map& map = maps_[map_index(layer.type)];
        const int earlier = users[map_index(layer.type)]++;
        if (earlier == 0) {
            map.values = make_cloud_map(layer.type, world.seed);
            map.shares_below = shares_below_steps(map.values);
        }
        // Layers that share a map read different parts of it.
        starts_.push_back(
            {map_axes(layer, downwind_), glm::dvec2(0.382, 0.271) * static_cast<double>(earlier)});
    }
    if (users[map_index(CloudType::cirrus)] > 0) {
        fibres_ = make_fibre_map(sheet_map_px, world.seed);
    }
}

glm::dvec2 CloudField::drift_m(CloudType type, double time_s) const {
    // Over the wind at 10 m.
    const double gain = type == CloudType::cirrus ? 4 : type == CloudType::fog ? 0.3 : 1.6;
    return downwind_ * (gain * world_.wind_speed_m_s * world_.time_scale * time_s);
}

double CloudField::front_gain(double eye_height_m) {
    return 2 * glm::smoothstep(13'000.0, 120'000.0, eye_height_m);
}

LayerPlacement CloudField::place(int index, const CloudLayer& layer, double time_s,
                                 double eye_height_m) const {
    const Map& map = maps_[map_index(layer.type)];
    // Near full cover the last holes must close too, and near none the last shreds must go, though detail
    // makes more of both.
    const double outline = map.exceeded_by(layer.cover) - thin_skirt(layer) -
                           0.14 * glm::smoothstep(0.9, 1.0, layer.cover) +
                           0.2 * (1 - glm::smoothstep(0.0, 0.005, layer.cover));
    double tallest = std::max(0.5 + 2.3 * cloud_noise_deviation - outline, 0.22);
    if (layer.type == CloudType::cumulus) {
        // Scattered clouds stay wider than they are tall, even if none then reaches the top of the layer.
        tallest = std::max(0.5 + 2.6 * cloud_noise_deviation - outline,
                           0.85 * layer.thickness_m() / cumulus_depth_m);
    } else if (layer.type == CloudType::storm) {
        tallest = std::max(map.exceeded_by(0.05 * layer.cover) - outline, 0.1);
    }
    // Fronts widen the spread of depths. The outline moves out as far, which keeps the cover.
    const double spread = std::hypot(1, front_gain(eye_height_m));
    LayerPlacement placed = starts_[index];
    placed.drift_m = drift_m(layer.type, time_s);
    placed.uv -= placed.uv_per_m * placed.drift_m;
    placed.bias = spread * (0.5 - outline) - 0.5;
    placed.tallest = spread * tallest;
    return placed;
}

} // namespace flyover
