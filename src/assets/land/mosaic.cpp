#ifdef FLYOVER_GDAL

#include "assets/land/mosaic.h"

#include "assets/land/resample.h"
#include "core/error.h"
#include "core/log.h"

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>
#include <mutex>
#include <numbers>

namespace flyover {
namespace {

constexpr long long max_raster_samples = 1LL << 34U;
constexpr int max_raster_side = 1 << 20;
constexpr float no_sample = std::numeric_limits<float>::quiet_NaN();

using Conversion = std::unique_ptr<OGRCoordinateTransformation>;

Conversion make_conversion(const OGRSpatialReference& from, const OGRSpatialReference& to,
                           const std::string& file) {
    Conversion conversion(OGRCreateCoordinateTransformation(&from, &to));
    if (!conversion) {
        throw InputError("{}: its projection is missing or unknown; set one with gdal_translate -a_srs",
                         file);
    }
    return conversion;
}

/// Pixels and the coordinates of a projection, which may go round the Earth.
class RasterGrid {
public:
    RasterGrid() = default;
    RasterGrid(const RasterFile& file, GeoTransform transform, const glm::dvec2& middle_pixel)
        : transform_(transform), middle_x_(apply_transform(transform, middle_pixel).x) {
        if (GDALInvGeoTransform(transform.data(), inverse_.data()) == 0) {
            throw InputError("{}: its cells have no size; correct its georeference", file.name);
        }
        const OGRSpatialReference& projection = file.projection;
        const char* method = projection.IsProjected() != 0 ? projection.GetAttrValue("PROJECTION") : nullptr;
        if (projection.IsGeographic() != 0) {
            period_x_ = 2 * std::numbers::pi / projection.GetAngularUnits();
        } else if (method != nullptr && std::string_view(method) == "Mercator_1SP") {
            period_x_ = 2 * std::numbers::pi * projection.GetSemiMajor() *
                        projection.GetProjParm("scale_factor", 1) / file.grid_unit_m;
        }
    }

    glm::dvec2 place_of(const glm::dvec2& pixel) const { return apply_transform(transform_, pixel); }

    /// A grid may cross the date line, or count longitude to 360, so this takes the turn nearest to `near_x`.
    glm::dvec2 pixel_of(glm::dvec2 place, std::optional<double> near_x = {}) const {
        place.x = nearest_turn(place.x, near_x.value_or(middle_x_));
        return apply_transform(inverse_, place);
    }

    double nearest_turn(double x, double near_x) const {
        return period_x_ > 0 ? x - period_x_ * std::round((x - near_x) / period_x_) : x;
    }
    double middle_x() const { return middle_x_; }

    GeoTransform from_pixel(const glm::dvec2& corner) const {
        const glm::dvec2 place = place_of(corner);
        return {place.x, transform_[1], transform_[2], place.y, transform_[4], transform_[5]};
    }

private:
    GeoTransform transform_{};
    GeoTransform inverse_{};
    double middle_x_ = 0;
    double period_x_ = 0;
};

struct MosaicTile {
    RasterFile file;
    RasterGrid grid;
    /// Null where the projection is the mosaic's.
    Conversion from_mosaic;
    /// Where it lies in the mosaic, and whether its samples are the mosaic's own.
    PixelWindow window;
    bool on_grid = true;
    float to_mosaic_unit = 1;
};

/// A grid in feet nearly always has its heights in feet.
double height_unit_m(const RasterFile& file) {
    return file.height_unit_m.value_or(std::abs(file.grid_unit_m - 0.3048) < 1e-3 ? file.grid_unit_m : 1);
}

void lay_over(Image& samples, const Image& part, const glm::ivec2& corner, float scale) {
    for (int y = 0; y < part.height; ++y) {
        float* row = samples.at(corner.x, corner.y + y);
        for (int x = 0; x < part.width; ++x) {
            const float value = *part.at(x, y);
            row[x] = std::isnan(value) ? row[x] : value * scale;
        }
    }
}

class Mosaic : public Raster {
public:
    Mosaic(std::list<RasterFile> files, RasterContent content, const Mosaic* beneath) : content_(content) {
        for (RasterFile& file : files) {
            MosaicTile& tile = tiles_.emplace_back(MosaicTile{std::move(file)});
            if (beneath != nullptr && beneath->georeferenced && tile.file.has_scale &&
                tile.file.projection.IsEmpty()) {
                note("{}: names no projection, so it is taken to have that of {}", tile.file.name,
                     beneath->name);
                tile.file.projection = beneath->projection_;
            }
        }
        const RasterFile& finest = put_finest_last();
        name = finest.name;
        projection_ = finest.projection;
        georeferenced = !projection_.IsEmpty();
        describe_samples(finest);
        GeoTransform transform = finest.transform;
        if (georeferenced) {
            const OGRSpatialReference geo = longitude_latitude();
            from_geo_ = make_conversion(geo, projection_, name);
            to_geo_ = make_conversion(projection_, geo, name);
        } else if (finest.has_scale) {
            // Nothing else will turn a grid that is stored from the south.
            transform[5] = -std::abs(transform[5]);
            cell_size_m = glm::dvec2(std::abs(transform[1]), std::abs(transform[5])) * finest.grid_unit_m;
        }
        grid_ = RasterGrid(finest, transform, glm::dvec2(finest.size) / 2.0);
        const PixelWindow whole = lay_out_tiles();
        width = whole.width;
        height = whole.height;
        grid_ = RasterGrid(finest, grid_.from_pixel({whole.x, whole.y}), glm::dvec2(width, height) / 2.0);
        if (cell_size_m) {
            corner_m = grid_.place_of({0, 0}) * finest.grid_unit_m;
        }
    }

    Image read(const PixelWindow& window, int band) const override {
        const std::lock_guard lock(mutex_);
        Image samples(window.width, window.height, 1, no_sample);
        for (const MosaicTile& tile : tiles_) {
            const PixelWindow part = common_window(window, tile.window);
            if (part.width <= 0 || part.height <= 0) {
                continue;
            }
            const Image stored =
                tile.on_grid
                    ? tile.file.read(
                          {part.x - tile.window.x, part.y - tile.window.y, part.width, part.height}, band)
                    : read_resampled(tile, part, band);
            lay_over(samples, stored, {part.x - window.x, part.y - window.y}, tile.to_mosaic_unit);
        }
        return samples;
    }

    int spare_halvings(const PixelWindow& window) const override {
        double coarseness = HUGE_VAL;
        for (const MosaicTile& tile : tiles_) {
            if (const PixelWindow part = common_window(window, tile.window);
                part.width > 0 && part.height > 0) {
                coarseness = std::min({coarseness, 1.0 * tile.window.width / tile.file.size.x,
                                       1.0 * tile.window.height / tile.file.size.y});
            }
        }
        return static_cast<int>(std::log2(std::clamp(1.02 * coarseness, 1.0, 1024.0)));
    }

    Image read_coarsely(const PixelWindow& window, int band, int halvings) const override {
        if (halvings == 0) {
            return read(window, band);
        }
        const std::lock_guard lock(mutex_);
        const int step = 1 << halvings;
        // How many squares have their middles within this many pixels.
        const auto squares = [&](int pixels) { return (pixels + step / 2 - 1) / step; };
        Image samples((window.width + step - 1) / step, (window.height + step - 1) / step, 1, no_sample);
        for (const MosaicTile& tile : tiles_) {
            const PixelWindow part = common_window(window, tile.window);
            const glm::ivec2 first(squares(part.x - window.x), squares(part.y - window.y));
            const glm::ivec2 size = glm::ivec2(squares(part.x + part.width - window.x),
                                               squares(part.y + part.height - window.y)) -
                                    first;
            if (part.width <= 0 || part.height <= 0 || size.x <= 0 || size.y <= 0) {
                continue;
            }
            const Image stored = read_resampled(
                tile, {window.x + step * first.x, window.y + step * first.y, size.x, size.y}, band, step);
            lay_over(samples, stored, first, tile.to_mosaic_unit);
        }
        return samples;
    }

    void pixels_from_geo(std::span<glm::dvec2> points) const override {
        const std::lock_guard lock(mutex_);
        for (glm::dvec2& point : points) {
            point = from_geo_->Transform(1, &point.x, &point.y) != 0 ? grid_.pixel_of(point)
                                                                     : glm::dvec2(no_sample);
        }
    }

    GeoPoint geo_from_pixel(const glm::dvec2& pixel) const override {
        const std::lock_guard lock(mutex_);
        glm::dvec2 point = grid_.place_of(pixel);
        if (to_geo_->Transform(1, &point.x, &point.y) == 0) {
            throw InputError("{}: its coordinates lie outside its projection; check them with gdalinfo",
                             name);
        }
        return {point.y, std::remainder(point.x, 360)};
    }

private:
    /// Each tile is laid over those before it, so the finer wins, and of two alike the later.
    const RasterFile& put_finest_last() {
        const auto in_degrees = std::ranges::find_if(
            tiles_, [](const MosaicTile& tile) { return tile.file.projection.IsGeographic() != 0; });
        const double narrowing = in_degrees == tiles_.end()
                                     ? 1
                                     : std::max(std::cos(glm::radians(in_degrees->file.transform[3])), 0.1);
        const auto coarseness = [&](const MosaicTile& tile) {
            const GeoTransform& t = tile.file.transform;
            const double unit_m2 = tile.file.projection.IsGeographic() != 0
                                       ? 111e3 * 111e3 * narrowing
                                       : std::pow(tile.file.grid_unit_m, 2);
            // Rounded, so that sizes which differ in their last digits are alike.
            return std::round(64 * std::log2(std::abs(t[1] * t[5] - t[2] * t[4]) * unit_m2));
        };
        tiles_.sort([&](const MosaicTile& a, const MosaicTile& b) { return coarseness(a) > coarseness(b); });
        return std::ranges::min_element(tiles_, {}, coarseness)->file;
    }

    void describe_samples(const RasterFile& finest) {
        band_count = finest.band_count;
        white_code = finest.white_code;
        unit_m = height_unit_m(finest);
        for (MosaicTile& tile : tiles_) {
            band_count = std::min(band_count, tile.file.band_count);
            if (content_ == RasterContent::heights) {
                tile.to_mosaic_unit = static_cast<float>(height_unit_m(tile.file) / unit_m);
                unit_is_guessed =
                    unit_is_guessed || (!tile.file.height_unit_m && height_unit_m(tile.file) != 1);
            }
        }
    }

    void place_tile(MosaicTile& tile) const {
        const RasterFile& file = tile.file;
        const glm::dvec2 size(file.size);
        tile.grid = RasterGrid(file, file.transform, size / 2.0);
        Conversion to_mosaic;
        if (georeferenced ? file.projection.IsSame(&projection_) == 0 : !file.projection.IsEmpty()) {
            to_mosaic = make_conversion(file.projection, projection_, file.name);
            tile.from_mosaic = make_conversion(projection_, file.projection, file.name);
        }
        const auto mosaic_place = [&](const glm::dvec2& pixel) {
            glm::dvec2 place = tile.grid.place_of(pixel);
            return !to_mosaic || to_mosaic->Transform(1, &place.x, &place.y) != 0 ? place
                                                                                  : glm::dvec2(HUGE_VAL);
        };
        // Each corner goes on the same turn as the middle, though a tile of the whole Earth has them half a
        // turn away.
        const double middle_x = mosaic_place(size / 2.0).x;
        const double near_x = grid_.nearest_turn(middle_x, grid_.middle_x());
        const auto mosaic_pixel = [&](const glm::dvec2& pixel) {
            const glm::dvec2 place = mosaic_place(pixel);
            return grid_.pixel_of(place, to_mosaic ? near_x : place.x + near_x - middle_x);
        };
        glm::dvec2 least(HUGE_VAL);
        glm::dvec2 most(-HUGE_VAL);
        for (int point = 0; point < 25; ++point) {
            const glm::dvec2 pixel = mosaic_pixel(size * glm::dvec2(glm::ivec2(point % 5, point / 5)) / 4.0);
            if (!(std::abs(pixel.x) + std::abs(pixel.y) < 5e7)) {
                throw InputError("{}: lies too far from {} to join it; leave one out", file.name, name);
            }
            least = glm::min(least, pixel);
            most = glm::max(most, pixel);
        }
        const glm::ivec2 corner(glm::round(least));
        const glm::ivec2 sides(glm::round(most - least));
        tile.window = {corner.x, corner.y, sides.x, sides.y};
        tile.on_grid = !to_mosaic && sides == file.size &&
                       glm::distance(mosaic_pixel({0, 0}), glm::dvec2(corner)) < 0.01;
    }

    /// Returns the window of them all, in the pixels of the finest.
    PixelWindow lay_out_tiles() {
        PixelWindow whole;
        for (auto tile = tiles_.begin(); tile != tiles_.end(); ++tile) {
            place_tile(*tile);
            whole = enclosing_window(whole, tile->window);
            const auto twin = std::find_if(tiles_.begin(), tile, [&](const MosaicTile& other) {
                return other.window == tile->window && other.file.size == tile->file.size;
            });
            if (twin != tile) {
                warn("{}: covers the same ground as {}, and hides it; leave out the one that is not wanted",
                     tile->file.name, twin->file.name);
            }
        }
        if (1LL * whole.width * whole.height > max_raster_samples ||
            std::max(whole.width, whole.height) > max_raster_side) {
            throw InputError("{}: spans {}x{} samples, and the limits are {} a side and {} in all; crop it "
                             "with gdal_translate",
                             name, whole.width, whole.height, max_raster_side, max_raster_samples);
        }
        for (MosaicTile& tile : tiles_) {
            tile.window.x -= whole.x;
            tile.window.y -= whole.y;
        }
        return whole;
    }

    /// GDAL's warper would blend the indices of a palette, and heights that are stored as colours. `part`
    /// gives the first pixel, and how many samples to take, `step` pixels apart.
    Image read_resampled(const MosaicTile& tile, const PixelWindow& part, int band, int step = 1) const {
        constexpr int rows_at_once = 32;
        Image samples(part.width, part.height, 1);
        std::vector<double> xs;
        std::vector<double> ys;
        std::vector<glm::dvec2> pixels;
        for (int top = 0; top < part.height; top += rows_at_once) {
            const int count = part.width * std::min(rows_at_once, part.height - top);
            xs.resize(count);
            ys.resize(count);
            pixels.resize(count);
            for (int i = 0; i < count; ++i) {
                const glm::dvec2 place =
                    grid_.place_of(glm::dvec2(glm::ivec2(part.x, part.y) +
                                              step * glm::ivec2(i % part.width, top + i / part.width)) +
                                   0.5 * step);
                xs[i] = place.x;
                ys[i] = place.y;
            }
            if (tile.from_mosaic) {
                tile.from_mosaic->Transform(count, xs.data(), ys.data());
            }
            std::ranges::transform(xs, ys, pixels.begin(), [&](double x, double y) {
                return tile.grid.pixel_of({x, y});
            });
            const auto read = [&](const PixelWindow& window) { return tile.file.read(window, band); };
            std::ranges::copy(resample(pixels, tile.file.size, content_ != RasterContent::codes, read),
                              samples.at(0, top));
        }
        return samples;
    }

    mutable std::mutex mutex_;
    RasterContent content_;
    std::list<MosaicTile> tiles_;
    OGRSpatialReference projection_;
    RasterGrid grid_;
    Conversion from_geo_;
    Conversion to_geo_;
};

} // namespace

std::unique_ptr<Raster> join_rasters(std::list<RasterFile> files, RasterContent content,
                                     const Raster* beneath) {
    return std::make_unique<Mosaic>(std::move(files), content, dynamic_cast<const Mosaic*>(beneath));
}

} // namespace flyover

#endif
