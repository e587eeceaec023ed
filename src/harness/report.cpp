#include "harness/report.h"

#include "core/files.h"
#include "core/interrupt.h"
#include "core/parallel.h"
#include "core/text.h"
#include "core/write_lock.h"
#include "harness/goldens.h"
#include "harness/junit.h"
#include "harness/markdown.h"
#include "harness/report_page.h"
#include "harness/report_views.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <set>

namespace flyover {

namespace {

constexpr std::string_view reported_results_folder = "results";

bool holds_earlier_report(const std::filesystem::path& folder) {
    const std::filesystem::path file = folder / report_record_name;
    return std::filesystem::is_regular_file(file) &&
           read_file(file).substr(0, 100).find("\"flyover_report\"") != std::string::npos;
}

/// A report may come from anywhere, and its names become paths. Those of `compare` may have folders.
void require_plain_path(const std::string& name, const std::filesystem::path& file) {
    if (!std::ranges::all_of(split(name, '/'), [](std::string_view part) { return is_plain_name(part); })) {
        throw InputError(
            "{}: '{}' cannot be the name of a case, a variant or an image; make the report again",
            file.string(), printable_text(name));
    }
}

/// Adds the fields that are missing, and throws if one has another type than its default.
void complete_fields(RunRecord& entry, const RunRecord& defaults) {
    for (const auto& [key, usual] : defaults.items()) {
        const RunRecord& given = *entry.emplace(key, RunRecord(usual)).first;
        if (given.type_name() != std::string_view(usual.type_name()) ||
            (given.is_array() && key != "cases" && key != "images" &&
             !std::ranges::all_of(given, &RunRecord::is_string))) {
            throw std::invalid_argument(key);
        }
    }
}

void explain_image(const RunRecord& image, RunRecord& explanation) {
    for (const RunRecord& reason : image.at("reasons")) {
        explanation.push_back(image.at("name").get<std::string>() + ": " + reason.get<std::string>());
    }
}

void complete_case(RunRecord& one, const RunRecord& run, const std::filesystem::path& file) {
    const RunRecord none = RunRecord::array();
    require_plain_path(one.at("name"), file);
    complete_fields(one, {{"status", "fail"},
                          {"reasons", none},
                          {"driver", ""},
                          {"flyover_version", ""},
                          {"seconds", 0},
                          {"images", none},
                          {"command_line", ""},
                          {"output", ""},
                          {"errors", ""},
                          {"from_code", false},
                          {"suite_command", RunRecord::array({"flyover", "test", run.at("suite")})},
                          {"run_options", none}});
    RunRecord explanation = one["reasons"];
    for (RunRecord& image : one["images"]) {
        require_plain_path(image.at("name"), file);
        complete_fields(image, {{"pass", false},
                                {"updated", false},
                                {"reasons", none},
                                {"notes", none},
                                {"summary", ""},
                                {"acceptable", true}});
        image.emplace("noise", nullptr);
        explain_image(image, explanation);
    }
    complete_fields(one, {{"explanation", explanation}});
}

/// In this order, a run that is cut short leaves no stale page, and no stale image for --accept to take.
void clear_report(const std::filesystem::path& folder) {
    std::filesystem::remove(folder / "index.html");
    std::filesystem::remove_all(folder / reported_results_folder);
    std::filesystem::remove_all(folder / report_views_folder);
    write_file(folder / report_record_name, json_text({{"flyover_report", 1}}));
}

void write_case_files(const std::filesystem::path& folder, const SuiteResult& result) {
    for (const CaseResult& one : result.cases) {
        make_folder(folder / report_views_folder);
        parallel_for(static_cast<int>(one.images.size()), [&](int index) {
            throw_if_interrupted();
            const ImageResult& image = one.images[index];
            const std::filesystem::path kept = reported_image(one.test_case.name, image.comparison.name);
            if (image.changed() && std::filesystem::is_regular_file(image.output)) {
                copy_with_noise(image.output, folder / kept);
            }
            write_report_views(folder, view_stem(one.test_case.name, image.comparison.name), image,
                               one.test_case.compare);
        });
    }
}

void write_documents(const ReportFiles& files, RunRecord& run) {
    run["pass"] = count_cases(run, "fail") == 0 && run["reasons"].empty();
    if (!files.folder.empty()) {
        RunRecord record{{"flyover_report", 1}};
        record.update(run);
        write_file(files.folder / report_record_name, json_text(record));
        write_report_page(files.folder, run);
    }
    if (!files.junit.empty()) {
        write_file(files.junit, junit_xml(run));
    }
    if (!files.markdown.empty()) {
        write_file(files.markdown, markdown_summary(run));
    }
}

void copy_case_files(const std::filesystem::path& from, const std::filesystem::path& to,
                     const RunRecord& one) {
    // A link in a downloaded report could bring any file of this machine into one that is published.
    const auto is_inside = [root = std::filesystem::canonical(from),
                            &from](const std::filesystem::path& file) {
        return std::filesystem::is_regular_file(from / file) &&
               std::filesystem::canonical(from / file) == root / file;
    };
    make_folder(to / report_views_folder);
    for (const RunRecord& image : one.at("images")) {
        throw_if_interrupted();
        const std::filesystem::path kept = reported_image(one.at("name"), image.at("name"));
        const std::string stem = view_stem(one.at("name"), image.at("name"));
        bool has_views = false;
        for (const std::string& file : view_files(stem)) {
            if (is_inside(file)) {
                write_file(to / file, read_file(from / file));
                has_views = true;
            }
        }
        if (is_inside(kept)) {
            copy_with_noise(from / kept, to / kept);
            if (!has_views) { // Release 0.1.0 had others.
                write_report_views(to, stem, {.output = to / kept, .updated = true}, {});
            }
        }
    }
}

RunRecord::iterator find_named(RunRecord& list, const RunRecord& name) {
    return std::find_if(list.begin(), list.end(),
                        [&](const RunRecord& entry) { return entry.at("name") == name; });
}

/// The case keeps the earlier images that it has not made again, and the files of the rest are removed.
void take_over_images(const std::filesystem::path& folder, const RunRecord& earlier, RunRecord& one) {
    for (const RunRecord& image : earlier.at("images")) {
        if (find_named(one["images"], image.at("name")) != one["images"].end()) {
            std::filesystem::remove(folder / reported_image(one["name"], image.at("name")));
            for (const std::string& file : view_files(view_stem(one["name"], image.at("name")))) {
                std::filesystem::remove(folder / file);
            }
            continue;
        }
        one["images"].push_back(image);
        if (image.at("pass") == false && image.at("updated") == false) {
            one.update({{"pass", false}, {"status", "fail"}});
            explain_image(image, one["explanation"]);
        }
    }
}

std::vector<std::string> missing_shards(const std::vector<RunRecord>& runs) {
    std::map<int, std::set<int>> numbers_by_count;
    for (const RunRecord& run : runs) {
        numbers_by_count[run.at("shard").at("count")].insert(run.at("shard").at("number").get<int>());
    }
    std::vector<std::string> reasons;
    for (const auto& [count, numbers] : numbers_by_count) {
        int first = 1;
        while (numbers.contains(first)) {
            ++first;
        }
        if (first <= count) {
            reasons.push_back(fmt::format("only {} of {} shards were joined; {}/{} is missing",
                                          numbers.size(), count, first, count));
        }
    }
    return reasons;
}

} // namespace

void ReportFiles::prepare() const {
    for (const std::filesystem::path& file : {junit, markdown}) {
        if (std::filesystem::is_other(file) || file.parent_path() == "/dev") {
            throw InputError("{}: is a pipe or a device; name an ordinary file", file.string());
        }
        make_folder(file.parent_path());
    }
    make_folder(folder);
    if (folder.empty() || holds_earlier_report(folder)) {
        return;
    }
    std::vector<std::string_view> names = report_page_names();
    names.insert(names.end(), {report_record_name, reported_results_folder, report_views_folder});
    for (const std::string_view name : names) {
        if (std::filesystem::exists(folder / name)) {
            throw InputError(
                "{}: is not part of a report, which would replace it; give --report a folder of its own",
                (folder / name).string());
        }
    }
}

std::filesystem::path reported_image(const std::string& case_name, const std::string& image_name) {
    return std::filesystem::path(reported_results_folder) / case_name / image_name;
}

RunRecord read_report(const std::filesystem::path& folder) {
    const std::filesystem::path file = folder / report_record_name;
    if (!std::filesystem::exists(file)) {
        throw InputError("{}: holds no {}; name the folder that --report wrote, unpacked", folder.string(),
                         report_record_name);
    }
    try {
        RunRecord run = RunRecord::parse(read_file(file, 1U << 30U));
        if (run.at("flyover_report") != 1) {
            throw InputError("{}: was written by a newer flyover; use that one", file.string());
        }
        run.erase("flyover_report");
        const RunRecord none = RunRecord::array();
        complete_fields(run, {{"reasons", none},
                              {"suite", ""},
                              {"variant", ""},
                              {"shard", {{"number", 1}, {"count", 1}}},
                              {"seconds", 0},
                              {"orphans", none},
                              {"pruned", false},
                              {"cases", run.at("cases")}});
        complete_fields(run["shard"], {{"number", 1}, {"count", 1}});
        complete_fields(
            run, {{"cases", none},
                  {"variants",
                   run["variant"].get<std::string>().empty() ? none : RunRecord::array({run["variant"]})}});
        for (const RunRecord& variant : run["variants"]) {
            require_plain_path(variant, file);
        }
        for (RunRecord& one : run["cases"]) {
            complete_case(one, run, file);
        }
        return run;
    } catch (const nlohmann::json::exception&) { // The message below serves.
    } catch (const std::invalid_argument&) {
    }
    throw InputError("{}: is damaged, or not flyover's; fetch or make the report again", file.string());
}

void write_reports(const ReportFiles& files, const SuiteResult& result,
                   const std::vector<std::string>& reasons) {
    files.prepare();
    RunRecord run = detailed_json(result);
    run["reasons"] = reasons;
    if (!files.folder.empty()) {
        clear_report(files.folder);
        write_case_files(files.folder, result);
    }
    write_documents(files, run);
}

void add_to_reports(const ReportFiles& files, const SuiteResult& result) {
    make_folder(files.folder);
    const FolderLock lock(files.folder);
    if (files.folder.empty() || !std::filesystem::exists(files.folder / "index.html")) {
        write_reports(files, result);
        return;
    }
    files.prepare();
    RunRecord run = read_report(files.folder);
    RunRecord added = detailed_json(result);
    for (RunRecord& one : added["cases"]) {
        if (const auto earlier = find_named(run["cases"], one["name"]); earlier != run["cases"].end()) {
            take_over_images(files.folder, *earlier, one);
            *earlier = std::move(one);
        } else {
            run["cases"].push_back(std::move(one));
        }
    }
    run.update({{"variant", added["variant"]}, {"variants", added["variants"]}});
    write_case_files(files.folder, result);
    write_documents(files, run);
}

RunRecord join_reports(const ReportFiles& files, const std::vector<std::filesystem::path>& folders) {
    std::vector<RunRecord> runs;
    std::map<std::string, std::filesystem::path> homes;
    for (const std::filesystem::path& folder : folders) {
        const RunRecord& run = runs.emplace_back(read_report(folder));
        if (std::error_code ignored; std::filesystem::equivalent(folder, files.folder, ignored)) {
            throw InputError("--report: {} is one of those to join; give it a folder of its own",
                             folder.string());
        }
        if (run.at("variants") != runs.front().at("variants")) {
            throw InputError("{}: is of another variant than {}; join each variant's reports apart",
                             folder.string(), folders.front().string());
        }
        for (const RunRecord& one : run.at("cases")) {
            if (const auto [home, is_new] = homes.emplace(one.at("name"), folder); !is_new) {
                throw InputError("{}: reports on '{}', as {} does; join reports of different cases",
                                 folder.string(), home->first, home->second.string());
            }
        }
    }
    files.prepare();
    if (!files.folder.empty()) {
        clear_report(files.folder);
    }
    RunRecord joined = runs.front();
    joined.update({{"reasons", missing_shards(runs)},
                   {"shard", {{"number", 1}, {"count", 1}}},
                   {"cases", RunRecord::array()}});
    std::set<std::string> orphans;
    double seconds = 0;
    for (std::size_t index = 0; index < runs.size(); ++index) {
        const RunRecord& run = runs[index];
        seconds += run.at("seconds").get<double>();
        orphans.merge(run.at("orphans").get<std::set<std::string>>());
        std::ranges::copy(run.at("reasons"), std::back_inserter(joined["reasons"]));
        for (const RunRecord& one : run.at("cases")) {
            joined["cases"].push_back(one);
            if (!files.folder.empty()) {
                copy_case_files(folders[index], files.folder, one);
            }
        }
    }
    auto& cases = joined["cases"].get_ref<RunRecord::array_t&>();
    std::ranges::sort(cases, {}, [](const RunRecord& one) { return one.at("name").get<std::string>(); });
    joined.update({{"seconds", seconds}, {"orphans", orphans}});
    write_documents(files, joined);
    return joined;
}

} // namespace flyover
