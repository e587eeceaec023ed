#include "world/elevation/dem_surface.h"

#include "core/error.h"
#include "core/log.h"
#include "world/elevation/dem_depressions.h"
#include "world/elevation/dem_repair.h"

#include <glm/vec4.hpp>

#include <array>

namespace flyover {
namespace {

constexpr int prefilter_radius = 7;
constexpr double default_heightmap_cell_m = 30;

std::unique_ptr<Raster> open_elevation(const TerrainSettings& terrain) {
    std::unique_ptr<Raster> raster = open_heights(terrain);
    if (raster->band_count >= 3) {
        throw InputError(
            "{}: has {} bands, so it is a picture and not elevation; use it as terrain.imagery, or set "
            "terrain.encoding if its colours are heights",
            raster->name, raster->band_count);
    }
    if (raster->width < 2 || raster->height < 2) {
        throw InputError("{}: elevation data needs at least 2x2 samples", raster->name);
    }
    if (raster->unit_is_guessed && !terrain.unit_m) {
        warn("{}: its grid is in feet and its heights name no unit, so they are taken as feet; set "
             "terrain.units to say",
             raster->name);
    }
    return raster;
}

GeoPoint middle_of(const Raster& raster) {
    return raster.geo_from_pixel(glm::dvec2(raster.width, raster.height) / 2.0);
}

RasterPlacement place_elevation(const Raster& raster, const TerrainSettings& terrain,
                                std::optional<double> latitude_deg, std::optional<double> longitude_deg) {
    const std::array<double, 2> centre = terrain.centre_xz_m.value_or(std::array<double, 2>{});
    const glm::dvec2 centre_m(centre[0], centre[1]);
    if (raster.georeferenced) {
        if (terrain.extent_m) {
            warn("{}: says how large it is, so terrain.extent has no effect", raster.name);
        }
        const GeoPoint middle = middle_of(raster);
        const GeoPoint origin{latitude_deg.value_or(middle.latitude_deg),
                              longitude_deg.value_or(middle.longitude_deg)};
        return {raster, terrain.centre_xz_m ? middle : origin, centre_m};
    }
    const glm::dvec2 size_m = terrain.extent_m
                                  ? glm::dvec2((*terrain.extent_m)[0], (*terrain.extent_m)[1])
                                  : raster.cell_size_m.value_or(glm::dvec2(default_heightmap_cell_m)) *
                                        glm::dvec2(raster.width, raster.height);
    return {raster, Bounds{centre_m - size_m / 2.0, centre_m + size_m / 2.0}};
}

/// What is no height on Earth is a void.
std::function<void(std::span<float>)> to_metres(double unit_m) {
    return [scale = static_cast<float>(unit_m)](std::span<float> samples) {
        for (float& sample : samples) {
            const float height_m = sample * scale;
            const bool is_height = height_m > -12'000 && height_m < 32'000;
            sample = is_height ? height_m : std::numeric_limits<float>::quiet_NaN();
        }
    };
}

/// Turns samples into the control points of the B-spline through them (Unser 1999), along rows, and
/// transposes. The filter is cut short and not recursive, so that a result does not depend on where its
/// window begins.
Image prefilter_and_transpose(const Image& samples) {
    std::array<float, prefilter_radius + 1> taps{1};
    float total = 1;
    for (int i = 1; i <= prefilter_radius; ++i) {
        taps[i] = taps[i - 1] * (std::sqrt(3.0F) - 2);
        total += 2 * taps[i];
    }
    Image filtered(samples.height, samples.width - 2 * prefilter_radius, 1);
    for (int y = 0; y < samples.height; ++y) {
        for (int x = 0; x < filtered.height; ++x) {
            const float* middle = samples.at(x + prefilter_radius, y);
            float change = 0;
            for (int i = 1; i <= prefilter_radius; ++i) {
                change += taps[i] * (middle[-i] + middle[i] - 2 * middle[0]);
            }
            *filtered.at(y, x) = middle[0] + change / total;
        }
    }
    return filtered;
}

glm::vec4 b_spline_weights(float t) {
    const float s = 1 - t;
    return glm::vec4(s * s * s, (3 * t - 6) * t * t + 4, (3 * s - 6) * s * s + 4, t * t * t) / 6.0F;
}

float evaluate_b_spline(const Image& controls, const glm::ivec2& cell, const glm::vec2& t) {
    const glm::vec4 across = b_spline_weights(t.x);
    const glm::vec4 down = b_spline_weights(t.y);
    // Differences from one control keep a flat lake flat to the last bit.
    const float base = *controls.at(cell.x, cell.y);
    glm::vec4 columns(0);
    for (int row = 0; row < 4; ++row) {
        const float* line = controls.at(cell.x - 1, cell.y - 1 + row);
        columns += down[row] * (glm::vec4(line[0], line[1], line[2], line[3]) - base);
    }
    columns *= across;
    return base + (columns.x + columns.y + columns.z + columns.w);
}

} // namespace

DemSurface::DemSurface(const TerrainSettings& terrain, std::optional<double> latitude_deg,
                       std::optional<double> longitude_deg, bool has_sea)
    : raster_(open_elevation(terrain)),
      placement_(place_elevation(*raster_, terrain, latitude_deg, longitude_deg)),
      pyramid_(*raster_, 0, to_metres(terrain.unit_m.value_or(raster_->unit_m))),
      interpolates_(terrain.source == TerrainSource::dem || terrain.encoding != HeightEncoding::grey),
      has_sea_(has_sea) {
    if (std::ranges::all_of(pyramid_.overview().samples, [](float value) { return std::isnan(value); })) {
        throw InputError("{}: holds no heights, only voids; check it with gdalinfo -stats", raster_->name);
    }
    long long voids = pyramid_.void_count();
    Image overview = pyramid_.overview();
    if (has_sea) {
        const int mip = pyramid_.overview_mip();
        if (raster_->georeferenced) {
            dry_ = find_dry_depressions(overview, [&](int x, int y) {
                return raster_->geo_from_pixel(glm::dvec2(x << mip, y << mip) + 0.5);
            });
        }
        voids -= sink_sea(overview, std::ldexp(placement_.cell_size_m().y, mip)) << (2 * mip);
        for (std::size_t cell = 0; cell < dry_.samples.size(); ++cell) {
            overview.samples[cell] =
                dry_.samples[cell] > 0 ? pyramid_.overview().samples[cell] : overview.samples[cell];
        }
    }
    fill_voids(overview);
    pyramid_.replace_overview(std::move(overview));
    if (voids > 0) {
        note("{}: filled {} voids", raster_->name, voids);
    }
}

std::optional<GeoPoint> DemSurface::centre() const {
    return raster_->georeferenced ? std::optional(middle_of(*raster_)) : std::nullopt;
}

Image DemSurface::control_points(int mip, const PixelWindow& window) const {
    const int margin = interpolates_ || mip > 0 ? prefilter_radius : 0;
    const PixelWindow read{window.x - margin, window.y - margin, window.width + 2 * margin,
                           window.height + 2 * margin};
    Image samples = pyramid_.window(mip, read);
    if (mip < pyramid_.overview_mip()) {
        // These come straight from the file, so they take their repairs from the overview.
        const double scale = std::ldexp(1.0, mip - pyramid_.overview_mip());
        for (int y = 0; y < read.height; ++y) {
            for (int x = 0; x < read.width; ++x) {
                float& height_m = *samples.at(x, y);
                if (std::isnan(height_m) || (has_sea_ && is_stored_sea(height_m))) {
                    const glm::dvec2 at = (glm::dvec2(read.x + x, read.y + y) + 0.5) * scale - 0.5;
                    height_m = std::fmin(height_m - 0.4F, interpolate(pyramid_.overview(), at));
                }
            }
        }
    }
    return margin > 0 ? prefilter_and_transpose(prefilter_and_transpose(samples)) : samples;
}

Field DemSurface::heights_m(const PixelField& pixels, double spacing_m, double margin_m) const {
    const int mip = std::min(placement_.mip_for(spacing_m), pyramid_.coarsest_mip());
    const double scale = std::ldexp(1.0, -mip);
    std::vector<int> wanted;
    glm::dvec2 least(HUGE_VAL);
    glm::dvec2 most(-HUGE_VAL);
    for (int i = 0; i < std::ssize(pixels.values()); ++i) {
        if (placement_.inside_m(pixels.values()[i]) >= -margin_m) {
            wanted.push_back(i);
            least = glm::min(least, pixels.values()[i]);
            most = glm::max(most, pixels.values()[i]);
        }
    }
    Field heights_m(0);
    if (wanted.empty()) {
        return heights_m;
    }
    const glm::ivec2 first = glm::ivec2(glm::floor(least * scale - 0.5)) - 1;
    const glm::ivec2 size = glm::ivec2(glm::floor(most * scale - 0.5)) + 3 - first;
    const Image controls = control_points(mip, {first.x, first.y, size.x, size.y});
    for (const int i : wanted) {
        const glm::dvec2 at = pixels.values()[i] * scale - 0.5;
        const glm::dvec2 cell = glm::floor(at);
        heights_m.values()[i] = evaluate_b_spline(controls, glm::ivec2(cell) - first, glm::vec2(at - cell));
    }
    return heights_m;
}

} // namespace flyover
