#include "harness/run_suite.h"

#include "core/files.h"
#include "core/interrupt.h"
#include "core/log.h"
#include "core/progress.h"
#include "harness/goldens.h"
#include "harness/variants.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <future>
#include <mutex>

namespace flyover {
namespace {

/// Cases mostly wait for other programs, so they get threads of their own rather than the pool's.
void run_on_threads(std::size_t count, int thread_count, const std::function<void(std::size_t)>& work) {
    std::atomic<std::size_t> next = 0;
    const auto take_work = [&] {
        try {
            for (std::size_t index = next++; index < count; index = next++) {
                work(index);
            }
        } catch (...) {
            next = count;
            throw;
        }
    };
    std::vector<std::future<void>> workers(std::min<std::size_t>(count, thread_count));
    for (std::future<void>& worker : workers) {
        worker = std::async(std::launch::async, take_work);
    }
    for (std::future<void>& worker : workers) {
        worker.get();
    }
}

void gather_orphans(const Suite& suite, SuiteResult& result) {
    StrayImages strays = find_stray_images(suite);
    result.orphans = std::move(strays.orphans);
    for (const CaseResult& one : result.cases) {
        result.orphans.insert(result.orphans.end(), one.orphans.begin(), one.orphans.end());
    }
    for (const std::filesystem::path& folder : strays.unrecorded_folders) {
        note(
            "{} may be an orphan: it holds images of no case, but flyover did not put them there, so --prune "
            "leaves it",
            folder.string());
    }
}

} // namespace

SuiteResult run_suite(const Suite& suite, const SuiteOptions& options, const SceneRenderer& scenes,
                      const std::function<void(const CaseResult&)>& announce) {
    const auto start = std::chrono::steady_clock::now();
    const Placeholders placeholders(options.definitions);
    const CaseContext context{suite, placeholders, scenes, options.variants, options.changes};
    const std::vector<TestCase> cases = select_cases(suite, options.selection);
    for (const TestCase& test_case : cases) {
        check_case(context, test_case);
    }
    options.reports.prepare();

    catch_interrupts();
    const TemporaryFolder scratch;
    SuiteResult result{.suite_file = suite.file,
                       .variants = options.variants,
                       .shard = options.selection.shard,
                       .command = options.command,
                       .run_options = options.run_options,
                       .pruned = options.changes.prune};
    result.cases.resize(cases.size());
    std::mutex announcing;
    run_on_threads(cases.size(), options.jobs, [&](std::size_t index) {
        throw_if_interrupted();
        result.cases[index] = run_case(context, cases[index], scratch.path() / std::to_string(index));
        const std::lock_guard lock(announcing);
        announce(result.cases[index]);
    });
    gather_orphans(suite, result);
    if (options.changes.prune) {
        std::ranges::for_each(result.orphans, remove_golden);
    }
    if (options.changes.update || options.changes.calibration_runs > 0) {
        remember_variant(suite, options.variants);
    }
    result.seconds = seconds_since(start);
    write_reports(options.reports, result);
    return result;
}

} // namespace flyover
