#include "harness/junit.h"

#include <fmt/format.h>
#include <pugixml.hpp>

#include <sstream>

namespace flyover {
namespace {

void set_junit_attribute(pugi::xml_node node, const char* name, const std::string& text) {
    node.append_attribute(name) = printable_text(text).c_str();
}

void add_junit_totals(pugi::xml_node node, const SuiteResult& result) {
    set_junit_attribute(node, "name", result.suite_file);
    node.append_attribute("tests") = result.cases.size();
    node.append_attribute("failures") = result.count("fail");
    node.append_attribute("errors") = 0;
    set_junit_attribute(node, "time", fmt::format("{:.3f}", result.seconds));
}

void add_junit_case(pugi::xml_node suite, const std::string& class_name, const CaseResult& result) {
    pugi::xml_node node = suite.append_child("testcase");
    set_junit_attribute(node, "name", result.test_case.name);
    set_junit_attribute(node, "classname", class_name);
    set_junit_attribute(node, "time", fmt::format("{:.3f}", result.seconds));
    if (!result.pass()) {
        const std::vector<std::string> lines = result.explanation();
        pugi::xml_node failure = node.append_child("failure");
        set_junit_attribute(failure, "message", lines.front());
        failure.append_attribute("type") = "golden";
        failure.text() = printable_text(fmt::to_string(fmt::join(lines, "\n"))).c_str();
    }
    for (const auto& [tag, log] : {std::pair{"system-out", &result.output}, {"system-err", &result.errors}}) {
        if (!log->empty()) {
            node.append_child(tag).text() = printable_text(*log).c_str();
        }
    }
}

} // namespace

std::string junit_xml(const SuiteResult& result) {
    pugi::xml_document document;
    pugi::xml_node root = document.append_child("testsuites");
    add_junit_totals(root, result);
    pugi::xml_node suite = root.append_child("testsuite");
    add_junit_totals(suite, result);
    suite.append_attribute("skipped") = 0;
    // Servers group by class, and split its name at dots.
    const std::string class_name =
        result.suite_file.stem().string() + (result.variant.empty() ? "" : "." + result.variant);
    for (const CaseResult& one : result.cases) {
        add_junit_case(suite, class_name, one);
    }
    std::ostringstream text;
    document.save(text, "  ");
    return text.str();
}

} // namespace flyover
