#pragma once

#include "world/models/figure.h"

namespace flyover {

/// Sets each vertex's `openness` (ambient occlusion) by looking at the figure from all round.
void bake_openness(Figure& figure);

/// A ball that hides as much sky from its neighbours as a figure does.
struct Blot {
    glm::dvec3 centre_m{0};
    double radius_m = 0;
};

/// Of a figure whose openness has been baked.
Blot blot_of(const Figure& figure);

} // namespace flyover
