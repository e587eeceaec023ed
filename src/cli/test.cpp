#include "cli/program.h"
#include "compare/calibration.h"
#include "core/interrupt.h"
#include "core/log.h"
#include "core/text.h"
#include "core/version.h"
#include "harness/accept.h"
#include "harness/run_suite.h"
#include "harness/variants.h"

#include <algorithm>
#include <nlohmann/json.hpp>

namespace flyover {
namespace {

void read_render_report(const std::string& output, CaseResult& result) {
    const nlohmann::json report = nlohmann::json::parse(output);
    result.driver = report.at("driver");
    result.flyover_version = program_version();
    // The renderer repairs such pixels, so no comparison would see them for what they are.
    if (const long long count = report.at("non_finite"); count > 0) {
        result.reasons.push_back(fmt::format("{} pixels were drawn as NaN or infinity", count));
    }
}

class TestCommand : public Command {
public:
    CommandHelp help() const override {
        return {"test",
                "Run a suite of scenes or commands, and compare their images with the goldens",
                {"flyover test --report report --junit junit.xml",
                 "flyover test tests/suite.toml --define build=build --filter 'shadow-*' --update",
                 "flyover test --filter 'cycles-*' --calibrate 8",
                 "flyover test --join shard-1 shard-2 --report report --markdown summary.md",
                 "flyover test --accept ~/Downloads/report"}};
    }

    std::vector<Option> options() override {
        return {
            {"SUITE", "", "The suite file (default golden/suite.toml)", &suite_file_},
            {"--filter", "GLOB", "Only the cases whose names match; repeatable", &options_.selection.filters},
            {"--exclude", "GLOB", "Leave out the cases whose names match; repeatable",
             &options_.selection.exclusions},
            {"--shard", "I/N", "Only every Nth of those cases, from the Ith", &shard_},
            {"--list", "", "Run nothing, and print the names of the chosen cases", &list_},
            {"--jobs", "N", "Run this many cases at once (default 1)", &jobs_},
            {"--define", "NAME=VALUE", "Fill {NAME} in commands; repeatable", &options_.definitions},
            {"--goldens", "DIR", "Keep the goldens here, and not beside the suite", &golden_folder_},
            {"--variant", "NAME",
             "Prefer the goldens in CASE/NAME/, and write only there; repeat it, or give a,b, for fallbacks",
             &variants_},
            {"--update", "", "Rewrite the goldens that are missing or failing", &options_.changes.update},
            {"--calibrate", "N", "Run each case N times, and store the mean as its golden, with its noise",
             &calibration_runs_},
            {"--prune", "", "Remove the goldens that no case makes", &options_.changes.prune},
            {"--accept", "DIR", "Run nothing, and take the goldens from this report; repeatable",
             &accepted_folders_},
            {"--join", "REPORT...", "Run nothing, and make one report of these", &joined_folders_},
            {"--report", "DIR", "Write DIR/index.html", &options_.reports.folder},
            {"--junit", "FILE", "Write JUnit XML", &options_.reports.junit},
            {"--markdown", "FILE", "Write a summary for a pull request", &options_.reports.markdown},
            {"--device", "DEVICE", "For scenes: cpu (the default), auto or a number", &device_},
            {"--shaders", "DIR", "For scenes: load the shaders from this folder", &shader_folder_}};
    }

    ExitCode run(bool json) override {
        check_options();
        if (!joined_folders_.empty()) {
            return join(json);
        }
        const Suite suite = chosen_suite();
        return list_                       ? list(suite, json)
               : accepted_folders_.empty() ? run_cases(suite, json)
                                           : accept(suite, json);
    }

private:
    void check_options() {
        if (jobs_ && (*jobs_ < 1 || *jobs_ > 1024)) {
            throw InputError("--jobs: {} is out of range; give 1 to 1024", *jobs_);
        }
        if (calibration_runs_ && (*calibration_runs_ < least_calibration_runs || *calibration_runs_ > 1000)) {
            throw InputError("--calibrate: {} is out of range; give {} to 1000 runs, such as 8",
                             *calibration_runs_, least_calibration_runs);
        }
        options_.selection.shard = Shard::parse(shard_.value_or("1/1"));
        const bool changes = options_.changes.update || options_.changes.prune || calibration_runs_;
        const ReportFiles& files = options_.reports;
        const bool reports = !files.folder.empty() || !files.junit.empty() || !files.markdown.empty();
        const bool chooses =
            !options_.selection.filters.empty() || !options_.selection.exclusions.empty() || shard_;
        if (!accepted_folders_.empty() && (changes || reports || list_)) {
            throw InputError("--accept runs no case; leave out --update, --calibrate, --prune, --list, "
                             "--report, --junit and --markdown");
        }
        if (!joined_folders_.empty() && (changes || chooses || list_ || !accepted_folders_.empty())) {
            throw InputError("--join runs no case; give it only --report, --junit and --markdown");
        }
    }

    /// Goldens that only tests in code keep have no suite file.
    Suite chosen_suite() const {
        const std::filesystem::path file = suite_file_.value_or("golden/suite.toml");
        const bool needs_none = !suite_file_ && !accepted_folders_.empty();
        Suite suite = needs_none && !std::filesystem::exists(file)
                          ? Suite{.file = file, .golden_folder = file.parent_path()}
                          : load_suite(file);
        if (!golden_folder_.empty()) {
            suite.golden_folder = golden_folder_;
        }
        return suite;
    }

    ExitCode list(const Suite& suite, bool json) const {
        nlohmann::ordered_json cases = nlohmann::ordered_json::array();
        for (const TestCase& test_case : select_cases(suite, options_.selection)) {
            cases.push_back({{"name", test_case.name},
                             {"matrix", test_case.matrix_values},
                             {"skip", test_case.skip},
                             {"expect", test_case.expect_failure ? "fail" : "pass"}});
            if (!json) {
                fmt::print("{}\n", test_case.name);
            }
        }
        if (json) {
            fmt::print("{}", json_text({{"cases", cases}}));
        }
        return ExitCode::success;
    }

    ExitCode join(bool json) const {
        catch_interrupts();
        const RunRecord run =
            join_reports(options_.reports, {joined_folders_.begin(), joined_folders_.end()});
        if (json) {
            fmt::print("{}", json_text(run));
        } else {
            for (const RunRecord& reason : run.at("reasons")) {
                fmt::print("FAIL {}\n", printable_text(reason));
            }
            print_summary(run);
        }
        return run.at("pass") == true ? ExitCode::success : ExitCode::different;
    }

    void print_summary(const RunRecord& run) const {
        if (!is_quiet() || run.at("pass") == false) {
            fmt::print("{} in {:.1f} s\n", run_summary(run), run.at("seconds").get<double>());
        }
        if (!options_.reports.folder.empty()) {
            note("the report is {}", (options_.reports.folder / "index.html").string());
        }
    }

    static void print_case(const CaseResult& result) {
        if (result.status() == "pass" && is_quiet()) {
            return;
        }
        std::string status = result.status();
        std::ranges::transform(status, status.begin(), [](unsigned char c) { return std::toupper(c); });
        fmt::print("{} {} ({:.1f} s)\n", status, result.test_case.name, result.seconds);
        for (const std::string& line : result.explanation()) {
            fmt::print("  {}\n", printable_text(line));
        }
        std::fflush(stdout);
    }

    std::vector<std::string> render_arguments(const SceneCase& scene,
                                              const std::filesystem::path& out) const {
        std::vector<std::string> arguments{this_program().renderer,
                                           "render",
                                           std::filesystem::absolute(scene.file).lexically_normal(),
                                           "--output=" + out.string(),
                                           "--device=" + device_,
                                           "--json"};
        if (!scene.frames.empty()) {
            arguments.push_back("--frames=" + scene.frames);
        }
        for (const std::string& assignment : scene.overrides) {
            arguments.push_back("--set=" + assignment);
        }
        // The render runs in the suite's folder, where a relative name would mean another.
        const std::string shaders = chosen_shader_folder(shader_folder_);
        if (!shaders.empty()) {
            arguments.push_back("--shaders=" + std::filesystem::absolute(shaders).string());
        }
        return arguments;
    }

    ExitCode run_cases(const Suite& suite, bool json) {
        options_.jobs = jobs_.value_or(1);
        options_.changes.calibration_runs = calibration_runs_.value_or(0);
        options_.variants = variant_chain(suite, variants_, options_.changes.update || calibration_runs_);
        options_.command = {this_program().help.name, "test", suite.file};
        if (!golden_folder_.empty()) {
            options_.command.push_back("--goldens=" + golden_folder_);
        }
        for (const auto& [option, values] :
             {std::pair{"--define=", &options_.definitions}, {"--variant=", &variants_}}) {
            for (const std::string& value : *values) {
                options_.run_options.push_back(option + value);
            }
        }
        const SceneRenderer scenes{[&](const SceneCase& scene, const std::filesystem::path& out) {
                                       return render_arguments(scene, out);
                                   },
                                   read_render_report};
        const SuiteResult result = run_suite(suite, options_, scenes, [&](const CaseResult& one) {
            if (json) {
                note("{}: {}", one.test_case.name, one.status());
            } else {
                print_case(one);
            }
        });
        if (json) {
            fmt::print("{}", json_text(result_json(result)));
            return result.exit_code();
        }
        for (const std::filesystem::path& orphan : result.orphans) {
            fmt::print("{} {}\n", result.pruned ? "PRUNED" : "ORPHAN", orphan.string());
        }
        print_summary(result_json(result));
        return result.exit_code();
    }

    ExitCode accept(const Suite& suite, bool json) const {
        const AcceptedGoldens outcome = accept_reports(
            suite, options_.selection, variant_chain(suite, variants_, true), accepted_folders_);
        if (json) {
            fmt::print("{}", json_text({{"pass", outcome.refusals.empty()},
                                        {"accepted", outcome.accepted},
                                        {"reasons", outcome.refusals}}));
        } else {
            for (const std::filesystem::path& golden : outcome.accepted) {
                fmt::print("ACCEPTED {}\n", golden.string());
            }
            for (const std::string& refusal : outcome.refusals) {
                fmt::print("FAIL {}\n", printable_text(refusal));
            }
        }
        if (outcome.accepted.empty() && outcome.refusals.empty()) {
            note("nothing failed in that report, so no golden changed");
        }
        return outcome.refusals.empty() ? ExitCode::success : ExitCode::different;
    }

    std::optional<std::string> suite_file_;
    SuiteOptions options_;
    std::optional<int> jobs_;
    std::optional<int> calibration_runs_;
    std::optional<std::string> shard_;
    bool list_ = false;
    std::vector<std::string> variants_;
    std::vector<std::string> accepted_folders_;
    std::vector<std::string> joined_folders_;
    std::string golden_folder_;
    std::string device_ = "cpu";
    std::string shader_folder_;
};

const Registration<TestCommand> test_registration;

} // namespace
} // namespace flyover
