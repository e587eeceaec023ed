#pragma once

#include "film/overlay/journey.h"
#include "film/overlay/pen.h"

// Each of these draws just above `bottom_px`, and gives the top of what it drew.
namespace flyover {

/// Distance, height and, if it is `timed`, time.
double draw_stats(Pen& pen, const Traveller& traveller, bool timed, double bottom_px);

/// The height along the whole way, over the ground's, with the part behind the traveller marked.
double draw_profile(Pen& pen, const std::vector<ProfilePoint>& profile, const Traveller& traveller,
                    double bottom_px);

} // namespace flyover
