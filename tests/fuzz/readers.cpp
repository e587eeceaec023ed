// The libFuzzer target of ci/fuzz. $FUZZ_FILE is where each input is saved, and its extension picks the
// reader. A reader may return or throw one of our errors; anything else is a finding.
#include "assets/camera/camera_file.h"
#include "assets/map/map_formats.h"
#include "assets/model/gltf.h"
#include "assets/model/model_checks.h"
#include "assets/model/obj_text.h"
#include "assets/track/track.h"
#include "core/error.h"
#include "core/files.h"
#include "core/frame_selection.h"
#include "core/text.h"
#include "fetch/map_extracts.h"
#include "harness/suite.h"
#include "image/read.h"
#include "scene/scene.h"

#include <arpa/inet.h>
#include <zlib.h>

#include <cmath>
#include <cstdlib>
#include <cstring>

namespace flyover {
namespace {

void read_track_and_check_it(const std::filesystem::path& file) {
    for (const TrackPoint& point : read_track(file, 1).points) {
        const double sum = point.place.latitude_deg + point.place.longitude_deg + point.height_m.value_or(0) +
                           point.time_s.value_or(0);
        if (!std::isfinite(sum)) {
            throw std::logic_error("a track point is not finite");
        }
    }
}

/// Each line is the argument of one --set; the first also serves as --frames.
void read_options(std::string_view text) {
    const std::vector<std::string> lines = split_trimmed(text, '\n');
    parse_scene("version = 1\n[[camera.key]]\ntime = 0\nposition = [0, 9, 0]\n", "scene.toml",
                {lines.begin() + 1, lines.end()});
    select_frames(lines.front(), 300);
}

/// Our own part of reading it, which comes before assimp's.
void prepare_gltf(const std::filesystem::path& file, std::string_view bytes) {
    const ModelFolder folder(file);
    GltfFile gltf(bytes, bytes.starts_with("glTF"), folder);
    gltf.files_for_assimp("model.gltf");
    if (const std::optional<GltfTexture> texture = gltf.texture(0, TextureSlot::color);
        texture && texture->image) {
        gltf.image_name(*texture->image);
        gltf.image_bytes(*texture->image);
    }
}

void prepare_obj(std::string text) {
    require_whole_model(text, ".obj", "model.obj");
    protect_obj_names(text);
    tidied_obj_text(text);
}

/// Between its keys too.
void read_camera_and_fly_it(const std::filesystem::path& file) {
    const CameraFile camera = read_camera_file(file, 24);
    camera.at((camera.start_s + camera.end_s) / 2);
}

void read_map_and_its_tags(const std::filesystem::path& file) {
    for (const MapElement& element : read_osm(file, {}).elements) {
        const double sum =
            0.0 + element.tags.length_m("height").value_or(0) + element.tags.number("lanes").value_or(0);
        if (!std::isfinite(sum) || element.parts.empty() || element.parts.front().empty()) {
            throw std::logic_error("an element has no place, or a measure that is not finite");
        }
        element.tags.color("roof:colour");
    }
}

/// Mends the checksums, or no changed chunk would get past them.
std::string with_png_checksums(std::string bytes) {
    constexpr std::size_t signature_bytes = 8;
    constexpr std::size_t framing_bytes = 12;
    for (std::size_t at = signature_bytes; at + framing_bytes <= bytes.size();) {
        std::uint32_t word = 0;
        std::memcpy(&word, &bytes[at], sizeof word);
        const std::size_t length = ntohl(word);
        if (length > bytes.size() - at - framing_bytes) {
            break;
        }
        word = htonl(crc32_z(0, reinterpret_cast<const Bytef*>(&bytes[at + 4]), length + 4));
        std::memcpy(&bytes[at + 8 + length], &word, sizeof word);
        at += length + framing_bytes;
    }
    return bytes;
}

void read_as_its_extension(const std::filesystem::path& file, std::string_view bytes) {
    if (file.extension() == ".png") {
        decode_image(with_png_checksums(std::string(bytes)), file, {.extra_channels = true});
    } else if (has_readable_extension(file)) {
        decode_image(bytes, file, {.extra_channels = true});
    } else if (file.extension() == ".gltf") {
        prepare_gltf(file, bytes);
    } else if (file.extension() == ".obj") {
        prepare_obj(std::string(bytes));
    } else if (file.extension() == ".extracts") {
        choose_extracts(std::string(bytes), "the index", {{1, 1}, {3, 359}});
    } else if (file.extension() == ".chan") {
        const std::filesystem::path named =
            bytes.starts_with('{') || bytes.starts_with("glTF") ? file.string() + ".gltf" : file.string();
        write_file(named, bytes);
        read_camera_and_fly_it(named);
    } else if (file.extension() == ".osm") {
        write_file(file, bytes);
        read_map_and_its_tags(file);
    } else if (file.extension() == ".scene") {
        parse_scene(bytes);
    } else if (file.extension() == ".options") {
        read_options(bytes);
    } else if (file.extension() == ".suite") {
        write_file(file, bytes);
        load_suite(file);
    } else {
        write_file(file, bytes);
        read_track_and_check_it(file);
    }
}

} // namespace
} // namespace flyover

// A few bytes may rightly describe an image of gigabytes. ci/fuzz has ASan refuse those, and ASan's own forms
// of these operators would abort instead of throwing.
void* operator new(std::size_t bytes) {
    void* memory = operator new(bytes, std::nothrow);
    return memory != nullptr ? memory : throw std::bad_alloc();
}

void* operator new[](std::size_t bytes) {
    void* memory = operator new[](bytes, std::nothrow);
    return memory != nullptr ? memory : throw std::bad_alloc();
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    static const std::filesystem::path file = std::getenv("FUZZ_FILE");
    try {
        flyover::read_as_its_extension(file, {data, size});
    } catch (const flyover::Error&) {
        return 0;
    } catch (const std::bad_alloc&) {
        if (!flyover::has_readable_extension(file)) {
            throw;
        }
    }
    return 0;
}
