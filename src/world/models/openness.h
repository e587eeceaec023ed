#pragma once

#include "world/models/figure.h"

namespace flyover {

/// Sets each vertex's `openness` (ambient occlusion) by looking at the figure from all round.
void bake_openness(Figure& figure);

} // namespace flyover
