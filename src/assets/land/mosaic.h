#pragma once

// Only sources that are compiled with FLYOVER_GDAL may include this.

#include "assets/land/raster_file.h"

#include <list>

namespace flyover {

/// At least one file, joined as `open_geo_raster` says.
std::unique_ptr<Raster> join_rasters(std::list<RasterFile> files, RasterContent content,
                                     const Raster* beneath);

} // namespace flyover
