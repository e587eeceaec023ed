#include "core/version.h"

namespace flyover {

std::string_view program_version() {
    return FLYOVER_VERSION;
}

} // namespace flyover
