#include "harness/results.h"

#include "compare/calibration.h"
#include "compare/json.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace flyover {
namespace {

nlohmann::ordered_json case_json(const CaseResult& result) {
    nlohmann::ordered_json document{{"name", result.test_case.name},
                                    {"pass", result.pass()},
                                    {"status", result.status()},
                                    {"reasons", result.reasons},
                                    {"driver", result.driver},
                                    {"flyover_version", result.flyover_version},
                                    {"seconds", result.seconds},
                                    {"earlier_failures", result.earlier_failures},
                                    {"skipped", result.skipped},
                                    {"flicker", nullptr},
                                    {"images", nlohmann::ordered_json::array()}};
    if (result.flicker) {
        document["flicker"] = result.flicker->amount;
    }
    for (const ImageResult& image : result.images) {
        nlohmann::ordered_json& entry = document["images"].emplace_back(comparison_json(image.comparison));
        entry["golden"] =
            image.golden.empty() ? nlohmann::ordered_json() : nlohmann::ordered_json(image.golden);
        entry["updated"] = image.updated;
    }
    return document;
}

} // namespace

bool CaseResult::pass() const {
    return failed_as_expected || (reasons.empty() && std::ranges::all_of(images, &ImageResult::pass));
}

std::string CaseResult::status() const {
    return !pass()                                              ? "fail"
           : !skipped.empty()                                   ? "skipped"
           : failed_as_expected                                 ? "expected-failure"
           : std::ranges::any_of(images, &ImageResult::updated) ? "updated"
           : earlier_failures.empty()                           ? "pass"
                                                                : "flaky";
}

std::vector<std::string> CaseResult::explanation() const {
    std::vector<std::string> lines = skipped.empty() ? reasons : std::vector{skipped};
    for (const ImageResult& image : images) {
        const Comparison& comparison = image.comparison;
        if (image.updated) {
            lines.push_back(comparison.name +
                            (image.golden.empty() ? ": golden added" : ": golden replaced"));
        } else if (!comparison.pass()) {
            for (const std::string& reason : comparison.reasons) {
                lines.push_back(fmt::format("{}: {}", comparison.name, reason));
            }
            for (const std::string& note : comparison.notes) {
                lines.push_back(fmt::format("{}: note: {}", comparison.name, note));
            }
        }
        if (image.changed() && comparison.noise) {
            lines.push_back(fmt::format("{}: {}", comparison.name, describe_sensitivity(*comparison.noise)));
        }
    }
    for (std::size_t attempt = 0; attempt < earlier_failures.size(); ++attempt) {
        lines.push_back(fmt::format("attempt {} failed: {}", attempt + 1, earlier_failures[attempt]));
    }
    return lines;
}

bool SuiteResult::pass() const {
    return std::ranges::all_of(cases, &CaseResult::pass);
}

ExitCode SuiteResult::exit_code() const {
    if (std::ranges::any_of(cases, &CaseResult::machine_failed)) {
        return ExitCode::machine_failed;
    }
    return pass() ? ExitCode::success : ExitCode::different;
}

RunRecord result_json(const SuiteResult& result) {
    RunRecord run{{"pass", result.pass()},
                  {"reasons", RunRecord::array()},
                  {"suite", result.suite_file},
                  {"variant", result.variants.empty() ? "" : result.variants.front()},
                  {"variants", result.variants},
                  {"shard", {{"number", result.shard.number}, {"count", result.shard.count}}},
                  {"seconds", result.seconds},
                  {"orphans", result.orphans},
                  {"pruned", result.pruned},
                  {"cases", RunRecord::array()}};
    for (const CaseResult& one : result.cases) {
        run["cases"].push_back(case_json(one));
    }
    return run;
}

RunRecord detailed_json(const SuiteResult& result) {
    RunRecord run = result_json(result);
    auto entry = run["cases"].begin();
    for (const CaseResult& one : result.cases) {
        entry->update({{"explanation", one.explanation()},
                       {"command_line", printable_text(one.command_line)},
                       {"output", printable_text(one.output)},
                       {"errors", printable_text(one.errors)},
                       {"from_code", one.from_code},
                       {"suite_command", result.command},
                       {"run_options", result.run_options}});
        for (std::size_t i = 0; i < one.images.size(); ++i) {
            (*entry)["images"][i].update({{"summary", describe_metrics(one.images[i].comparison)},
                                          {"acceptable", one.images[i].acceptable}});
        }
        ++entry;
    }
    return run;
}

int count_cases(const RunRecord& run, std::string_view status) {
    return static_cast<int>(std::ranges::count_if(
        run.at("cases"), [&](const RunRecord& one) { return one.at("status") == status; }));
}

std::string run_summary(const RunRecord& run) {
    std::string summary =
        fmt::format("{} passed, {} failed", count_cases(run, "pass"), count_cases(run, "fail"));
    for (const auto& [status, words] : {std::pair{"updated", "updated"},
                                        {"flaky", "flaky"},
                                        {"expected-failure", "failed as expected"},
                                        {"skipped", "skipped"}}) {
        if (const int count = count_cases(run, status); count > 0) {
            summary += fmt::format(", {} {}", count, words);
        }
    }
    return summary;
}

std::string printable_text(const std::string& bytes) {
    const std::string valid = valid_utf8(bytes);
    std::string text;
    for (std::string_view rest = valid; !rest.empty();) {
        std::size_t length = 1;
        if (rest.starts_with("\x1b[")) {
            length = std::min(rest.find_first_not_of("0123456789;?", 2), rest.size() - 1);
            length += static_cast<unsigned char>(rest[length]) < 0x80 ? 1 : 0;
        } else if (rest.starts_with("\xef\xbf\xbe") || rest.starts_with("\xef\xbf\xbf")) {
            length = 3;
        } else if (static_cast<unsigned char>(rest[0]) >= ' ' || rest[0] == '\t' || rest[0] == '\n') {
            text += rest[0];
        } else if (rest[0] == '\r' && !rest.starts_with("\r\n")) {
            text += '\n';
        }
        rest.remove_prefix(length);
    }
    return text;
}

} // namespace flyover
