#pragma once

#include "film/job_folder.h"
#include "film/plate.h"
#include "film/sweep/report.h"

namespace flyover {

/// The files of a sweep. Each source leaves its measures and thumbnails beside its pictures, so that
/// whichever shard or resumed run ends last can write the whole report without reading a picture.
class SweepFolder {
public:
    /// `stems` name the sources of the whole sweep, of which one process may do only some.
    SweepFolder(const std::filesystem::path& folder, const SweepGrid& grid, std::vector<std::string> stems,
                const JobRecord& record, const RunOptions& run, InputWatch inputs);

    /// As `JobFolder::needs`, for any of a source's files.
    bool needs(int source, const std::filesystem::path& source_file) const;
    void prepare(const std::vector<int>& sources) const;
    /// Writes every look of one source. Safe from any thread.
    void write_source(int source, const Plate& plate) const;

    /// Writes sheet.png, index.html and sweep.json for the sources that are whole, and gives the last's text.
    /// That is empty if none is.
    std::string write_report(const std::vector<SweepCommandLine>& commands) const;

private:
    std::filesystem::path picture_name(int source, std::size_t look) const;
    std::filesystem::path measures_name(int source) const;
    std::filesystem::path strip_name(int source) const;
    bool is_on_sheet(int source) const;
    std::vector<std::filesystem::path> file_names(int source) const;
    std::vector<int> whole_sources() const;
    std::string write_report(const std::vector<int>& sources,
                             const std::vector<SweepCommandLine>& commands) const;

    const SweepGrid& grid_;
    const std::vector<std::string> stems_;
    std::vector<int> on_sheet_;
    const JobFolder folder_;
};

} // namespace flyover
