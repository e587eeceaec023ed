#include "film/job_record.h"

#include "core/error.h"
#include "core/files.h"
#include "core/text.h"
#include "image/listing.h"
#include "scene/output_settings.h"

#include <fmt/format.h>
#include <libdeflate.h>
#include <nlohmann/json.hpp>

#include <fstream>
#include <set>

namespace flyover {
namespace {

using TextMap = std::map<std::string, std::string>;

std::string record_text(const JobRecord& record) {
    nlohmann::ordered_json document{{"flyover", record.version},
                                    {"driver", record.driver},
                                    {"fps", record.film.fps},
                                    {"frame_count", record.film.frame_count},
                                    {"first_number", record.film.first_number},
                                    {"settings", record.settings},
                                    {"inputs", record.inputs},
                                    {"outputs", record.outputs}};
    if (const SoundTrack& sound = record.sound; !sound.file.empty()) {
        document["audio"] = {{"file", sound.file.string()}, {"start", sound.start_s}, {"fade", sound.fade_s}};
    }
    return json_text(document);
}

JobRecord parse_record(const nlohmann::json& document) {
    const FilmFacts film{document.at("fps"), document.at("frame_count"), document.at("first_number")};
    SoundTrack sound;
    if (const auto audio = document.find("audio"); audio != document.end()) {
        sound = {audio->at("file").get<std::string>(), audio->at("start"), audio->at("fade")};
    }
    return {document.at("driver"),
            film,
            document.at("settings"),
            document.at("inputs"),
            document.at("flyover"),
            document.value("outputs", std::set<std::string>()),
            sound};
}

void require_possible_film(const JobRecord& record, const std::filesystem::path& file) {
    const FilmFacts& film = record.film;
    if (film.fps < fps_range.least || film.fps > fps_range.most || film.frame_count > widest_frame_span + 1 ||
        film.first_number < 0) {
        throw InputError("{}: its fps, frame_count or first_number is out of range; restore it, or delete it",
                         file.string());
    }
}

/// Release 0.1.0 listed none. Its `tonemap` owned every PNG beside it, and its `render` the rest of its
/// frames.
std::set<std::string> implied_outputs(const std::filesystem::path& file) {
    const std::filesystem::path folder = file.parent_path();
    const std::string name = file.filename();
    std::set<std::string> outputs;
    if (name == tonemap_record_name) {
        for (const std::string& image : list_images(folder, false)) {
            if (image.ends_with(".png")) {
                outputs.insert(series_of(image));
            }
        }
    } else if (name != sweep_record_name) {
        const std::string stem = name.substr(0, name.size() - render_record_name("").size()) + "_#";
        outputs.insert(stem + ".exr");
        if (!std::filesystem::exists(folder / tonemap_record_name)) {
            outputs.insert(stem + ".png");
        }
    }
    return outputs;
}

std::set<std::string> changed_keys(const TextMap& before, const TextMap& now) {
    TextMap changed;
    std::ranges::set_symmetric_difference(before, now, std::inserter(changed, changed.end()));
    std::set<std::string> keys;
    for (const auto& entry : changed) {
        keys.insert(entry.first);
    }
    return keys;
}

std::uint32_t add_file_to_checksum(std::uint32_t checksum, const std::filesystem::path& file) {
    // Reading all of a huge DEM would delay each shard by minutes, so its date stands in for its contents.
    constexpr std::uintmax_t most_read_bytes = 1ULL << 30U;
    if (std::filesystem::file_size(file) > most_read_bytes) {
        const auto ticks = std::filesystem::last_write_time(file).time_since_epoch().count();
        return libdeflate_crc32(checksum, &ticks, sizeof ticks);
    }
    std::ifstream stream(file, std::ios::binary);
    std::vector<char> block(1U << 16U);
    while (stream.read(block.data(), std::ssize(block)).gcount() > 0) {
        checksum = libdeflate_crc32(checksum, block.data(), stream.gcount());
    }
    return checksum;
}

} // namespace

std::string series_of(const std::filesystem::path& name) {
    return valid_utf8(NumberedName(name).sequence);
}

bool is_record_name(const std::string& name) {
    return name == tonemap_record_name || name == sweep_record_name || name.ends_with(render_record_name(""));
}

std::optional<JobRecord> read_record(const std::filesystem::path& file) {
    if (!std::filesystem::is_regular_file(file)) {
        return std::nullopt;
    }
    try {
        const nlohmann::json document = nlohmann::json::parse(read_file(file));
        JobRecord record = parse_record(document);
        require_possible_film(record, file);
        if (!document.contains("outputs")) {
            record.outputs = implied_outputs(file);
        }
        return record;
    } catch (const nlohmann::json::exception&) {
        return std::nullopt;
    }
}

void write_record(const std::filesystem::path& file, const JobRecord& record) {
    // Without it, the frames that survive a power cut could not be resumed.
    write_file(file, record_text(record), Durability::synced);
}

std::vector<std::string> differences(const JobRecord& before, const JobRecord& now) {
    // JSON cannot hold a file name that is not UTF-8, so compare with what would be stored.
    const JobRecord stored = parse_record(nlohmann::json::parse(record_text(now)));
    std::vector<std::string> phrases;
    if (before.version != stored.version) {
        phrases.push_back(
            fmt::format("flyover was version {} and is now {}", before.version, stored.version));
    }
    for (const std::string& key : changed_keys(before.settings, stored.settings)) {
        const auto value = [&](const TextMap& values) {
            return values.contains(key) ? values.at(key) : "unset";
        };
        phrases.push_back(
            fmt::format("{} was {} and is now {}", key, value(before.settings), value(stored.settings)));
    }
    for (const std::string& key : changed_keys(before.inputs, stored.inputs)) {
        phrases.push_back(fmt::format("the file of {} has changed", key));
    }
    return phrases;
}

void add_tone_files(const std::map<std::string, std::string>& tone, JobRecord& record) {
    for (const std::string name : {"lut", "ocio"}) {
        if (tone.contains(name) && tone.at(name) != "none") {
            const std::filesystem::path file = tone.at(name);
            record.inputs[fmt::format("--{} {}", name, file.filename().string())] = fingerprint(file);
        }
    }
}

std::string fingerprint(const std::filesystem::path& file_or_folder) {
    std::set<std::filesystem::path> files{file_or_folder};
    if (std::filesystem::is_directory(file_or_folder)) {
        for (const auto& entry : std::filesystem::recursive_directory_iterator(file_or_folder)) {
            files.insert(entry.path());
        }
    }
    std::uintmax_t size_bytes = 0;
    std::uint32_t checksum = 0;
    for (const std::filesystem::path& file : files) {
        if (std::filesystem::is_regular_file(file)) {
            size_bytes += std::filesystem::file_size(file);
            checksum = add_file_to_checksum(checksum, file);
        }
    }
    return fmt::format("{} bytes, CRC-32 {:08x}", size_bytes, checksum);
}

} // namespace flyover
