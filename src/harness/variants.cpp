#include "harness/variants.h"

#include "core/error.h"
#include "core/files.h"
#include "core/suggest.h"
#include "core/text.h"
#include "core/write_lock.h"

#include <set>

namespace flyover {

namespace {

std::filesystem::path variant_list_file(const Suite& suite) {
    return suite.golden_folder / "variants.txt";
}

std::string variant_list(const Suite& suite) {
    return std::filesystem::exists(variant_list_file(suite)) ? read_file(variant_list_file(suite), 1U << 20U)
                                                             : "";
}

std::set<std::string> known_variants(const Suite& suite) {
    const std::string list = variant_list(suite);
    std::set<std::string> names;
    for (const std::string_view line : split(list, '\n')) {
        names.emplace(trimmed(line));
    }
    std::error_code ignored;
    for (const auto& of_case : std::filesystem::directory_iterator(suite.golden_folder, ignored)) {
        for (const auto& entry : std::filesystem::directory_iterator(of_case, ignored)) {
            if (entry.is_directory(ignored)) {
                names.insert(entry.path().filename());
            }
        }
    }
    std::erase_if(names, [](const std::string& name) { return !is_plain_name(name); });
    return names;
}

} // namespace

std::vector<std::string> variant_chain(const Suite& suite, const std::vector<std::string>& arguments,
                                       bool writing) {
    const std::set<std::string> known = arguments.empty() ? std::set<std::string>() : known_variants(suite);
    std::vector<std::string> chain;
    for (const std::string& argument : arguments) {
        for (const std::string& name :
             known.contains(argument) ? std::vector{argument} : split_trimmed(argument, ',')) {
            if (!is_plain_name(name)) {
                throw InputError("--variant: '{}' cannot name a folder; use no slash and no leading dot",
                                 name);
            }
            if (!known.contains(name) && !(writing && chain.empty())) {
                throw InputError("--variant: no case has goldens for '{}'; if it is new, use it first with "
                                 "--update or list it in {}{}",
                                 name, variant_list_file(suite).string(),
                                 known.empty() ? ""
                                               : "; if not, " + suggest(name, {known.begin(), known.end()}));
            }
            chain.push_back(name);
        }
    }
    return chain;
}

void remember_variant(const Suite& suite, const std::vector<std::string>& chain) {
    if (chain.empty()) {
        return;
    }
    make_folder(suite.golden_folder);
    const FolderLock lock(suite.golden_folder);
    if (!known_variants(suite).contains(chain.front())) {
        const std::string list = variant_list(suite);
        write_file(variant_list_file(suite),
                   list + (list.empty() || list.ends_with('\n') ? "" : "\n") + chain.front() + "\n");
    }
}

} // namespace flyover
