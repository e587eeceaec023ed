#include "harness/suite.h"

#include "config/document.h"
#include "core/error.h"
#include "core/suggest.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include <fnmatch.h>

namespace flyover {
namespace {

/// Short forms of keys of the scene's `[output]`, which checks their values.
void declare_output_shortcuts(config::Table& table, std::vector<std::string>& overrides) {
    std::optional<std::array<double, 2>> size;
    table.numbers({"size", "pixels", "Width and height; by default the scene's"}, size, {1, 65536});
    if (size) {
        overrides.push_back(fmt::format("output.size=[{}]", fmt::join(*size, ", ")));
    }
    std::optional<double> samples;
    table.number({"samples", "", "By default the scene's"}, samples, {1, 65536});
    if (samples) {
        overrides.push_back(fmt::format("output.samples={}", *samples));
    }
    for (const char* name : {"quality", "format", "aov"}) {
        std::vector<std::string> values;
        table.texts({name, "", "As the option of `render`"}, values);
        if (!values.empty()) {
            overrides.push_back(fmt::format("output.{}=\"{}\"", name, fmt::join(values, ",")));
        }
    }
}

void declare_scene_case(config::Table& table, SceneCase& scene) {
    table.file({"scene", "", "The scene to render"}, scene.file);
    const config::Key frames{"frames", "", "Such as \"0,120\"; by default all"};
    table.either(
        frames.name, config::Kind::number,
        [&](config::Table& same) {
            int frame = 0;
            same.integer(frames, frame, {0, 1e9});
            scene.frames = std::to_string(frame);
        },
        [&](config::Table& same) { same.text(frames, scene.frames); });
    declare_output_shortcuts(table, scene.overrides);
    table.overrides({"set", "", "Keys of the scene to override"}, scene.overrides);
}

/// The keys that `[defaults]` and a case share.
void declare_case_keys(config::Table& table, TestCase& test_case) {
    declare_scene_case(table, test_case.scene);
    table.texts({"command", "", "A program and its arguments; it writes images into {out}"},
                test_case.command);
    table.require(test_case.command.size() != 1 || test_case.command[0].find("{out}") == std::string::npos,
                  "command",
                  R"(no shell splits it; give a list, such as ["program", "-o", "{out}/frame.png"])");
    table.require(!table.has("scene") || !table.has("command"), "command",
                  "give a scene or a command, not both");
    if (table.has("scene")) {
        test_case.command.clear();
    }
    table.texts({"driver_command", "", "Prints the driver that a command uses"}, test_case.driver_command);
    table.text_map({"env", "", "Added to the environment"}, test_case.environment);
    table.number({"timeout", "s", "After this the program is killed"}, test_case.timeout_s, {0.001, 1e6});
    table.boolean({"allow_blank", "", "Accept an image of one colour"}, test_case.allow_blank);
    declare_compare_keys(table, test_case.compare);
}

void declare_named_case(config::Table& table, TestCase& test_case, std::set<std::string>& earlier_names) {
    test_case.origin = table.origin("");
    table.text({"name", "", "Also the folder of its goldens"}, test_case.name);
    table.require(is_plain_name(test_case.name), "name",
                  "needs a name that can be a folder's: 1 to 200 bytes, with no slash and no leading dot");
    table.require(earlier_names.insert(test_case.name).second, "name",
                  "an earlier case has this name; rename one");
    declare_case_keys(table, test_case);
    table.require(!test_case.command.empty() || !test_case.scene.file.empty(), "",
                  "needs a scene or a command");
    for (const char* key : {"frames", "size", "samples", "quality", "format", "aov", "set"}) {
        table.require(test_case.command.empty() || !table.has(key), key,
                      "only a scene case takes this; pass it among the command's arguments");
    }
}

} // namespace

Suite load_suite(const std::filesystem::path& file) {
    Suite suite{.file = file};
    TestCase defaults;
    std::set<std::string> names;
    config::read_document(file, {}, [&](config::Table& root) {
        int version = 1;
        root.integer({"version", "", "Of this format"}, version, {1, 1e9});
        root.require(root.has("version"), "version", "a suite begins with the line: version = 1");
        root.require(version == 1, "version", "this flyover reads version 1; use a newer one");
        root.table({"defaults", "", "Any key of a case but its name"},
                   [&](config::Table& table) { declare_case_keys(table, defaults); });
        root.list({"case", "", "The cases"}, suite.cases, [&](config::Table& table, TestCase& test_case) {
            test_case = defaults;
            declare_named_case(table, test_case, names);
        });
    });
    return suite;
}

bool is_plain_name(std::string_view name) {
    return !name.empty() && name.size() <= 200 && !name.starts_with('.') &&
           std::ranges::none_of(name, [](unsigned char c) { return c == '/' || c < ' '; });
}

std::vector<TestCase> select_cases(const Suite& suite, const std::vector<std::string>& globs) {
    if (suite.cases.empty()) {
        throw Error(
            ExitCode::different,
            fmt::format("{}: has no cases, so nothing was tested; add a [[case]]", suite.file.string()));
    }
    std::vector<TestCase> chosen;
    std::vector<std::string> names;
    std::set<std::string> unused(globs.begin(), globs.end());
    for (const TestCase& test_case : suite.cases) {
        names.push_back(test_case.name);
        bool matches = globs.empty();
        for (const std::string& glob : globs) {
            if (fnmatch(glob.c_str(), test_case.name.c_str(), 0) == 0) {
                matches = true;
                unused.erase(glob);
            }
        }
        if (matches) {
            chosen.push_back(test_case);
        }
    }
    if (!unused.empty()) {
        throw Error(ExitCode::different,
                    fmt::format("--filter: '{}' matches no case of {}; {}", *unused.begin(),
                                suite.file.string(), suggest(*unused.begin(), names)));
    }
    return chosen;
}

std::string literal_glob(std::string_view name) {
    std::string glob;
    for (const char c : name) {
        if (c == '*' || c == '?' || c == '[' || c == '\\') {
            glob += '\\';
        }
        glob += c;
    }
    return glob;
}

} // namespace flyover
