#include "assets/sky/cube.h"

#include "assets/sky/panorama.h"
#include "core/parallel.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <cmath>

namespace flyover {
namespace {

/// Where a face lies in the world, whose Z is south, and which ways its columns and rows run.
struct FaceAxes {
    glm::vec3 centre;
    glm::vec3 right;
    glm::vec3 down;
};

constexpr std::array<FaceAxes, 6> face_axes{{{{1, 0, 0}, {0, 0, 1}, {0, -1, 0}},
                                             {{-1, 0, 0}, {0, 0, -1}, {0, -1, 0}},
                                             {{0, 1, 0}, {1, 0, 0}, {0, 0, -1}},
                                             {{0, -1, 0}, {1, 0, 0}, {0, 0, 1}},
                                             {{0, 0, -1}, {1, 0, 0}, {0, -1, 0}},
                                             {{0, 0, 1}, {-1, 0, 0}, {0, -1, 0}}}};

Image cut_face(const Image& sheet, int size_px, int column, int row, bool upside_down = false) {
    Image face(size_px, size_px, 3);
    for (int y = 0; y < size_px; ++y) {
        for (int x = 0; x < size_px; ++x) {
            std::copy_n(sheet.at(column * size_px + x, row * size_px + y), 3,
                        upside_down ? face.at(size_px - 1 - x, size_px - 1 - y) : face.at(x, y));
        }
    }
    return face;
}

class CubeSampler {
public:
    explicit CubeSampler(const Cube& cube)
        : cube_(cube), last_(cube.faces[0].width - 1), middle_px_(0.5F * last_),
          half_side_px_(cube.samples_on_edges && last_ > 0 ? middle_px_ : middle_px_ + 0.5F) {}

    glm::vec3 bilinear(const glm::vec3& direction) const {
        const auto [face, point_px] = locate(direction);
        const glm::ivec2 corner(glm::floor(point_px));
        const glm::vec2 weight = point_px - glm::vec2(corner);
        return glm::mix(glm::mix(texel(face, corner), texel(face, corner + glm::ivec2(1, 0)), weight.x),
                        glm::mix(texel(face, corner + glm::ivec2(0, 1)), texel(face, corner + 1), weight.x),
                        weight.y);
    }

private:
    struct Place {
        int face;
        glm::vec2 point_px;
    };

    Place locate(const glm::vec3& direction) const {
        const glm::vec3 size = glm::abs(direction);
        int face = direction.z < 0 ? 4 : 5;
        if (size.x >= size.y && size.x >= size.z) {
            face = direction.x > 0 ? 0 : 1;
        } else if (size.y >= size.z) {
            face = direction.y > 0 ? 2 : 3;
        }
        const FaceAxes& axes = face_axes[face];
        const glm::vec2 across(glm::dot(direction, axes.right), glm::dot(direction, axes.down));
        return {face, middle_px_ + across * (half_side_px_ / glm::dot(direction, axes.centre))};
    }

    /// A texel past the edge of its face comes from the face beside it.
    glm::vec3 texel(int face, glm::ivec2 index) const {
        if (std::min(index.x, index.y) < 0 || std::max(index.x, index.y) > last_) {
            const FaceAxes& axes = face_axes[face];
            const glm::vec2 across = (glm::vec2(index) - middle_px_) / half_side_px_;
            const Place beside = locate(axes.centre + across.x * axes.right + across.y * axes.down);
            face = beside.face;
            index = glm::clamp(glm::ivec2(glm::round(beside.point_px)), 0, last_);
        }
        return glm::make_vec3(cube_.faces[face].at(index.x, index.y));
    }

    const Cube& cube_;
    int last_;
    float middle_px_;
    float half_side_px_;
};

} // namespace

Cube cube_from_strip(const Image& strip, std::string_view order) {
    const bool across = strip.width > strip.height;
    Cube cube;
    for (int face = 0; face < 6; ++face) {
        const int place = static_cast<int>(order.find("EWUDNS"[face]));
        cube.faces[face] =
            across ? cut_face(strip, strip.height, place, 0) : cut_face(strip, strip.width, 0, place);
    }
    return cube;
}

Cube cube_from_cross(const Image& cross) {
    const bool across = cross.width > cross.height;
    const int size_px = std::min(cross.width, cross.height) / 3;
    return {{cut_face(cross, size_px, 2, 1), cut_face(cross, size_px, 0, 1), cut_face(cross, size_px, 1, 0),
             cut_face(cross, size_px, 1, 2), cut_face(cross, size_px, 1, 1),
             across ? cut_face(cross, size_px, 3, 1) : cut_face(cross, size_px, 1, 3, true)}};
}

Image panorama_from_cube(const Cube& cube, int taps) {
    const int width_px = std::clamp(4 * cube.faces[0].width, 64, max_panorama_width_px);
    Image panorama(width_px, width_px / 2, 3);
    std::vector<glm::vec3> headings(width_px * taps);
    for (int i = 0; i < width_px * taps; ++i) {
        headings[i] = panorama_direction(panorama, (i + 0.5) / taps, panorama.height / 2.0);
    }
    const CubeSampler sampler(cube);
    parallel_for(panorama.height, [&](int y) {
        for (int tap = 0; tap < taps; ++tap) {
            const glm::vec3 east = panorama_direction(panorama, width_px / 2.0, y + (tap + 0.5) / taps);
            for (int i = 0; i < width_px * taps; ++i) {
                const glm::vec3 sample = sampler.bilinear(headings[i] * east.x + glm::vec3(0, east.y, 0));
                for (int channel = 0; channel < 3; ++channel) {
                    panorama.at(i / taps, y)[channel] += sample[channel] / (taps * taps);
                }
            }
        }
    });
    return panorama;
}

} // namespace flyover
