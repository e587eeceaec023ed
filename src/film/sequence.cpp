#include "film/sequence.h"

#include "core/error.h"
#include "core/files.h"
#include "core/option_text.h"
#include "film/job_folder.h"

#include <algorithm>
#include <set>

namespace flyover {
namespace {

namespace fs = std::filesystem;

/// Such as "frame" and 12 for frame_000012.png.
struct SeriesMember {
    std::string name;
    std::optional<int> number;

    explicit SeriesMember(const fs::path& file) : name(file.stem().string()) {
        const std::size_t digits = name.find_last_not_of("0123456789") + 1;
        number = option_number<int>(name.substr(digits));
        name.erase(digits > 0 && std::string_view("_-. ").find(name[digits - 1]) != std::string::npos
                       ? digits - 1
                       : digits);
    }
};

std::set<fs::path> list_images(const fs::path& folder, const std::vector<std::string>& extensions,
                               const std::string& name) {
    std::set<fs::path> files;
    std::error_code cause;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, cause)) {
        const fs::path& file = entry.path();
        if (std::ranges::count(extensions, lowercase_extension(file)) > 0 && !entry.is_directory() &&
            !file.filename().string().starts_with('.') && (name.empty() || SeriesMember(file).name == name)) {
            files.insert(file);
        }
    }
    if (cause) {
        throw InputError("{}: cannot read it: {}; check its permissions", folder.string(), cause.message());
    }
    return files;
}

/// Empty unless the files are one series, not too sparse to be a film.
std::map<int, fs::path> by_number(const std::set<fs::path>& files) {
    constexpr int most_frames = 100'000'000;
    std::map<int, fs::path> series;
    for (const fs::path& file : files) {
        const SeriesMember parts(file);
        if (!parts.number || parts.name != SeriesMember(*files.begin()).name ||
            !series.emplace(*parts.number, file).second ||
            series.rbegin()->first - series.begin()->first > most_frames) {
            return {};
        }
    }
    return series;
}

std::optional<JobRecord> record_of_series(const fs::path& first_file) {
    const fs::path folder = first_file.parent_path();
    std::optional<JobRecord> record = read_record(folder / (SeriesMember(first_file).name + ".render.json"));
    if (!record) {
        record = read_record(folder / "tonemap.json");
    }
    return record;
}

} // namespace

std::vector<int> Sequence::select(const std::string& list) const {
    std::vector<int> frames = select_frames(list, film.frame_count);
    std::erase_if(frames, [&](int frame) { return !files.contains(frame); });
    if (frames.empty()) {
        throw InputError("{}: has none of the frames {}; its first is {} and its last {}", source.string(),
                         list, files.begin()->first, files.rbegin()->first);
    }
    for (const int frame : frames) {
        const fs::path& file = files.at(frame);
        if (is_superseded(source, file.filename())) {
            throw InputError(
                "{}: is left from a job that --force replaced; finish the new job with --resume, or "
                "leave it out with --frames",
                file.string());
        }
    }
    return frames;
}

Sequence find_sequence(const fs::path& source, const std::vector<std::string>& extensions,
                       const std::string& name) {
    if (!fs::is_directory(source)) {
        require_regular_file(source);
        return {source, {{0, source}}, false, std::nullopt, {.frame_count = 1}};
    }
    const std::set<fs::path> files = list_images(source, extensions, name);
    const std::map<int, fs::path> series = by_number(files);
    Sequence sequence{source, {}, !series.empty()};
    if (sequence.numbered) {
        sequence.record = record_of_series(series.begin()->second);
        sequence.film =
            sequence.record ? sequence.record->film : FilmFacts{.first_number = series.begin()->first};
        sequence.film.first_number = std::min(sequence.film.first_number, series.begin()->first);
        for (const auto& [number, file] : series) {
            sequence.files[number - sequence.film.first_number] = file;
        }
    } else {
        for (const fs::path& file : files) {
            sequence.files.emplace(sequence.files.size(), file);
        }
    }
    if (!files.empty()) {
        sequence.film.frame_count = std::max(sequence.film.frame_count, sequence.files.rbegin()->first + 1);
    }
    return sequence;
}

} // namespace flyover
