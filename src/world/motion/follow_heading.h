#pragma once

#include "world/motion/series.h"

#include <functional>

namespace flyover {

/// The headings, in degrees and unwrapped, that make the sum of `cost(time_s, heading_deg)` over the film
/// least, with a price on every turn and a limit of 20 degrees a second. A cost of 1 held for about a second
/// pays for a turn of 15 degrees.
Series<double> plan_headings(double duration_s, const std::function<double(double, double)>& cost);

} // namespace flyover
