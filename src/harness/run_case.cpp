#include "harness/run_case.h"

#include "core/files.h"
#include "core/interrupt.h"
#include "core/process.h"
#include "core/progress.h"
#include "core/text.h"

#include <algorithm>
#include <chrono>
#include <utility>

namespace flyover {

namespace {

constexpr std::size_t kept_log_bytes = 128U << 10U;

std::string describe_failed_run(const ProcessRequest& request, const ProcessResult& run) {
    std::string reason = fmt::format(
        "{} {}", std::filesystem::path(request.arguments.front()).filename().string(), run.describe());
    if (run.ending == ProcessResult::Ending::timed_out) {
        return fmt::format("{}; the case's timeout is {:g} s", reason, request.timeout_s.value());
    }
    const std::string log(trimmed(printable_text(run.errors.empty() ? run.output : run.errors)));
    return log.empty() ? reason : fmt::format("{}: {:.300}", reason, log.substr(log.rfind('\n') + 1));
}

/// Folders beside goldens are variants, so "a/b.png" is named "a.b.png".
CaseOutputs collect_outputs(const std::filesystem::path& out, CaseResult& result) {
    CaseOutputs outputs;
    for (const std::string& relative : list_images(out, true)) {
        std::string name = relative;
        std::ranges::replace(name, '/', '.');
        if (!is_plain_name(name) || printable_text(name) != name ||
            !outputs.emplace(name, out / relative).second) {
            result.reasons.push_back(
                fmt::format("no golden can be named after the image {}; rename it", relative));
        }
    }
    if (outputs.empty()) {
        result.reasons.emplace_back("the command wrote no image into {out}; it must write PNG, EXR or "
                                    "another format that flyover reads there");
    }
    return outputs;
}

/// `run` is 0 but in a calibration.
ProcessRequest filled_request(const CaseContext& context, const TestCase& test_case,
                              std::vector<std::string> arguments, const std::filesystem::path& out, int run) {
    std::map<std::string, std::string> own = test_case.matrix_values;
    own["out"] = out;
    if (run > 0 || !context.placeholders.defines("run")) {
        own["run"] = std::to_string(run);
    }
    ProcessRequest request{.arguments = std::move(arguments),
                           .folder = context.suite.folder(),
                           .environment = test_case.environment,
                           .timeout_s = test_case.timeout_s,
                           .cancelled = is_interrupted,
                           .kept_output_bytes = kept_log_bytes};
    for (std::string& argument : request.arguments) {
        argument = context.placeholders.fill(argument, own, test_case.origin);
    }
    for (auto& [name, value] : request.environment) {
        value = context.placeholders.fill(value, own, test_case.origin);
    }
    return request;
}

class CaseRun {
public:
    CaseRun(const CaseContext& context, const TestCase& test_case, std::filesystem::path scratch)
        : context_(context), case_(test_case), goldens_(context.suite, test_case, context.variants),
          scratch_(std::move(scratch)) {}

    CaseResult run() {
        if (!case_.skip.empty()) {
            return {.test_case = case_, .skipped = case_.skip};
        }
        if (case_.expect_failure) {
            return run_expecting_failure();
        }
        if (context_.changes.calibration_runs > 0) {
            return run_calibration(context_.changes.calibration_runs);
        }
        CaseResult result = attempt();
        for (int retry = 0; retry < case_.retries && !result.pass() && !lacks_a_golden(result); ++retry) {
            std::vector<std::string> failures = std::exchange(result.earlier_failures, {});
            failures.push_back(result.explanation().front());
            result = attempt();
            result.earlier_failures = std::move(failures);
        }
        return context_.changes.update ? with_updates(std::move(result)) : result;
    }

private:
    static bool lacks_a_golden(const CaseResult& result) {
        return std::ranges::any_of(result.images,
                                   [](const ImageResult& image) { return image.golden.empty(); });
    }

    /// Empty if the program failed or was skipped.
    CaseOutputs produce_images(int run, CaseResult& result) {
        const std::filesystem::path out = scratch_ / std::to_string(run_count_++);
        make_folder(out);
        const bool is_scene = case_.command.empty();
        ProcessRequest request = filled_request(context_, case_, case_.command, out, run);
        if (is_scene) {
            request.arguments = context_.scenes.command(case_.scene, out);
        }
        const ProcessResult ended = run_process(request);
        throw_if_interrupted();
        result.command_line = shell_line(request.arguments);
        result.output = is_scene ? "" : ended.output;
        result.errors = ended.errors;
        const int code = ended.ending == ProcessResult::Ending::exited ? ended.code : 0;
        if (code != 0 && code == case_.skip_code) {
            result.skipped = describe_failed_run(request, ended);
        } else if (!ended.succeeded()) {
            result.reasons.push_back(describe_failed_run(request, ended));
            result.machine_failed = is_scene && code == static_cast<int>(ExitCode::machine_failed);
        } else if (is_scene) {
            context_.scenes.read_report(ended.output, result);
        } else if (!case_.driver_command.empty() && result.driver.empty()) {
            ask_for_driver(filled_request(context_, case_, case_.driver_command, out, run), result);
        }
        return result.reasons.empty() && result.skipped.empty() ? collect_outputs(out, result)
                                                                : CaseOutputs();
    }

    static void ask_for_driver(const ProcessRequest& request, CaseResult& result) {
        const ProcessResult run = run_process(request);
        if (run.succeeded()) {
            result.driver = trimmed(printable_text(run.output));
        } else {
            result.reasons.push_back("driver_command: " + describe_failed_run(request, run));
        }
    }

    void find_orphans(const CaseOutputs& outputs, CaseResult& result) const {
        for (const std::filesystem::path& golden : goldens_.files()) {
            if (outputs.contains(golden.filename())) {
                continue;
            }
            const bool shared = goldens_.is_shared(golden);
            if (!shared) {
                result.orphans.push_back(golden);
            }
            if (shared || !context_.changes.prune) {
                result.reasons.push_back(
                    fmt::format("no image was made for the golden {}; if that is meant, use --prune{}",
                                golden.string(), shared ? " without --variant" : ""));
            }
        }
    }

    CaseResult attempt() {
        CaseResult result{.test_case = case_};
        if (const CaseOutputs outputs = produce_images(0, result); !outputs.empty()) {
            judge_outputs(goldens_, outputs, result);
            find_orphans(outputs, result);
        }
        return result;
    }

    /// Its pictures are known to be wrong, so they never become goldens.
    CaseResult run_expecting_failure() {
        CaseResult result = attempt();
        result.orphans.clear();
        const bool judged = std::ranges::all_of(result.images, [](const ImageResult& image) {
            return image.comparison.pass() ||
                   (!image.golden.empty() && objection_to_replacing(image.golden).empty());
        });
        for (ImageResult& image : result.images) {
            image.acceptable = false;
        }
        if (result.status() == "pass") {
            result.reasons.emplace_back(R"(it passes, but was expected to fail; remove its expect = "fail")");
        } else if (!judged) {
            result.reasons.emplace_back(
                "an expected failure needs a golden that shows what is right; copy one into its folder");
        } else {
            result.failed_as_expected = result.skipped.empty() && !result.machine_failed;
        }
        return result;
    }

    CaseResult run_calibration(int count) {
        CaseResult result{.test_case = case_};
        std::map<std::string, std::vector<std::filesystem::path>> runs;
        CaseOutputs outputs;
        for (int run = 1; run <= count; ++run) {
            outputs = produce_images(run, result);
            for (const auto& [name, file] : outputs) {
                runs[name].push_back(file);
            }
            if (!outputs.empty() && std::ranges::any_of(runs, [&](const auto& entry) {
                    return std::ssize(entry.second) != run;
                })) {
                result.reasons.push_back(fmt::format(
                    "run {} wrote other images than the first; keep {{run}} out of their names", run));
            }
            if (outputs.empty() || !result.reasons.empty()) {
                return result;
            }
        }
        for (const auto& [name, files] : runs) {
            ImageResult image = calibrate_image(goldens_, case_, name, files, scratch_ / "mean");
            if (image.acceptable) {
                update_golden(goldens_, result, image, scratch_ / "replaced");
            }
            if (image.acceptable && !case_.command.empty() &&
                read_file(files.front()) == read_file(files.back())) {
                warn("{}: {}: its runs are alike, so it has no noise to measure; use {{run}} as the seed",
                     case_.name, name);
            }
            result.images.push_back(std::move(image));
        }
        find_orphans(outputs, result);
        for (int run = 0; run < run_count_ && result.pass(); ++run) {
            std::filesystem::remove_all(scratch_ / std::to_string(run));
        }
        return result;
    }

    /// One noisy run must not take the place of a calibrated mean, so such a case is calibrated again.
    CaseResult with_updates(CaseResult result) {
        for (const ImageResult& image : result.images) {
            if (image.acceptable && !image.pass() && image.comparison.noise) {
                return run_calibration(image.comparison.noise->runs);
            }
        }
        for (ImageResult& image : result.images) {
            if (image.acceptable && !image.pass()) {
                update_golden(goldens_, result, image, scratch_ / "replaced");
            }
        }
        return result;
    }

    const CaseContext& context_;
    const TestCase& case_;
    Goldens goldens_;
    std::filesystem::path scratch_;
    int run_count_ = 0;
};

} // namespace

void check_case(const CaseContext& context, const TestCase& test_case) {
    if (test_case.skip.empty()) {
        filled_request(context, test_case, test_case.command, {}, 0);
        filled_request(context, test_case, test_case.driver_command, {}, 0);
        read_mask(test_case.compare.mask);
    }
}

CaseResult run_case(const CaseContext& context, const TestCase& test_case,
                    const std::filesystem::path& scratch) {
    const auto start = std::chrono::steady_clock::now();
    CaseResult result = CaseRun(context, test_case, scratch).run();
    result.seconds = seconds_since(start);
    return result;
}

} // namespace flyover
