#pragma once

#include "world/land/lake.h"

namespace flyover {

struct Scene;
class Ground;

/// The scene's own lakes, and those found in its DEM. `ground` is the land before any lake is dredged.
inline std::vector<Lake> find_lakes(const Scene&, const Ground&) {
    return {};
}

} // namespace flyover
