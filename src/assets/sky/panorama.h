#pragma once

#include "image/image.h"
#include "scene/sky_settings.h"

#include <glm/vec3.hpp>

namespace flyover {

/// Wider maps are halved until they fit.
inline constexpr int max_panorama_width_px = 8192;

/// Reads a sky map of any layout as an equirectangular picture in linear RGB, finite and never negative,
/// with east in its middle and south to the right of that. Rotation and intensity are not applied.
Image read_panorama(const SkyMapSettings& map);

/// The unit vector through a point of a panorama, given in pixels from its top left corner.
glm::dvec3 panorama_direction(const Image& panorama, double x_px, double y_px);

/// The solid angle of each pixel in a row.
double panorama_pixel_sr(const Image& panorama, int row);

/// The same panorama with fewer pixels and the same energy.
Image shrink_panorama(const Image& panorama, int width_px, int height_px);

} // namespace flyover
