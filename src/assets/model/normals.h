#pragma once

#include "assets/model/model.h"

namespace flyover {

/// Gives a normal to each vertex that lacks one, smooth except across creases, and then joins equal vertices.
void complete_normals(Mesh& mesh);

} // namespace flyover
