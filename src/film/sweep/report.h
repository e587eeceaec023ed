#pragma once

#include "film/sweep/grid.h"
#include "film/sweep/measures.h"

namespace flyover {

/// The shell command that makes one source's picture again, as the text around a look's options.
struct SweepCommandLine {
    std::string before;
    std::string after;
};

struct SweptPicture {
    /// Relative to the sweep's folder.
    std::string file;
    ToneValues tone;
    PictureMeasures measures;
};

/// What one source leaves on disk for `SweepReport::add`.
std::string measures_text(const std::string& source, const std::vector<SweptPicture>& pictures);

/// Joins the measures of a sweep's sources into sweep.json and index.html.
class SweepReport {
public:
    explicit SweepReport(const SweepGrid& grid) : grid_(grid), badness_(grid.looks.size()) {}

    void add(const std::filesystem::path& measures_file, const SweepCommandLine& command);

    /// The look that is best exposed over all the sources.
    std::size_t suggested_look() const;
    std::string json() const;
    std::string page() const;

private:
    const SweepGrid& grid_;
    std::vector<double> badness_;
    /// Items of JSON arrays, kept as text because a tree of them would be ten times the size.
    std::string images_;
    std::string page_sources_;
};

} // namespace flyover
