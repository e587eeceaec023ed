#pragma once

#include "core/version.h"
#include "image/sound_track.h"

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace flyover {

/// From the first number of a series of files to the last.
inline constexpr int widest_frame_span = 100'000'000;

/// How numbered files make a film.
struct FilmFacts {
    double fps = 30;
    int frame_count = 0;
    /// The number in the name of frame 0.
    int first_number = 0;

    bool operator==(const FilmFacts&) const = default;
};

/// What made the files in a folder. Two jobs with no `differences` write the same bytes on one driver.
struct JobRecord {
    /// Empty for a job that draws nothing.
    std::string driver;
    FilmFacts film;
    std::map<std::string, std::string> settings;
    /// Fingerprints of the files that the job reads.
    std::map<std::string, std::string> inputs;
    std::string version{program_version()};
    /// The series of files in the folder that are this job's, such as "frame_#.png".
    std::set<std::string> outputs;
    /// For `encode`. It does not touch the frames, so it may change within a job.
    SoundTrack sound;
};

inline constexpr const char* tonemap_record_name = "tonemap.json";
inline constexpr const char* sweep_record_name = "sweep.job.json";
/// Follows the name of a film's frames in that of its overlay layer.
inline constexpr std::string_view overlay_suffix = "_overlay";
/// Films whose frames have different names may share a folder.
inline std::string render_record_name(const std::string& frame_name) {
    return frame_name + ".render.json";
}

/// How `JobRecord::outputs` names a file.
std::string series_of(const std::filesystem::path& name);

/// Whether the name is that of any kind of job's record.
bool is_record_name(const std::string& name);

/// Nothing if the file is absent or is not a record.
std::optional<JobRecord> read_record(const std::filesystem::path& file);
void write_record(const std::filesystem::path& file, const JobRecord& record);

/// Phrases such as "sky.haze was 1 and is now 2". The driver, film, outputs and sound are not compared.
std::vector<std::string> differences(const JobRecord& before, const JobRecord& now);

/// Fingerprints the LUT and the OpenColorIO config among some tone values.
void add_tone_files(const std::map<std::string, std::string>& tone, JobRecord& record);

/// A size and checksum that change with the contents of a file, or of the files in a folder.
std::string fingerprint(const std::filesystem::path& file_or_folder);

} // namespace flyover
