#include "assets/land/raster.h"

#include "core/error.h"

#ifndef FLYOVER_GDAL

namespace flyover {

std::unique_ptr<Raster> open_geo_raster(const std::vector<std::filesystem::path>& files, RasterContent,
                                        const Raster*) {
    throw InputError("{}: this build has no GDAL; use a heightmap, or build with -DFLYOVER_GDAL=ON",
                     files.front().string());
}

std::vector<std::filesystem::path> files_of_raster(const std::filesystem::path& file_or_folder) {
    return {file_or_folder};
}

} // namespace flyover

#else

#include "assets/land/mosaic.h"
#include "assets/land/raster_folder.h"
#include "core/log.h"
#include "core/progress.h"

#include <algorithm>

namespace flyover {
namespace {

constexpr std::size_t max_mosaic_files = 900;

/// Leaves out the masks, counts and pictures that come with the tiles.
std::list<RasterFile> open_folder(const std::filesystem::path& folder, RasterContent content) {
    std::vector<std::filesystem::path> paths = rasters_in_folder(folder);
    if (paths.empty()) {
        throw InputError("{}: holds no .tif, .hgt, .asc or other raster; unpack the tiles into it",
                         folder.string());
    }
    const std::vector<std::filesystem::path> all = paths;
    if (content != RasterContent::colors && !std::ranges::all_of(paths, is_named_as_companion)) {
        std::erase_if(paths, is_named_as_companion);
    }
    std::list<RasterFile> tiles;
    for (std::size_t i = 0; i < std::min(paths.size(), max_mosaic_files + 1); ++i) {
        tiles.emplace_back(paths[i], content);
    }
    const auto is_picture = [](const RasterFile& tile) {
        return tile.band_count >= 3 || tile.sample_type == GDT_Byte;
    };
    if (content == RasterContent::heights && !std::ranges::all_of(tiles, is_picture) &&
        tiles.size() == paths.size()) {
        tiles.remove_if(is_picture);
    }
    if (tiles.size() < all.size() && paths.size() <= max_mosaic_files) {
        const auto is_left_out = [&](const std::filesystem::path& path) {
            return std::ranges::none_of(tiles, [&](const RasterFile& tile) { return tile.name == path; });
        };
        note("{}: left out {}, such as {}; list a file by name to use it", folder.string(),
             counted(all.size() - tiles.size(), "companion raster"),
             std::ranges::find_if(all, is_left_out)->filename().string());
    }
    return tiles;
}

} // namespace

std::unique_ptr<Raster> open_geo_raster(const std::vector<std::filesystem::path>& files,
                                        RasterContent content, const Raster* beneath) {
    std::list<RasterFile> tiles;
    for (const std::filesystem::path& file : files) {
        if (std::filesystem::is_directory(file)) {
            tiles.splice(tiles.end(), open_folder(file, content));
        } else {
            tiles.emplace_back(file, content);
        }
        if (tiles.size() > max_mosaic_files) {
            throw InputError("{}: a mosaic may have {} files; join them with gdalbuildvrt, or leave some out",
                             files.front().string(), max_mosaic_files);
        }
    }
    return join_rasters(std::move(tiles), content, beneath);
}

std::vector<std::filesystem::path> files_of_raster(const std::filesystem::path& file_or_folder) {
    if (!std::filesystem::is_directory(file_or_folder)) {
        return files_of_dataset(file_or_folder);
    }
    std::vector<std::filesystem::path> files;
    for (const std::filesystem::path& tile : rasters_in_folder(file_or_folder)) {
        std::ranges::copy(files_of_dataset(tile), std::back_inserter(files));
    }
    return files;
}

} // namespace flyover

#endif
