#pragma once

#include "harness/suite.h"

namespace flyover {

/// What made a golden.
struct Provenance {
    /// Empty if it is not known.
    std::string driver;
    /// Empty for a command's golden, and for a scene's from 0.1.0.
    std::string flyover_version;
    /// Whether a test in code keeps it, so that no case need make it.
    bool from_code = false;
};

/// The goldens of one case: for each image, that in the first `CASE/VARIANT/` to have it, or else in `CASE/`.
class Goldens {
public:
    Goldens(const Suite& suite, const TestCase& test_case, const std::vector<std::string>& variants);

    /// Empty if there is no golden of this name.
    std::filesystem::path find(const std::string& name) const;
    /// Those that the case should make, and those that a variant hides too.
    std::vector<std::filesystem::path> files() const;
    /// Whether a variant only borrows this golden, and so may not remove it.
    bool is_shared(const std::filesystem::path& golden) const {
        return golden.parent_path() != folders_.front();
    }
    /// Makes a copy of `image` the golden called `name`, with its noise file if it has one. It goes to
    /// the first variant's folder, if there is a variant.
    void replace(const std::string& name, const std::filesystem::path& image,
                 const Provenance& provenance) const;

private:
    /// In the order of search.
    std::vector<std::filesystem::path> folders_;
    std::filesystem::path mask_;
};

/// Copies an image, and leaves the copy with the same noise file or with none. Makes its folder.
void copy_with_noise(const std::filesystem::path& image, const std::filesystem::path& copy);

Provenance recorded_provenance(const std::filesystem::path& golden);

/// Removes a golden, its noise and its record, and then any of its folders that this leaves empty.
void remove_golden(const std::filesystem::path& golden);

/// Images in folders beside the suite that belong to no case.
struct StrayImages {
    /// Recorded as goldens, so that their case must have been renamed or removed.
    std::vector<std::filesystem::path> orphans;
    /// Folders that hold only images, none of them recorded. They may be a case's input.
    std::vector<std::filesystem::path> unrecorded_folders;
};

StrayImages find_stray_images(const Suite& suite);

/// Why a golden may not be replaced: it cannot be read, so nobody has seen what would be lost. Empty if it
/// may.
std::string objection_to_replacing(const std::filesystem::path& golden);

/// Why an image cannot be a golden of this case: it is blank or not finite. Empty if it can.
std::string objection_to_golden(const std::filesystem::path& image, const TestCase& test_case);

} // namespace flyover
