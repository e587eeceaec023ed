#pragma once

#include "scene/scene.h"
#include "support/places.h"
#include "world/land/ground.h"
#include "world/land/tile_pyramid.h"

#include <fmt/format.h>

#include <functional>

namespace flyover::testing {

/// `tables` is a scene without its version and camera.
inline Ground ground_of(const std::string& tables) {
    return Ground(
        parse_scene("version = 1\n" + tables + "\n[[camera.key]]\ntime = 0\nposition = [0, 9000, 0]\n"));
}

inline Ground ground_from_file(const std::filesystem::path& file, const std::string& more = "") {
    return ground_of(fmt::format("[terrain]\nfile = '{}'\n{}", file.string(), more));
}

/// Of the nearest sample of a level.
inline glm::dvec3 albedo_at(const Ground& ground, const glm::dvec2& xz_m, int level) {
    const TileAddress address = TileAddress::containing(xz_m, level);
    const glm::ivec2 sample(address.sample_at(xz_m) + 0.5);
    const auto codes = ground.tiles().cover(address)->albedo_and_sky[sample.y][sample.x];
    const glm::dvec3 root = glm::dvec3(codes[0], codes[1], codes[2]) / 255.0;
    return root * root;
}

/// An Esri ASCII grid with no projection, of 30 m cells, whose middle sample lies at the origin.
inline std::string ascii_grid(int radius, const std::function<double(int, int)>& height) {
    std::string text = fmt::format(
        "ncols {0}\nnrows {0}\nxllcorner 400000\nyllcorner 5000000\ncellsize 30\nNODATA_value -9999\n",
        2 * radius + 1);
    for (int z = -radius; z <= radius; ++z) {
        for (int x = -radius; x <= radius; ++x) {
            text += fmt::format("{:.3f} ", height(x, z));
        }
        text += '\n';
    }
    return text;
}

} // namespace flyover::testing
