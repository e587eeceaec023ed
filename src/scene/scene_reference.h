#pragma once

#include "config/reference.h"

namespace flyover {

/// Every key of a scene file, from the same declarations that read it.
config::Reference scene_reference();

} // namespace flyover
