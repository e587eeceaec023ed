#pragma once

#include "compare/settings.h"

#include <map>

namespace flyover {

/// What a scene case renders.
struct SceneCase {
    std::filesystem::path file;
    /// As `--frames` takes them; empty for all.
    std::string frames;
    /// "KEY=VALUE", as `--set` takes them. Later ones win.
    std::vector<std::string> overrides;
};

/// Anything that yields images: a scene if `command` is empty.
struct TestCase {
    std::string name;
    /// "FILE:LINE: case[N]", which begins messages about it.
    std::string origin;
    SceneCase scene;
    std::vector<std::string> command;
    /// Prints what a command case renders with.
    std::vector<std::string> driver_command;
    std::map<std::string, std::string> environment;
    double timeout_s = 300;
    bool allow_blank = false;
    CompareSettings compare{.require_channels = true};
};

struct Suite {
    std::filesystem::path file;
    std::vector<TestCase> cases;

    /// Where commands run, and the parent of each case's folder of goldens.
    std::filesystem::path folder() const { return file.has_parent_path() ? file.parent_path() : "."; }
};

Suite load_suite(const std::filesystem::path& file);

/// Whether a case, a variant or a golden may be called this: it names one visible entry of a folder.
bool is_plain_name(std::string_view name);

/// The cases that match any of the globs, or all if there are none. Throws if one matches nothing.
std::vector<TestCase> select_cases(const Suite& suite, const std::vector<std::string>& globs);

/// A glob that matches only `name`.
std::string literal_glob(std::string_view name);

} // namespace flyover
