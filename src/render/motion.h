#pragma once

#include "image/image.h"
#include "render/common/view.h"
#include "world/frame_state.h"

namespace flyover {

class World;

/// What a camera sees at one time.
View camera_view(const CameraState& camera, int width_px, int height_px);

/// How far, to the right and down, what each pixel shows moves between two states, times `scale`.
/// `nearness` and `mesh_index` are as in `Layers`. Each mesh moves as a whole, and all else holds still.
Image motion_px(const World& world, const FrameState& from, const FrameState& to, const Image& nearness,
                const Image& mesh_index, double scale = 1);

} // namespace flyover
