#pragma once

#include "world/models/figure.h"

namespace flyover {

/// Sets each vertex's `ambient_occlusion` by looking at the figure from all round.
void bake_ambient_occlusion(Figure& figure);

/// A ball that hides as much sky from its neighbours as a figure does.
struct Occluder {
    glm::dvec3 centre_m{0};
    double radius_m = 0;
};

/// Of a figure whose ambient occlusion has been baked.
Occluder occluder_of(const Figure& figure);

} // namespace flyover
