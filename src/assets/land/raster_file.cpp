#ifdef FLYOVER_GDAL

#include "assets/land/raster_file.h"

#include "assets/land/raster_folder.h"
#include "core/error.h"
#include "core/files.h"
#include "core/text.h"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <set>

namespace flyover {
namespace {

namespace fs = std::filesystem;

constexpr float no_data = std::numeric_limits<float>::quiet_NaN();

std::optional<double> metres_in_unit(const std::string& spelling) {
    const std::string unit = lowercase(spelling);
    const auto has = [&](const char* part) { return unit.find(part) != std::string::npos; };
    if (has("ft") || has("foot") || has("feet")) {
        return has("us") || has("survey") ? 1200.0 / 3937 : 0.3048;
    }
    for (const auto& [symbol, prefix, metres] : {std::tuple{"km", "kilomet", 1e3},
                                                 {"dm", "decimet", 0.1},
                                                 {"cm", "centimet", 0.01},
                                                 {"mm", "millimet", 1e-3},
                                                 {"m", "met", 1.0}}) {
        if (unit == symbol || unit.starts_with(prefix)) {
            return metres;
        }
    }
    return std::nullopt;
}

[[noreturn]] void refuse_raster(const fs::path& file, const std::string& complaint) {
    const std::string extension = lowercase_extension(file);
    const bool packed = extension == ".gz" || extension == ".zip";
    const fs::path inner = packed ? file.stem() : file.filename();
    if (lowercase_extension(inner) == ".hgt" &&
        inner.stem().string().size() != std::string_view("N45E006").size()) {
        throw InputError("{}: only its name says where an .hgt lies; give it its own again, like N45E006.hgt",
                         file.string());
    }
    if ((extension == ".bil" || extension == ".flt") &&
        !fs::exists(fs::path(file).replace_extension(".hdr"))) {
        throw InputError("{}: needs the .hdr file that came with it; put that beside it", file.string());
    }
    if (extension == ".xyz") {
        throw InputError(
            "{}: is not a regular grid of X Y Z lines in order ({:.200}); make one with gdal_grid",
            file.string(), complaint);
    }
    if (has_raster_extension(file) || !complaint.empty()) {
        throw InputError(
            "{}: is cut short, damaged, or not what its name says{}; download or unpack it again",
            file.string(), complaint.empty() ? "" : fmt::format(" ({:.200})", complaint));
    }
    throw InputError("{}: is not GeoTIFF, .hgt, .asc, DTED, VRT, IMG, BIL, XYZ, NetCDF or JPEG 2000; {}",
                     file.string(),
                     packed ? "unpack it, and name the raster inside" : "convert it with gdal_translate");
}

/// Of the variables in a NetCDF file, the one that is named as heights are.
GDALDatasetUniquePtr open_height_variable(GDALDataset& container, const fs::path& file) {
    const std::set<std::string> height_names{"alt",
                                             "altitude",
                                             "band1",
                                             "dem",
                                             "dsm",
                                             "dtm",
                                             "elev",
                                             "elevation",
                                             "height",
                                             "hgt",
                                             "nasadem_hgt",
                                             "aster_gdem_dem",
                                             "srtmgl1_dem",
                                             "srtmgl3_dem",
                                             "orog",
                                             "surface",
                                             "topo",
                                             "topography",
                                             "z"};
    const CPLStringList listed(CSLDuplicate(container.GetMetadata("SUBDATASETS")));
    std::string variables;
    for (int index = 1;
         const char* address = listed.FetchNameValue(fmt::format("SUBDATASET_{}_NAME", index).c_str());
         ++index) {
        const std::string variable =
            std::string(address).substr(std::string_view(address).find_last_of(":/") + 1);
        if (height_names.contains(lowercase(variable))) {
            return GDALDatasetUniquePtr(GDALDataset::Open(address, GDAL_OF_RASTER | GDAL_OF_READONLY));
        }
        variables += (variables.empty() ? "" : ", ") + variable;
    }
    throw InputError(
        "{}: holds several rasters or none ({:.200}); take out the one to use with gdal_translate",
        file.string(), variables);
}

GDALDatasetUniquePtr open_raster_dataset(const fs::path& file) {
    GDALDatasetUniquePtr dataset = open_gdal_dataset(file, GDAL_OF_RASTER);
    if (!dataset && lowercase_extension(file) == ".zip") {
        const std::string archive = "/vsizip/{" + fs::absolute(file).string() + "}/";
        const CPLStringList members(VSIReadDirRecursive(archive.c_str()));
        std::vector<std::string> rasters;
        for (int index = 0; index < members.size(); ++index) {
            if (has_raster_extension(members[index]) && !is_named_as_companion(members[index])) {
                rasters.push_back(archive + members[index]);
            }
        }
        dataset.reset(rasters.size() == 1
                          ? GDALDataset::Open(rasters[0].c_str(), GDAL_OF_RASTER | GDAL_OF_READONLY)
                          : nullptr);
    }
    if (dataset && dataset->GetRasterCount() == 0) {
        dataset = open_height_variable(*dataset, file);
    }
    if (!dataset || dataset->GetRasterCount() == 0) {
        refuse_raster(file, gdal_complaint());
    }
    return dataset;
}

void gather_files(GDALDataset& dataset, std::set<fs::path>& files) {
    const CPLStringList listed(dataset.GetFileList());
    const bool has_sources = std::string_view(dataset.GetDriverName()) == "VRT";
    for (int index = 0; index < listed.size(); ++index) {
        std::error_code absent;
        const fs::path file = fs::canonical(listed[index], absent);
        if (absent || !files.insert(file).second) {
            continue;
        }
        // A pipe or a device could block for ever.
        require_regular_file(file);
        if (has_sources && lowercase_extension(file) == ".vrt") {
            if (const GDALDatasetUniquePtr source = open_gdal_dataset(file, GDAL_OF_RASTER)) {
                gather_files(*source, files);
            }
        }
    }
}

/// Its sidecars, and the sources of a VRT.
std::set<fs::path> other_files_of(GDALDataset& dataset, const fs::path& file) {
    std::set<fs::path> files{fs::canonical(file)};
    gather_files(dataset, files);
    files.erase(fs::canonical(file));
    return files;
}

/// Files often hold -9999 or -32768 for voids without saying so.
bool is_unmarked_void(float stored) {
    return stored == -9999 || stored == -32'767 || stored == -32'768 || stored == -99'999 ||
           std::abs(stored) > 1e30F;
}

} // namespace

std::vector<fs::path> files_of_dataset(const fs::path& file) {
    std::vector<fs::path> all{file};
    if (const GDALDatasetUniquePtr dataset = open_gdal_dataset(file, GDAL_OF_RASTER)) {
        std::ranges::copy(other_files_of(*dataset, file), std::back_inserter(all));
    }
    return all;
}

RasterFile::RasterFile(const fs::path& file, RasterContent content) : name(file.string()), content_(content) {
    watch_.add(file);
    dataset_ = open_raster_dataset(file);
    for (const fs::path& part : other_files_of(*dataset_, file)) {
        watch_.add(part);
    }
    size = {dataset_->GetRasterXSize(), dataset_->GetRasterYSize()};
    find_georeference(file);
    describe_samples();
}

void RasterFile::find_georeference(const fs::path& file) {
    has_scale =
        dataset_->GetGeoTransform(transform.data()) == CE_None && transform != GeoTransform{0, 1, 0, 0, 0, 1};
    const OGRSpatialReference* stated = dataset_->GetSpatialRef();
    if (!has_scale && dataset_->GetGCPCount() > 0) {
        has_scale = GDALGCPsToGeoTransform(dataset_->GetGCPCount(), dataset_->GetGCPs(), transform.data(),
                                           FALSE) != 0;
        stated = dataset_->GetGCPSpatialRef();
        if (!has_scale) {
            throw InputError("{}: is placed by control points that fit no grid; rectify it with gdalwarp",
                             name);
        }
    }
    // Esri's programs put a .prj beside a world file, where GDAL does not look.
    OGRSpatialReference beside;
    if (const fs::path prj = fs::path(file).replace_extension(".prj");
        stated == nullptr && fs::is_regular_file(prj) &&
        beside.importFromWkt(read_file(prj, 1U << 20U).c_str()) == OGRERR_NONE) {
        stated = &beside;
    }
    if (stated != nullptr && stated->IsVertical() != 0) {
        height_unit_m = stated->GetTargetLinearUnits("VERT_CS");
    }
    if (stated != nullptr && stated->IsGeographic() == 0) {
        grid_unit_m = stated->GetLinearUnits();
    }
    if (has_scale && stated != nullptr && (stated->IsGeographic() != 0 || stated->IsProjected() != 0)) {
        projection = *stated;
        projection.DemoteTo2D(nullptr);
        projection.SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);
    } else if (has_scale && std::abs(transform[0]) <= 360 && std::abs(transform[3]) <= 91 &&
               std::abs(transform[1]) < 0.05) {
        // No survey in metres has cells under 5 cm and lies at its origin, so these are degrees.
        projection = longitude_latitude();
    }
}

void RasterFile::describe_samples() {
    GDALRasterBand& first = *dataset_->GetRasterBand(1);
    band_count = dataset_->GetRasterCount();
    sample_type = first.GetRasterDataType();
    if (const std::optional<double> unit_m = metres_in_unit(first.GetUnitType())) {
        height_unit_m = unit_m;
    }
    // GDAL takes it for a mask only if it is of whole numbers, which gdalwarp's on a DEM is not.
    if (GDALRasterBand* last = dataset_->GetRasterBand(band_count);
        band_count > 1 && last->GetColorInterpretation() == GCI_AlphaBand) {
        alpha_ = last;
    }
    if (content_ == RasterContent::colors && first.GetColorTable() != nullptr && band_count <= 2) {
        palette_ = first.GetColorTable();
        band_count = 3;
    }
    if (sample_type == GDT_Byte || palette_ != nullptr) {
        white_code = 255;
    } else if (std::string_view(dataset_->GetDriverName()) == "PNG") {
        white_code = 65535;
    }
    if (content_ == RasterContent::terrain_rgb || content_ == RasterContent::terrarium) {
        if (band_count < 3 || sample_type != GDT_Byte) {
            throw InputError("{}: is not in 8-bit colour, but terrain.encoding says so; remove that key",
                             name);
        }
        band_count = 1;
        height_unit_m = 1;
    }
}

Image RasterFile::read_stored(GDALRasterBand& band, const PixelWindow& window) const {
    Image samples(window.width, window.height, 1);
    CPLErrorReset();
    const CPLErr result =
        band.RasterIO(GF_Read, window.x, window.y, window.width, window.height, samples.samples.data(),
                      window.width, window.height, GDT_Float32, 0, 0);
    // A VRT may complain of a source and yet succeed, with zeros in its place.
    const std::string complaint = gdal_complaint();
    watch_.require_unchanged();
    if (result != CE_None || !complaint.empty()) {
        throw InputError("{}: {} ({:.300}); download or copy it again", name,
                         std::string_view(dataset_->GetDriverName()) == "VRT"
                             ? "names a file that is missing, damaged or not on this machine"
                             : "is cut short or damaged",
                         complaint);
    }
    return samples;
}

Image RasterFile::read_values(const PixelWindow& window, int band) const {
    GDALRasterBand& source = *dataset_->GetRasterBand(palette_ != nullptr ? 1 : band + 1);
    Image values = read_stored(source, window);
    if (content_ == RasterContent::terrain_rgb || content_ == RasterContent::terrarium) {
        const Image green = read_stored(*dataset_->GetRasterBand(2), window);
        const Image blue = read_stored(*dataset_->GetRasterBand(3), window);
        for (std::size_t i = 0; i < values.samples.size(); ++i) {
            values.samples[i] =
                height_of_color_m({values.samples[i], green.samples[i], blue.samples[i]}, content_);
        }
    } else if (palette_ != nullptr) {
        for (float& value : values.samples) {
            const GDALColorEntry* entry =
                value >= 0 && value < 65536 ? palette_->GetColorEntry(static_cast<int>(value)) : nullptr;
            value = entry == nullptr || entry->c4 == 0
                        ? no_data
                        : static_cast<float>(std::array{entry->c1, entry->c2, entry->c3}.at(band));
        }
    } else if (content_ != RasterContent::codes) {
        const auto scale = static_cast<float>(source.GetScale());
        const auto offset = static_cast<float>(source.GetOffset());
        for (float& value : values.samples) {
            value = is_unmarked_void(value) ? no_data : value * scale + offset;
        }
    }
    return values;
}

Image RasterFile::read_mask(const PixelWindow& window, int band) const {
    const bool is_color = dataset_->GetRasterCount() >= 3 && content_ != RasterContent::codes &&
                          content_ != RasterContent::heights;
    GDALRasterBand& source = *dataset_->GetRasterBand(palette_ != nullptr ? 1 : band + 1);
    const int flags = source.GetMaskFlags();
    if (flags == GMF_ALL_VALID || (flags & GMF_ALPHA) != 0) {
        return {};
    }
    Image mask = read_stored(*source.GetMaskBand(), window);
    // A colour is missing only if all its parts are: pure blue has no red.
    for (int other = 1; flags == GMF_NODATA && is_color && other <= 3; ++other) {
        if (other != band + 1 && std::ranges::count(mask.samples, 0.0F) > 0) {
            const Image more = read_stored(*dataset_->GetRasterBand(other)->GetMaskBand(), window);
            std::ranges::transform(mask.samples, more.samples, mask.samples.begin(), std::plus());
        }
    }
    return mask;
}

Image RasterFile::read(const PixelWindow& window, int band) const {
    Image values = read_values(window, band);
    const auto hide = [&](const Image& mask) {
        for (std::size_t i = 0; i < mask.samples.size(); ++i) {
            values.samples[i] = mask.samples[i] == 0 ? no_data : values.samples[i];
        }
    };
    hide(read_mask(window, band));
    if (alpha_ != nullptr) {
        hide(read_stored(*alpha_, window));
    }
    return values;
}

} // namespace flyover

#endif
