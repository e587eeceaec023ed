#pragma once

#include <glm/common.hpp>
#include <glm/vec2.hpp>

#include <functional>
#include <vector>

// A CPU driver runs a whole shader even for pixels that it discards, so passes draw only the boxes that they
// need.
namespace flyover {

/// From the top left corner; `most_px` is just outside.
struct PixelBox {
    glm::ivec2 least_px{0};
    glm::ivec2 most_px{0};

    glm::ivec2 size_px() const { return most_px - least_px; }
    PixelBox grown(int margin_px, const glm::ivec2& limit_px) const {
        return {glm::max(least_px - margin_px, 0), glm::min(most_px + margin_px, limit_px)};
    }
    PixelBox joined(const PixelBox& other) const {
        return {glm::min(least_px, other.least_px), glm::max(most_px, other.most_px)};
    }
    bool meets(const PixelBox& other) const {
        return !PixelBox{glm::max(least_px, other.least_px), glm::min(most_px, other.most_px)}.empty();
    }
    bool empty() const { return least_px.x >= most_px.x || least_px.y >= most_px.y; }
};

inline constexpr int pixel_block_px = 16;

/// The blocks of a picture within `box` that `includes` picks, joined into few boxes that do not overlap.
std::vector<PixelBox> join_blocks(const glm::ivec2& size_px, const PixelBox& box,
                                  const std::function<bool(const PixelBox&)>& includes);

} // namespace flyover
