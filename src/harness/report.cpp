#include "harness/report.h"

#include "compare/json.h"
#include "core/embedded.h"
#include "core/files.h"
#include "core/interrupt.h"
#include "core/process.h"
#include "harness/report_views.h"

#include <nlohmann/json.hpp>
#include <pugixml.hpp>

#include <algorithm>
#include <sstream>

namespace flyover {

const EmbeddedFiles& report_page_files();

namespace {

constexpr std::string_view reported_results_folder = "results";

/// All text enters the page as a node of the tree, so that none can become markup.
pugi::xml_node add_element(pugi::xml_node parent, const char* tag, const std::string& css_class = "",
                           const std::string& text = "") {
    pugi::xml_node element = parent.append_child(tag);
    if (!css_class.empty()) {
        element.append_attribute("class") = css_class.c_str();
    }
    if (!text.empty()) {
        element.text() = printable_text(text).c_str();
    }
    return element;
}

void add_lines(pugi::xml_node parent, const char* css_class, const std::vector<std::string>& lines) {
    if (!lines.empty()) {
        const pugi::xml_node list = add_element(parent, "ul", css_class);
        for (const std::string& line : lines) {
            add_element(list, "li", "", line);
        }
    }
}

std::string relative_url(const std::filesystem::path& file) {
    std::string url;
    for (const unsigned char c : file.string()) {
        const bool plain = std::isalnum(c) != 0 || c == '/' || c == '.' || c == '-' || c == '_';
        url += plain ? std::string(1, static_cast<char>(c)) : fmt::format("%{:02X}", c);
    }
    return url;
}

class ReportPage {
public:
    ReportPage(std::filesystem::path folder, const SuiteResult& result)
        : folder_(std::move(folder)), result_(result) {
        const std::string_view source = report_page_files().at("index.html");
        page_.load_buffer(source.data(), source.size(), pugi::parse_default | pugi::parse_doctype);
    }

    std::string html() {
        slot("title").text() = printable_text(result_.summary() + ": " + result_.suite_file.string()).c_str();
        add_element(slot("summary"), "h1", result_.count("fail") == 0 ? "pass" : "fail", result_.summary());
        add_element(slot("summary"), "p", "detail",
                    fmt::format("{}{}, {:.1f} s", result_.suite_file.string(),
                                result_.variant.empty() ? "" : ", variant " + result_.variant,
                                result_.seconds));
        if (std::ranges::count_if(result_.cases, can_be_accepted) > 1) {
            add_accept_command(slot("summary"), "Accept every change", {});
        }
        for (const std::string_view status : {"fail", "updated", "pass"}) {
            for (const CaseResult& one : result_.cases) {
                if (one.status() == status) {
                    add_case(one);
                }
            }
        }
        add_orphans();
        std::ostringstream text;
        page_.save(text, "",
                   pugi::format_raw | pugi::format_no_declaration | pugi::format_no_empty_element_tags);
        return text.str();
    }

private:
    static bool can_be_accepted(const CaseResult& one) {
        return std::ranges::any_of(
            one.images, [](const ImageResult& image) { return image.acceptable && !image.pass(); });
    }

    pugi::xml_node slot(std::string_view id) const {
        return page_.find_node([&](pugi::xml_node node) { return node.attribute("id").value() == id; });
    }

    void add_accept_command(pugi::xml_node parent, const std::string& label,
                            const std::string& case_name) const {
        std::vector<std::string> words{"flyover", "test", result_.suite_file, "--accept", folder_};
        if (!case_name.empty()) {
            words.push_back("--filter=" + literal_glob(case_name));
        }
        const pugi::xml_node line = add_element(parent, "p", "accept");
        add_element(line, "span", "detail", label);
        add_element(line, "code", "", shell_line(words));
    }

    void add_case(const CaseResult& one) {
        pugi::xml_node section = add_element(slot("cases"), "details", "case " + one.status());
        if (one.status() != "pass") {
            section.append_attribute("open") = "";
        }
        const pugi::xml_node heading = add_element(section, "summary");
        add_element(heading, "span", "badge", one.status());
        add_element(heading, "h2", "", one.test_case.name);
        add_element(heading, "span", "detail",
                    fmt::format("{:.1f} s{}{}", one.seconds, one.driver.empty() ? "" : " · " + one.driver,
                                one.flicker ? fmt::format(" · flicker {:.5f}", one.flicker->amount) : ""));
        add_lines(section, "reasons", one.reasons);
        if (can_be_accepted(one)) {
            add_accept_command(section, "Accept this change", one.test_case.name);
        }
        for (const bool passed : {false, true}) {
            for (const ImageResult& image : one.images) {
                if (image.comparison.pass() == passed) {
                    add_image(section, one.test_case, image);
                }
            }
        }
        pugi::xml_node log = add_element(section, "details", "log");
        if (!one.reasons.empty()) {
            log.append_attribute("open") = "";
        }
        add_element(log, "summary", "", "Command and output");
        add_element(log, "pre", "", "$ " + one.command_line + "\n" + one.output + one.errors);
    }

    void add_image(pugi::xml_node section, const TestCase& test_case, const ImageResult& image) {
        throw_if_interrupted();
        const Comparison& comparison = image.comparison;
        const pugi::xml_node article =
            add_element(section, "article", comparison.pass() ? "passed" : "changed");
        const pugi::xml_node heading = add_element(article, "h3");
        pugi::xml_node name = add_element(heading, comparison.pass() ? "span" : "a", "", comparison.name);
        add_element(heading, "span", "detail", describe_metrics(comparison));
        if (!comparison.pass() && std::filesystem::is_regular_file(image.output)) {
            const std::filesystem::path kept = reported_image(test_case.name, comparison.name);
            make_folder((folder_ / kept).parent_path());
            write_file(folder_ / kept, read_file(image.output));
            name.append_attribute("href") = relative_url(kept).c_str();
        }
        add_lines(article, "reasons", comparison.reasons);
        add_lines(article, "notes", comparison.notes);

        const ReportViews views = write_report_views(folder_, view_count_++, image, test_case.compare);
        pugi::xml_node stills = add_element(article, "div", "stills");
        if (!views.script.empty()) {
            stills.append_attribute("data-script") = views.script.c_str();
        }
        for (const auto& [caption, file] : views.stills) {
            const pugi::xml_node figure = add_element(stills, "figure");
            pugi::xml_node picture = add_element(figure, "img");
            picture.append_attribute("src") = file.c_str();
            picture.append_attribute("alt") = caption.c_str();
            picture.append_attribute("loading") = "lazy";
            add_element(figure, "figcaption", "detail", caption);
        }
    }

    void add_orphans() const {
        if (!result_.orphans.empty()) {
            add_element(slot("orphans"), "h2", "",
                        result_.pruned ? "Orphans removed" : "Orphans, which --prune removes");
            add_lines(slot("orphans"), "notes", {result_.orphans.begin(), result_.orphans.end()});
        }
    }

    std::filesystem::path folder_;
    const SuiteResult& result_;
    pugi::xml_document page_;
    int view_count_ = 0;
};

bool holds_earlier_report(const std::filesystem::path& folder) {
    const std::filesystem::path file = folder / report_record_name;
    return std::filesystem::is_regular_file(file) &&
           nlohmann::json::parse(read_file(file), nullptr, false).contains("flyover_report");
}

} // namespace

std::filesystem::path reported_image(const std::string& case_name, const std::string& image_name) {
    return std::filesystem::path(reported_results_folder) / case_name / image_name;
}

void check_report_folder(const std::filesystem::path& folder) {
    make_folder(folder);
    if (holds_earlier_report(folder)) {
        return;
    }
    std::vector<std::string_view> names{report_record_name, reported_results_folder, report_views_folder};
    for (const auto& [name, contents] : report_page_files()) {
        names.push_back(name);
    }
    for (const std::string_view name : names) {
        if (std::filesystem::exists(folder / name)) {
            throw InputError(
                "{}: is not part of a report, which would replace it; give --report a folder of its own",
                (folder / name).string());
        }
    }
}

void write_report(const std::filesystem::path& folder, const SuiteResult& result) {
    check_report_folder(folder);
    // In this order, a run that is cut short leaves no stale page, and no stale image for --accept to take.
    std::filesystem::remove(folder / "index.html");
    std::filesystem::remove_all(folder / reported_results_folder);
    std::filesystem::remove_all(folder / report_views_folder);
    nlohmann::ordered_json record{{"flyover_report", 1}};
    record.update(result_json(result));
    write_file(folder / report_record_name, json_text(record));

    const std::string html = ReportPage(folder, result).html();
    for (const auto& [name, contents] : report_page_files()) {
        write_file(folder / name, name == "index.html" ? html : contents);
    }
}

} // namespace flyover
