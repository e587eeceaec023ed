#pragma once

#include "image/image.h"

namespace flyover {

/// A sea that is stored as 0 has noise down to this, so only what is deeper is relief.
inline constexpr float sea_noise_m = -15;

/// Whether a stored height is a DEM's way of saying "sea": zero, or the noise just under it.
inline bool is_stored_sea(float height_m) {
    return height_m <= 0 && height_m > sea_noise_m;
}

/// Replaces the sea of a DEM, stored as 0 m or as no data along a coast, with a shelf that deepens offshore.
/// Returns how many voids became sea.
long long sink_sea(Image& heights_m, double cell_size_m);

/// Fills every NaN with a smooth surface that meets the data around it. At least one sample must be a number.
void fill_voids(Image& heights_m);

} // namespace flyover
