#pragma once

#include "image/read.h"
#include "scene/land_settings.h"

#include <memory>

namespace flyover {

/// A grid of heights or colours that may be far larger than memory. Safe from any thread.
/// Pixel coordinates count from the top left corner, so the first sample is at (0.5, 0.5).
class Raster {
public:
    virtual ~Raster() = default;

    /// The file, or the first of them, for messages.
    std::string name;
    int width = 0;
    int height = 0;
    int band_count = 1;
    /// Whether the two conversions below work.
    bool georeferenced = false;
    /// Of a grid that has a scale but no place on Earth.
    std::optional<glm::dvec2> cell_size_m;
    /// Metres in one unit of its samples.
    double unit_m = 1;
    /// The sample that stands for white, if they are display codes.
    std::optional<double> white_code;

    /// One band, counted from 0, of a window inside the raster, with NaN where there is no data.
    virtual Image read(const PixelWindow& window, int band) const = 0;

    /// Converts longitude and latitude in place. Places that the projection cannot hold become NaN.
    virtual void pixels_from_geo(std::span<glm::dvec2>) const {}
    virtual GeoPoint geo_from_pixel(const glm::dvec2&) const { return {}; }
};

/// Georeferenced files, or folders of them, as one mosaic on the grid of the finest.
std::unique_ptr<Raster> open_geo_raster(const std::vector<std::filesystem::path>& files);

/// A picture's heights in metres.
std::unique_ptr<Raster> open_heightmap(const TerrainSettings& terrain);

/// A GeoTIFF, or an ordinary picture with no georeference.
std::unique_ptr<Raster> open_imagery(const std::filesystem::path& file);

} // namespace flyover
