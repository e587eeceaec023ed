#include "harness/accept.h"

#include "compare/calibration.h"
#include "core/interrupt.h"
#include "harness/goldens.h"
#include "harness/report.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <set>

namespace flyover {

namespace {

std::string objection_to_accepting(const std::filesystem::path& image, const std::filesystem::path& golden,
                                   const TestCase& test_case) {
    if (test_case.expect_failure) {
        return "the case is expected to fail, so its image is known to be wrong";
    }
    if (!golden.empty() && std::filesystem::exists(noise_file_of(golden)) &&
        !std::filesystem::exists(noise_file_of(image))) {
        return "its golden is calibrated, and one run cannot replace that; use --update or --calibrate";
    }
    try {
        const std::string objection = has_readable_extension(image) || has_unread_image_extension(image)
                                          ? objection_to_golden(image, test_case)
                                          : "it is not an image";
        return objection.empty() ? objection_to_replacing(golden) : objection;
    } catch (const InputError& unreadable) {
        return unreadable.what();
    }
}

void accept_case(const RunRecord& reported, const TestCase& test_case, const Goldens& goldens,
                 const std::filesystem::path& report_folder, AcceptedGoldens& outcome) {
    for (const RunRecord& reason : reported.at("reasons")) {
        outcome.refusals.push_back(fmt::format("{}: {}", test_case.name, reason.get<std::string>()));
    }
    for (const RunRecord& entry : reported.at("images")) {
        const std::string name = entry.at("name");
        if (entry.at("pass") == true && entry.at("updated") == false) {
            continue;
        }
        throw_if_interrupted();
        const std::filesystem::path image = report_folder / reported_image(test_case.name, name);
        const std::string objection = is_plain_name(name)
                                          ? objection_to_accepting(image, goldens.find(name), test_case)
                                          : "it cannot name a golden";
        if (objection.empty()) {
            goldens.replace(
                name, image,
                {reported.at("driver"), reported.at("flyover_version"), reported.at("from_code")});
            outcome.accepted.push_back(goldens.find(name));
        } else {
            outcome.refusals.push_back(fmt::format("{}: {}: {}", test_case.name, name, objection));
        }
    }
}

void add_cases_of_code(const RunRecord& run, Suite& suite, std::set<std::string>& names) {
    for (const RunRecord& reported : run.at("cases")) {
        const std::string name = reported.at("name");
        if (reported.at("from_code") == true && is_plain_name(name) && names.insert(name).second) {
            TestCase& test_case = suite.cases.emplace_back(suite.defaults);
            test_case.name = name;
            // The test's own limits have judged whether its images may be goldens.
            test_case.allow_blank = test_case.compare.allow_non_finite = std::ranges::all_of(
                reported.at("images"), [](const RunRecord& image) { return image.at("acceptable") == true; });
        }
    }
}

void require_reports_of_suite(const std::vector<RunRecord>& runs,
                              const std::map<std::string, TestCase>& chosen, const Suite& suite,
                              const std::string& folder) {
    std::set<RunRecord> commands_of_code;
    bool any_in_common = false;
    for (const RunRecord& run : runs) {
        for (const RunRecord& reported : run.at("cases")) {
            any_in_common = any_in_common || chosen.contains(reported.at("name"));
            if (chosen.contains(reported.at("name")) && reported.at("from_code") == true) {
                commands_of_code.insert(reported.at("suite_command"));
            }
        }
    }
    if (!any_in_common) {
        throw InputError("{}: reports on none of the chosen cases of {}; name the suite that made it", folder,
                         suite.file.string());
    }
    if (commands_of_code.size() > 1) {
        throw InputError(
            "{}: its tests keep their goldens in several folders; use each one's command from the report",
            folder);
    }
}

} // namespace

AcceptedGoldens accept_reports(Suite suite, const CaseSelection& selection,
                               const std::vector<std::string>& variants,
                               const std::vector<std::string>& folders) {
    catch_interrupts();
    std::set<std::string> names;
    std::ranges::transform(suite.cases, std::inserter(names, names.end()), &TestCase::name);
    std::vector<RunRecord> runs;
    for (const std::string& folder : folders) {
        add_cases_of_code(runs.emplace_back(read_report(folder)), suite, names);
    }
    std::map<std::string, TestCase> chosen;
    for (const TestCase& test_case :
         suite.cases.empty() ? std::vector<TestCase>() : select_cases(suite, selection)) {
        chosen[test_case.name] = test_case;
    }
    require_reports_of_suite(runs, chosen, suite, folders.front());
    AcceptedGoldens outcome;
    for (std::size_t index = 0; index < runs.size(); ++index) {
        const std::vector<std::string> chain =
            variants.empty() ? runs[index].at("variants").get<std::vector<std::string>>() : variants;
        for (const RunRecord& reported : runs[index].at("cases")) {
            const std::string name = reported.at("name");
            if (chosen.contains(name) && reported.at("status") != "expected-failure") {
                accept_case(reported, chosen.at(name), Goldens(suite, chosen.at(name), chain), folders[index],
                            outcome);
            } else if (!names.contains(name) && selection.filters.empty() &&
                       reported.at("status") == "fail") {
                outcome.refusals.push_back(fmt::format("{}: {} has no such case", name, suite.file.string()));
            }
        }
    }
    return outcome;
}

} // namespace flyover
