#include "harness/goldens.h"

#include "compare/calibration.h"
#include "compare/folders.h"
#include "compare/samples.h"
#include "core/error.h"
#include "core/files.h"
#include "core/text.h"
#include "core/write_lock.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <set>

namespace flyover {
namespace {

/// One in each folder of goldens.
constexpr std::string_view golden_record_name = "goldens.json";

/// By the names of the goldens.
using GoldenRecord = std::map<std::string, Provenance>;

GoldenRecord read_golden_record(const std::filesystem::path& folder) {
    const std::filesystem::path file = folder / golden_record_name;
    if (std::error_code ignored; !std::filesystem::exists(file, ignored)) {
        return {};
    }
    try {
        const nlohmann::json document = nlohmann::json::parse(read_file(file, 64U << 20U));
        const nlohmann::json versions = document.value("flyover_versions", nlohmann::json::object());
        const auto from_code = document.value("from_code", std::set<std::string>());
        GoldenRecord record;
        for (const auto& [name, driver] : document.at("drivers").items()) {
            record[name] = {driver, versions.value(name, ""), from_code.contains(name)};
        }
        return record;
    } catch (const nlohmann::json::exception&) {
        throw InputError("{}: is damaged, perhaps by a merge; restore it, or delete it to forget the drivers",
                         file.string());
    }
}

void write_golden_record(const std::filesystem::path& folder, const GoldenRecord& record) {
    if (record.empty()) {
        std::filesystem::remove(folder / golden_record_name);
        return;
    }
    nlohmann::ordered_json document{{"version", 1}};
    for (const auto& [name, provenance] : record) {
        document["drivers"][name] = provenance.driver;
        if (!provenance.flyover_version.empty()) {
            document["flyover_versions"][name] = provenance.flyover_version;
        }
        if (provenance.from_code) {
            document["from_code"].push_back(name);
        }
    }
    write_file(folder / golden_record_name, json_text(document));
}

bool is_same_file(const std::filesystem::path& a, const std::filesystem::path& b) {
    std::error_code ignored;
    return std::filesystem::equivalent(a, b, ignored);
}

/// Whether each channel keeps to one value, dither and rounding aside.
bool is_uniform(const Image& image, bool linear) {
    for (int channel = 0; channel < image.channels; ++channel) {
        float least = INFINITY;
        float most = -INFINITY;
        for (std::size_t i = channel; i < image.samples.size(); i += image.channels) {
            least = std::min(least, image.samples[i]);
            most = std::max(most, image.samples[i]);
        }
        if (most - least > (linear ? 0.001F * std::abs(most) : 2.5F / 255)) {
            return false;
        }
    }
    return true;
}

bool is_blank(const StoredImage& image) {
    // Light may be added where alpha is zero, but a PNG shows nothing there.
    const bool invisible =
        !image.linear && !image.alpha.empty() && std::ranges::max(image.alpha.samples) == 0;
    return invisible || (is_uniform(image.color, image.linear) && is_uniform(image.alpha, image.linear));
}

void add_stray_images(const Suite& suite, const std::filesystem::path& folder, StrayImages& strays) {
    const auto is_a_mask = [&](const std::filesystem::path& file) {
        return std::ranges::any_of(suite.cases,
                                   [&](const TestCase& c) { return is_same_file(c.compare.mask, file); });
    };
    bool only_unknown_images = !std::filesystem::is_empty(folder);
    // A folder with a suite of its own is that suite's business.
    std::vector<std::filesystem::path> record_folders{folder};
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
        if (entry.path().extension() == ".toml") {
            return;
        }
        if (entry.is_directory() && !entry.is_symlink()) {
            record_folders.push_back(entry.path());
        }
        only_unknown_images =
            only_unknown_images && has_image_extension(entry.path()) && !is_a_mask(entry.path());
    }
    for (const std::filesystem::path& holder : record_folders) {
        for (const auto& [name, provenance] : read_golden_record(holder)) {
            if (!provenance.from_code && is_plain_name(name) && std::filesystem::exists(holder / name) &&
                !is_a_mask(holder / name)) {
                strays.orphans.push_back(holder / name);
            }
        }
    }
    if (only_unknown_images) {
        strays.unrecorded_folders.push_back(folder);
    }
}

/// The names of the cases of every suite that is beside this one or among its goldens, and may share them.
std::set<std::string> case_names_in_folder(const Suite& suite) {
    std::vector<TestCase> cases = suite.cases;
    for (const std::filesystem::path& folder : std::set{suite.folder(), suite.golden_folder}) {
        for (const auto& entry : std::filesystem::directory_iterator(folder)) {
            if (entry.path().extension() == ".toml" && !is_same_file(entry.path(), suite.file)) {
                try {
                    std::ranges::move(load_suite(entry.path()).cases, std::back_inserter(cases));
                } catch (const InputError&) {
                    continue; // A scene, or another tool's file.
                }
            }
        }
    }
    std::set<std::string> names;
    std::ranges::transform(cases, std::inserter(names, names.end()), &TestCase::name);
    return names;
}

} // namespace

Goldens::Goldens(const Suite& suite, const TestCase& test_case, const std::vector<std::string>& variants)
    : folders_{(suite.golden_folder / test_case.name).lexically_normal()}, mask_(test_case.compare.mask) {
    for (const std::string& variant : variants) {
        folders_.insert(folders_.end() - 1, folders_.back() / variant);
    }
}

std::filesystem::path Goldens::find(const std::string& name) const {
    for (const std::filesystem::path& folder : folders_) {
        // A link that leads nowhere, as git-annex leaves, is a golden that cannot be read.
        if (std::filesystem::exists(std::filesystem::symlink_status(folder / name))) {
            return folder / name;
        }
    }
    return {};
}

std::vector<std::filesystem::path> Goldens::files() const {
    std::vector<std::filesystem::path> found;
    for (const std::filesystem::path& folder : folders_) {
        if (std::filesystem::is_directory(folder)) {
            const GoldenRecord record = read_golden_record(folder);
            for (const std::string& name : list_images(folder, false)) {
                // An unrecorded TIFF or GIF was put there by hand, when it could not be a golden.
                if (record.contains(name) ? !record.at(name).from_code : has_image_extension(name)) {
                    found.push_back(folder / name);
                }
            }
        }
    }
    std::erase_if(found, [&](const std::filesystem::path& file) { return is_same_file(file, mask_); });
    return found;
}

void Goldens::replace(const std::string& name, const std::filesystem::path& image,
                      const Provenance& provenance) const {
    const std::filesystem::path& folder = folders_.front();
    make_folder(folder);
    const FolderLock lock(folder);
    GoldenRecord record = read_golden_record(folder);
    record[name] = provenance;
    copy_with_noise(image, folder / name);
    write_golden_record(folder, record);
}

void copy_with_noise(const std::filesystem::path& image, const std::filesystem::path& copy) {
    const std::string bytes = read_file(image);
    make_folder(copy.parent_path());
    if (std::filesystem::exists(noise_file_of(image))) {
        write_file(noise_file_of(copy), read_file(noise_file_of(image)));
        write_file(copy, bytes);
    } else {
        write_file(copy, bytes);
        std::filesystem::remove(noise_file_of(copy));
    }
}

Provenance recorded_provenance(const std::filesystem::path& golden) {
    return read_golden_record(golden.parent_path())[golden.filename()];
}

void remove_golden(const std::filesystem::path& golden) {
    const std::filesystem::path folder = golden.parent_path();
    GoldenRecord record = read_golden_record(folder);
    record.erase(golden.filename());
    std::filesystem::remove(golden);
    std::filesystem::remove(noise_file_of(golden));
    write_golden_record(folder, record);
    // The second is a variant's case, or else the folder of all goldens.
    for (const std::filesystem::path& emptied : {folder, folder.parent_path()}) {
        if (std::error_code ignored; std::filesystem::is_empty(emptied, ignored)) {
            std::filesystem::remove(emptied, ignored);
        }
    }
}

StrayImages find_stray_images(const Suite& suite) {
    if (!std::filesystem::is_directory(suite.golden_folder)) {
        return {};
    }
    const std::set<std::string> case_names = case_names_in_folder(suite);
    StrayImages strays;
    for (const auto& entry : std::filesystem::directory_iterator(suite.golden_folder)) {
        const std::string name = entry.path().filename();
        if (entry.is_directory() && !entry.is_symlink() && is_plain_name(name) &&
            !case_names.contains(name)) {
            try {
                add_stray_images(suite, entry.path().lexically_normal(), strays);
            } catch (const std::filesystem::filesystem_error&) {
                continue; // Goldens would be readable.
            }
        }
    }
    std::ranges::sort(strays.orphans);
    std::ranges::sort(strays.unrecorded_folders);
    return strays;
}

std::string objection_to_replacing(const std::filesystem::path& golden) {
    try {
        if (!golden.empty()) {
            read_image(golden);
        }
        return {};
    } catch (const InputError& unreadable) {
        return fmt::format("{}. A golden that cannot be read is never replaced; to start afresh, delete it",
                           unreadable.what());
    }
}

std::string objection_to_golden(const std::filesystem::path& image, const TestCase& test_case) {
    if (has_unread_image_extension(image)) {
        return describe_unread_format(image);
    }
    const StoredImage stored = read_image(image, {.layer = test_case.compare.layer, .extra_channels = true});
    std::uint64_t non_finite = find_non_finite(stored.color).count + find_non_finite(stored.alpha).count;
    for (const auto& [name, channel] : stored.extra_channels) {
        non_finite += find_non_finite(channel).count;
    }
    if (non_finite > 0 && !test_case.compare.allow_non_finite) {
        return fmt::format(
            "it cannot be a golden, as {} of its samples are NaN or infinite; if that is meant, "
            "give the case allow_non_finite = true",
            non_finite);
    }
    if (is_blank(stored) && !test_case.allow_blank) {
        return "it cannot be a golden, as it is blank; if that is meant, give the case allow_blank = true";
    }
    return {};
}

} // namespace flyover
