#include "assets/land/raster.h"

#include "core/error.h"
#include "core/files.h"
#include "core/parallel.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace flyover {
namespace {

class PictureRaster : public Raster {
public:
    /// `alpha` may be empty. `placed` is the same file as GDAL sees it, if that gives it a place.
    PictureRaster(const std::filesystem::path& file, Image samples, const Image& alpha,
                  std::unique_ptr<Raster> placed = nullptr)
        : samples_(std::move(samples)), placed_(std::move(placed)) {
        for (std::size_t pixel = 0; pixel < alpha.samples.size(); ++pixel) {
            if (alpha.samples[pixel] == 0) {
                std::fill_n(&samples_.samples[pixel * samples_.channels], samples_.channels,
                            std::numeric_limits<float>::quiet_NaN());
            }
        }
        if (placed_) {
            georeferenced = placed_->georeferenced;
            cell_size_m = placed_->cell_size_m;
            corner_m = placed_->corner_m;
        }
        name = file.string();
        width = samples_.width;
        height = samples_.height;
        band_count = samples_.channels;
    }

    Image read(const PixelWindow& window, int band) const override {
        Image part(window.width, window.height, 1);
        for (int y = 0; y < window.height; ++y) {
            for (int x = 0; x < window.width; ++x) {
                *part.at(x, y) = samples_.at(window.x + x, window.y + y)[band];
            }
        }
        return part;
    }

    void pixels_from_geo(std::span<glm::dvec2> points) const override { placed_->pixels_from_geo(points); }
    GeoPoint geo_from_pixel(const glm::dvec2& pixel) const override { return placed_->geo_from_pixel(pixel); }

private:
    Image samples_;
    std::unique_ptr<Raster> placed_;
};

/// Relaxes toward the smoothest surface that still rounds to the stored codes, which has no terraces.
void remove_terraces(Image& heights_m, float step_m) {
    constexpr int passes = 24;
    const Image stored = heights_m;
    Image next = heights_m;
    for (int pass = 0; pass < passes; ++pass) {
        parallel_for(stored.height, [&](int y) {
            const float* above = heights_m.at(0, std::max(y - 1, 0));
            const float* row = heights_m.at(0, y);
            const float* below = heights_m.at(0, std::min(y + 1, stored.height - 1));
            for (int x = 0; x < stored.width; ++x) {
                const float beside = row[std::max(x - 1, 0)] + row[std::min(x + 1, stored.width - 1)];
                const float code_m = *stored.at(x, y);
                *next.at(x, y) = std::clamp((beside + above[x] + below[x] + row[x]) / 5, code_m - step_m / 2,
                                            code_m + step_m / 2);
            }
        });
        std::swap(heights_m, next);
    }
}

RasterContent height_content(HeightEncoding encoding) {
    return encoding == HeightEncoding::grey          ? RasterContent::heights
           : encoding == HeightEncoding::terrain_rgb ? RasterContent::terrain_rgb
                                                     : RasterContent::terrarium;
}

double decode_height_m(const float* pixel, const TerrainSettings& terrain) {
    if (terrain.encoding == HeightEncoding::grey) {
        return std::lerp(terrain.heights_m[0], terrain.heights_m[1], static_cast<double>(pixel[0]));
    }
    return height_of_color_m(
        {std::round(pixel[0] * 255), std::round(pixel[1] * 255), std::round(pixel[2] * 255)},
        height_content(terrain.encoding));
}

bool is_colourful(const Image& color) {
    std::size_t count = 0;
    for (std::size_t pixel = 0; color.channels == 3 && pixel < color.pixel_count(); ++pixel) {
        const float* rgb = &color.samples[pixel * 3];
        count += std::abs(rgb[0] - rgb[1]) + std::abs(rgb[1] - rgb[2]) > 0.1F ? 1 : 0;
    }
    return count > color.pixel_count() / 4;
}

std::unique_ptr<Raster> open_heightmap(const TerrainSettings& terrain) {
    const std::filesystem::path& file = terrain.files.front();
    const StoredImage image = read_image(file);
    const bool grey = terrain.encoding == HeightEncoding::grey;
    if (grey && is_colourful(image.color)) {
        throw InputError(
            R"({}: is in colour; set terrain.encoding to "terrain-rgb" or "terrarium", or use a grey heightmap)",
            file.string());
    }
    if (!grey && image.color.channels != 3) {
        throw InputError(R"({}: is grey, but terrain.encoding says colour; set it to "grey")", file.string());
    }
    Image heights_m(image.color.width, image.color.height, 1);
    for (std::size_t pixel = 0; pixel < heights_m.pixel_count(); ++pixel) {
        heights_m.samples[pixel] =
            static_cast<float>(decode_height_m(&image.color.samples[pixel * image.color.channels], terrain));
    }
    if (grey && image.bits == 8 && terrain.detail > 0) {
        remove_terraces(heights_m,
                        static_cast<float>(std::abs(terrain.heights_m[1] - terrain.heights_m[0]) / 255));
    }
    const bool placed = !terrain.extent_m && has_world_file(file);
    return std::make_unique<PictureRaster>(file, std::move(heights_m), image.alpha,
                                           placed ? open_geo_raster({file}, RasterContent::codes) : nullptr);
}

std::unique_ptr<Raster> open_geo_imagery(const TerrainSettings& terrain) {
    std::unique_ptr<Raster> raster = open_geo_raster(terrain.imagery, RasterContent::colors);
    if (!raster->cell_size_m || !raster->corner_m || terrain.files.empty()) {
        return raster;
    }
    const std::unique_ptr<Raster> dem = open_heights(terrain);
    if (dem->georeferenced) {
        return open_geo_raster(terrain.imagery, RasterContent::colors, dem.get());
    }
    if (dem->cell_size_m && dem->corner_m) {
        const glm::dvec2 dem_size_m = *dem->cell_size_m * glm::dvec2(dem->width, dem->height);
        const glm::dvec2 first = (*raster->corner_m - *dem->corner_m) * glm::dvec2(1, -1) / dem_size_m;
        raster->share_of_dem = {first, first + *raster->cell_size_m *
                                                   glm::dvec2(raster->width, raster->height) / dem_size_m};
    }
    return raster;
}

} // namespace

bool has_world_file(const std::filesystem::path& picture) {
    const std::string extension = lowercase_extension(picture);
    if (extension != ".png" && extension != ".jpg" && extension != ".jpeg") {
        return false;
    }
    if (!std::filesystem::exists(picture) || files_of_raster(picture).size() == 1) {
        return false;
    }
    const std::unique_ptr<Raster> raster = open_geo_raster({picture}, RasterContent::codes);
    return raster->georeferenced || raster->cell_size_m;
}

std::unique_ptr<Raster> open_heights(const TerrainSettings& terrain) {
    return terrain.source == TerrainSource::dem
               ? open_geo_raster(terrain.files, height_content(terrain.encoding))
               : open_heightmap(terrain);
}

std::unique_ptr<Raster> open_imagery(const TerrainSettings& terrain) {
    const std::filesystem::path& file = terrain.imagery.front();
    if (terrain.imagery.size() > 1 || !has_image_extension(file) || has_world_file(file)) {
        return open_geo_imagery(terrain);
    }
    StoredImage image = read_image(file);
    auto raster = std::make_unique<PictureRaster>(file, std::move(image.color), image.alpha);
    if (!image.linear) {
        raster->white_code = 1;
    }
    return raster;
}

} // namespace flyover
