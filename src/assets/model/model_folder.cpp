#include "assets/model/model_folder.h"

#include "core/base64.h"
#include "core/files.h"

#include <strings.h>

#include <algorithm>
#include <charconv>
#include <set>
#include <vector>

namespace flyover {
namespace {

namespace fs = std::filesystem;

std::optional<fs::path> find_in_any_case(const fs::path& file) {
    std::error_code ignored;
    if (fs::is_regular_file(file, ignored)) {
        return file;
    }
    std::set<fs::path> matches;
    for (const fs::directory_entry& entry :
         fs::directory_iterator(file.has_parent_path() ? file.parent_path() : ".", ignored)) {
        if (strcasecmp(entry.path().filename().c_str(), file.filename().c_str()) == 0 &&
            entry.is_regular_file(ignored)) {
            matches.insert(entry.path());
        }
    }
    return matches.empty() ? std::nullopt : std::optional(*matches.begin());
}

/// glTF names files by URI, in which a space is %20.
std::string percent_decoded(std::string name) {
    for (std::size_t at = name.find('%'); at != std::string::npos && at + 2 < name.size();
         at = name.find('%', at + 1)) {
        unsigned char code = 0;
        const char* end = name.data() + at + 3;
        if (std::from_chars(end - 2, end, code, 16).ptr == end) {
            name.replace(at, 3, 1, static_cast<char>(code));
        }
    }
    return name;
}

} // namespace

std::optional<std::string> ModelFolder::read_uri(const std::string& uri) const {
    return uri.starts_with("data:") ? from_base64(std::string_view(uri).substr(uri.find(',') + 1))
                                    : read(uri);
}

std::optional<std::string> ModelFolder::read(std::string name) const {
    if (embedded_ != nullptr) {
        const auto entry = embedded_->find(name);
        return entry == embedded_->end() ? std::nullopt : std::optional(std::string(entry->second));
    }
    std::vector<fs::path> candidates{name};
    name = percent_decoded(name);
    std::ranges::replace(name, '\\', '/');
    candidates.emplace_back(name);
    for (std::size_t slash = name.find('/'); slash != std::string::npos; slash = name.find('/', slash + 1)) {
        candidates.push_back(fs::path(name.substr(slash + 1)).relative_path());
    }
    candidates.push_back("textures" / fs::path(name).filename());
    for (const fs::path& candidate : candidates) {
        if (const std::optional<fs::path> file = find_in_any_case(model_file_.parent_path() / candidate)) {
            files_read_.insert(*file);
            return read_file(*file);
        }
    }
    return std::nullopt;
}

} // namespace flyover
