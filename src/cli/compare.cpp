#include "cli/command.h"
#include "compare/folders.h"
#include "compare/heat_map.h"
#include "compare/json.h"
#include "core/files.h"
#include "core/log.h"
#include "core/suggest.h"
#include "harness/report.h"
#include "image/png_writer.h"

#include <algorithm>
#include <cstdlib>
#include <nlohmann/json.hpp>
#include <utility>

namespace flyover {
namespace {

/// What git names in the place of a file that was added or deleted.
constexpr std::string_view absent_file = "/dev/null";

/// Which of the changed files git is showing, from 1. Zero if git is not the caller.
int git_file_number() {
    const char* counter = std::getenv("GIT_DIFF_PATH_COUNTER");
    return counter == nullptr ? 0 : parse_number<int>(counter).value_or(0);
}

class CompareCommand : public Command {
public:
    CommandHelp help() const override {
        return {"compare",
                "Compare two images, or two folders of images, as a viewer would see them",
                {"flyover compare golden.png result.png --diff heat.png",
                 "flyover compare before/ after/ --max-mean 0.01 --max-flicker 0.002",
                 "flyover compare a.exr b.exr --layer diffuse --exact --json"}};
    }

    std::vector<Option> options() override {
        std::vector<Option> options{
            {"REFERENCE", "", "The expected image or folder", &reference_, true},
            {"TEST", "", "The image or folder to judge", &test_},
            {"GIT", "", "The other arguments that git gives to a diff driver", &git_arguments_}};
        for (const CompareNumber& number : compare_numbers()) {
            std::optional<double>& value = settings_.*number.member;
            const std::string usual = value ? fmt::format(" (default {:.4g})", *value) : "";
            options.push_back({option_name(number), "NUMBER", std::string(number.key.help) + usual, &value});
        }
        options.insert(
            options.end(),
            {{"--exact", "", "Fail on any difference", &settings_.exact},
             {"--ignore-antialiasing", "", "Overlook pixels that only shift the anti-aliasing of an edge",
              &settings_.ignore_antialiasing},
             {"--allow-non-finite", "", "Accept a NaN or infinity that both images share",
              &settings_.allow_non_finite},
             {"--flip-curve", "NAME", "HDR-FLIP's tone curve: aces (the default), hable or reinhard",
              &curve_},
             {"--mask", "FILE", "An image that is black where differences are ignored", &settings_.mask},
             {"--layer", "NAME", "The EXR layer or part to compare", &settings_.layer},
             {"--frames", "LIST", "Of folders, only these frames, such as 0-47,96", &frames_},
             {"--diff", "FILE|DIR", "Write a heat map as PNG; for folders, one for each image that differs",
              &diff_},
             {"--report", "DIR", "Write DIR/index.html", &report_folder_},
             {"--junit", "FILE", "Write JUnit XML", &junit_file_},
             {"--markdown", "FILE", "Write a summary for a pull request", &markdown_file_}});
        return options;
    }

    ExitCode run(bool json) override {
        complete_settings();
        if (!git_arguments_.empty() || test_.empty()) {
            run_as_diff_driver(json);
            return ExitCode::success; // Git stops at any other.
        }
        // `git difftool --extcmd` gives the whole path in BASE.
        const char* path = git_file_number() > 0 ? std::getenv("BASE") : nullptr;
        const std::string name =
            path != nullptr
                ? path
                : std::filesystem::path(test_ == absent_file ? reference_ : test_).filename().string();
        return (are_folders() ? run_on_folders(json) : run_on_files(json, name, git_file_number() > 0))
                   ? ExitCode::success
                   : ExitCode::different;
    }

private:
    /// Git gives PATH OLD-FILE OLD-HASH OLD-MODE NEW-FILE NEW-HASH NEW-MODE, two more for a renamed file, and
    /// only PATH for one that is not merged.
    void run_as_diff_driver(bool json) {
        if (test_.empty() && git_file_number() > 0) {
            fmt::print("UNMERGED {}\n", reference_);
            return;
        }
        if (git_arguments_.size() != 5 && git_arguments_.size() != 7) {
            throw InputError("{}; give a reference and a test image, or two folders",
                             test_.empty() ? "TEST is required" : "too many arguments");
        }
        const std::string path = git_arguments_.size() == 7 ? git_arguments_[5] : reference_;
        reference_ = std::exchange(test_, git_arguments_[2]);
        try {
            run_on_files(json, path, true);
        } catch (const InputError& unreadable) {
            fmt::print("FAIL {}: not compared\n  {}\n", path, unreadable.what());
        }
    }

    ReportFiles reports() const { return {report_folder_, junit_file_, markdown_file_}; }

    CaseResult as_case(Comparison comparison, const std::filesystem::path& reference,
                       const std::filesystem::path& test) const {
        CaseResult result{.test_case = {.name = comparison.name, .compare = settings_}};
        // Such a name is legal for a file, but a report keeps no hidden ones.
        for (std::size_t at = 0; at < comparison.name.size(); ++at) {
            if (comparison.name[at] == '.' && (at == 0 || comparison.name[at - 1] == '/')) {
                result.test_case.name[at] = '_';
            }
        }
        comparison.name = std::filesystem::path(result.test_case.name).filename();
        comparison.error_map = {};
        const bool replaceable = comparison.color && !comparison.noise && git_file_number() == 0;
        result.images.push_back({.comparison = std::move(comparison),
                                 .golden = reference,
                                 .output = test,
                                 .acceptable = replaceable});
        return result;
    }

    Comparison compare_or_describe() const {
        if (reference_ != absent_file && test_ != absent_file) {
            return compare_files(reference_, test_, settings_, read_mask(settings_.mask));
        }
        const bool added = reference_ == absent_file;
        const PixelWindow frame = read_image(added ? test_ : reference_).display_window;
        return {.reasons = {fmt::format("the image was {}; it is {}x{}", added ? "added" : "deleted",
                                        frame.width, frame.height)}};
    }

    static std::string option_name(const CompareNumber& number) {
        std::string name = "--" + std::string(number.key.name);
        std::ranges::replace(name, '_', '-');
        return name;
    }

    static void print_verdict(const Comparison& comparison) {
        if (comparison.pass() && is_quiet()) {
            return;
        }
        fmt::print("{} {}{}\n", comparison.pass() ? "PASS" : "FAIL",
                   comparison.name.empty() ? "" : comparison.name + ": ", describe_metrics(comparison));
        for (const std::string& reason : comparison.reasons) {
            fmt::print("  {}\n", reason);
        }
        for (const std::string& text : comparison.notes) {
            fmt::print("  note: {}\n", text);
        }
    }

    void complete_settings() {
        for (const CompareNumber& number : compare_numbers()) {
            const std::optional<double>& value = settings_.*number.member;
            if (value && (*value < number.range.least || *value > number.range.most)) {
                throw InputError("{}: {} is out of range; give {:g} to {:g}", option_name(number), *value,
                                 number.range.least, number.range.most);
            }
        }
        std::vector<std::string> names;
        for (const auto& [name, curve] : flip_curve_names()) {
            if (name == curve_) {
                settings_.flip_curve = curve;
                return;
            }
            names.push_back(name);
        }
        throw InputError("--flip-curve: unknown curve '{}'; {}", curve_, suggest(curve_, names));
    }

    bool are_folders() const {
        for (const std::string& name : {reference_, test_}) {
            if (std::error_code ignored; !std::filesystem::exists(name, ignored)) {
                throw InputError("{}: no such file or folder; check its name", name);
            }
        }
        if (std::filesystem::is_directory(reference_) != std::filesystem::is_directory(test_)) {
            throw InputError("only one of {} and {} is a folder; give two images or two folders", reference_,
                             test_);
        }
        return std::filesystem::is_directory(reference_);
    }

    /// A heat map or a report must neither replace an input nor be taken for one next time.
    void refuse_outputs_among_inputs() const {
        for (const auto& [option, output] : {std::pair{"--diff", diff_},
                                             {"--report", report_folder_},
                                             {"--junit", junit_file_},
                                             {"--markdown", markdown_file_}}) {
            for (const std::string& input : {reference_, test_, settings_.mask.string()}) {
                if (input.empty() || output.empty()) {
                    continue;
                }
                const std::filesystem::path way =
                    std::filesystem::relative(std::filesystem::absolute(output), input);
                if (way == "." ||
                    (!way.empty() && *way.begin() != ".." && (output == diff_ || output == report_folder_))) {
                    throw InputError("{}: {} would be written over or into {}; choose another name", option,
                                     output, input);
                }
                const std::filesystem::path back =
                    std::filesystem::relative(input, std::filesystem::absolute(output));
                if (output == report_folder_ && !back.empty() &&
                    (*back.begin() == "results" || *back.begin() == "views")) {
                    throw InputError("--report: a new report in {} would remove {}; choose another name",
                                     output, input);
                }
            }
        }
        reports().prepare();
    }

    static void write_heat_map(const std::filesystem::path& file, const Comparison& comparison) {
        make_folder(file.parent_path());
        write_png(file, heat_map(comparison.error_map));
    }

    bool run_on_files(bool json, const std::string& name, bool print_name) const {
        if (!frames_.empty() || settings_.max_flicker) {
            throw InputError("{}: applies to sequences; give two folders",
                             frames_.empty() ? "--max-flicker" : "--frames");
        }
        if (!diff_.empty() && lowercase_extension(diff_) != ".png") {
            throw InputError("--diff: the heat map is a PNG; give {} the extension .png", diff_);
        }
        refuse_outputs_among_inputs();
        Comparison comparison = compare_or_describe();
        comparison.name = print_name ? name : "";
        if (!diff_.empty() && comparison.color) {
            write_heat_map(diff_, comparison);
        } else if (!diff_.empty()) {
            warn("{} was not written, because images of different sizes have no heat map", diff_);
        }
        if (json) {
            fmt::print("{}", json_text(comparison_json(comparison)));
        } else {
            print_verdict(comparison);
        }
        comparison.name = name;
        const SuiteResult result{.suite_file = "compare",
                                 .cases = {as_case(std::move(comparison), reference_, test_)}};
        if (git_file_number() > 1) {
            add_to_reports(reports(), result);
        } else {
            write_reports(reports(), result);
        }
        return result.pass();
    }

    bool run_on_folders(bool json) const {
        refuse_outputs_among_inputs();
        const FolderComparison result =
            compare_folders(reference_, test_, settings_, frames_, [&](const Comparison& image) {
                if (!diff_.empty() && image.color && (!image.pass() || image.color->psnr_db)) {
                    const std::string suffix = lowercase_extension(image.name) == ".png" ? "" : ".png";
                    write_heat_map(std::filesystem::path(diff_) / (image.name + suffix), image);
                }
                if (!json) {
                    print_verdict(image);
                }
            });
        SuiteResult reported{.suite_file = "compare"};
        for (const Comparison& image : result.images) {
            reported.cases.push_back(as_case(image, std::filesystem::path(reference_) / image.name,
                                             std::filesystem::path(test_) / image.name));
        }
        write_reports(reports(), reported, result.reasons);
        if (settings_.max_flicker && !result.flicker) {
            warn("flicker was not measured, because no two images form a numbered sequence");
        }
        if (json) {
            fmt::print("{}", json_text(comparison_json(result)));
        } else if (!result.pass() || !is_quiet()) {
            fmt::print("{} {} of {} images pass{}\n", result.pass() ? "PASS" : "FAIL",
                       std::ranges::count_if(result.images, &Comparison::pass), result.images.size(),
                       result.flicker ? fmt::format("; flicker {:.5f}", result.flicker->amount) : "");
            for (const std::string& reason : result.reasons) {
                fmt::print("  {}\n", reason);
            }
        }
        return result.pass();
    }

    std::string reference_;
    std::string test_;
    std::vector<std::string> git_arguments_;
    std::string report_folder_;
    std::string junit_file_;
    std::string markdown_file_;
    std::string curve_ = "aces";
    std::string frames_;
    std::string diff_;
    CompareSettings settings_;
};

const Registration<CompareCommand> compare_registration;

} // namespace
} // namespace flyover
