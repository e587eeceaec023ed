#pragma once

#include "render/layers.h"
#include "render/view.h"

#include <functional>

namespace flyover {

/// An equirectangular picture from six perspective views. `whole` gives the eye, the orientation, the size
/// and the sample's offset; the middle of the picture faces where the camera does.
Layers draw_panorama(const View& whole, const std::function<Layers(const View&)>& draw_face);

} // namespace flyover
