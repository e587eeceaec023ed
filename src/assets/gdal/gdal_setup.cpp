#ifdef FLYOVER_GDAL

#include "assets/gdal/gdal_setup.h"

#include "core/files.h"

#include <cpl_http.h>
#include <cpl_vsi_virtual.h>
#include <ogr_srs_api.h>

#include <mutex>
#include <set>

namespace flyover {
namespace {

void keep_local_drivers() {
    const std::set<std::string_view> kept{"AAIGrid", "DTED",    "EHdr", "ENVI", "GeoJSON", "GPKG",
                                          "GTiff",   "HFA",     "JPEG", "MEM",  "Memory",  "JP2OpenJPEG",
                                          "netCDF",  "SRTMHGT", "PNG",  "VRT",  "USGSDEM", "XYZ"};
    // Some builds hold drivers as plugins, which only this call finds.
    GDALAllRegister();
    GDALDriverManager& drivers = *GetGDALDriverManager();
    for (int index = drivers.GetDriverCount() - 1; index >= 0; --index) {
        if (GDALDriver* driver = drivers.GetDriver(index); !kept.contains(driver->GetDescription())) {
            drivers.DeregisterDriver(driver);
            delete driver;
        }
    }
}

/// A VRT or a sidecar may name any file, and so any of GDAL's file systems, of which most are remote.
void shut_remote_file_systems() {
    const std::set<std::string_view> local{"/vsigzip/", "/vsimem/", "/vsisubfile/", "/vsitar/", "/vsizip/"};
    // GDAL keeps pointers to these names, and leaves this one out of its list.
    static const CPLStringList prefixes(CSLAddString(VSIGetFileSystemsPrefixes(), "/vsicurl?"));
    // GDAL forgets a handler that it replaces. Holding them lets a leak checker watch the rest of GDAL.
    static auto& replaced = *new std::vector<VSIFilesystemHandler*>;
    VSIFilesystemPluginCallbacksStruct nothing{};
    nothing.open = [](void*, const char*, const char*) -> void* { return nullptr; };
    for (int index = 0; index < prefixes.size(); ++index) {
        if (!local.contains(prefixes[index])) {
            replaced.push_back(VSIFileManager::GetHandler(prefixes[index]));
            VSIInstallPluginHandler(prefixes[index], &nothing);
        }
    }
}

/// Drivers fetch addresses that they find in files, such as that of a projection.
void shut_http() {
    CPLHTTPSetFetchCallback(
        [](const char*, CSLConstList, GDALProgressFunc, void*, CPLHTTPFetchWriteFunc, void*, void*) {
            auto* refusal = static_cast<CPLHTTPResult*>(CPLCalloc(1, sizeof(CPLHTTPResult)));
            refusal->nStatus = 1;
            return refusal;
        },
        nullptr);
}

/// The NetCDF library has an HTTP client of its own.
void shut_netcdf_addresses() {
    GDALDriver* driver = GetGDALDriverManager()->GetDriverByName("netCDF");
    if (driver == nullptr) {
        return;
    }
#if GDAL_VERSION_NUM >= GDAL_COMPUTE_VERSION(3, 9, 0)
    static const auto open_any = driver->GetOpenCallback();
#else
    static const auto open_any = driver->pfnOpen;
#endif
    driver->pfnOpen = [](GDALOpenInfo* request) {
        const bool is_address = std::string_view(request->pszFilename).find("://") != std::string_view::npos;
        return is_address || open_any == nullptr ? nullptr : open_any(request);
    };
}

} // namespace

void start_gdal() {
    static std::once_flag once;
    std::call_once(once, [] {
        CPLSetErrorHandler(CPLQuietErrorHandler);
        keep_local_drivers();
        shut_remote_file_systems();
        shut_http();
        shut_netcdf_addresses();
        // This driver would open any address in memory that a VRT names.
        if (GDALDriver* memory = GetGDALDriverManager()->GetDriverByName("MEM")) {
            memory->pfnOpen = nullptr;
        }
        OSRSetPROJEnableNetwork(0);
        CPLSetConfigOption("GDAL_VRT_ENABLE_PYTHON", "NO");
        // It would leave an index beside each .gz.
        CPLSetConfigOption("CPL_VSIL_GZIP_WRITE_PROPERTIES", "NO");
        // Otherwise the rest of a JPEG that is cut short is grey.
        CPLSetConfigOption("GDAL_ERROR_ON_LIBJPEG_WARNING", "YES");
        GDALSetCacheMax64(48 << 20);
    });
}

GDALDatasetUniquePtr open_gdal_dataset(const std::filesystem::path& file, unsigned kind) {
    start_gdal();
    require_regular_file(file);
    // An absolute path cannot be mistaken for a driver's prefix. A link keeps its own name and sidecars.
    const std::filesystem::path path =
        std::filesystem::canonical(std::filesystem::absolute(file).parent_path()) / file.filename();
    const std::string name = (lowercase_extension(file) == ".gz" ? "/vsigzip/" : "") + path.string();
    CPLErrorReset();
    return GDALDatasetUniquePtr(GDALDataset::Open(name.c_str(), kind | GDAL_OF_READONLY));
}

std::string gdal_complaint() {
    return CPLGetLastErrorType() >= CE_Failure ? CPLGetLastErrorMsg() : "";
}

OGRSpatialReference longitude_latitude() {
    OGRSpatialReference reference;
    reference.SetWellKnownGeogCS("WGS84");
    reference.SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);
    return reference;
}

} // namespace flyover

#endif
