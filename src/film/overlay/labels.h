#pragma once

#include "film/overlay/pen.h"
#include "world/frame_state.h"

namespace flyover {

class World;

struct PinnedLabel {
    std::string text;
    glm::dvec3 position_m{0};
    Showing showing;
};

/// Where a world position falls in a frame of this size; nothing if it is behind the camera.
std::optional<Point> project_to_frame(const CameraState& camera, const glm::dvec3& position_m, int width,
                                      int height);

/// Labels fade as the ground hides their places, and as they run into earlier ones.
void draw_labels(Pen& pen, const std::vector<PinnedLabel>& labels, const World& world,
                 const FrameState& state);

} // namespace flyover
