#include "core/files.h"
#include "support/places.h"
#include "support/program.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace flyover::testing {
namespace {

TEST(Manual, TheGeneratedPagesAreInStepWithTheProgram) {
    for (const auto& [topic, page] : {std::pair{"scene", "docs/scene.md"},
                                      {"schema", "docs/scene.schema.json"},
                                      {"commands", "docs/commands.md"}}) {
        EXPECT_TRUE(run_flyover({"reference", topic}).output == read_file(source_file(page)))
            << page << " is out of date; run docs/regenerate";
    }
}

TEST(Manual, EveryCommandsHelpShowsItsOptionsAndExamples) {
    const nlohmann::json commands = run_flyover({"reference", "commands", "--json"}).json().at("commands");
    ASSERT_GE(commands.size(), 10);
    for (const nlohmann::json& command : commands) {
        const std::string help = run_flyover({command.at("name"), "--help"}).output;
        EXPECT_FALSE(command.at("examples").empty()) << help;
        for (const nlohmann::json& example : command.at("examples")) {
            EXPECT_THAT(help, ::testing::HasSubstr(example.get<std::string>()));
        }
        for (const nlohmann::json& option : command.at("options")) {
            EXPECT_THAT(help, ::testing::HasSubstr(option.at("names").get<std::string>()));
        }
    }
}

TEST(Manual, AnIndependentValidatorTakesTheShippedScenesAndRefusesMistakes) {
    const ScratchFolder folder;
    const auto validate = [&](std::vector<std::string> scenes) {
        scenes.insert(scenes.begin(), {"/usr/bin/python3", source_file("tests/cli/validate_scenes.py"),
                                       source_file("docs/scene.schema.json")});
        return run_tool(scenes).output;
    };
    std::vector<std::string> scenes;
    std::string verdicts;
    for (const auto& entry : std::filesystem::directory_iterator(source_file("scenes"))) {
        if (entry.path().extension() == ".toml") {
            scenes.push_back(entry.path());
            verdicts += "valid\n";
        }
    }
    for (const std::string camera : {"mod = 'orbit'", "mode = 'orbiting'", "fov = 200", "center = [1, 2]",
                                     "key = [{ position = { y = 1 } }]"}) {
        scenes.push_back(folder.write(std::to_string(scenes.size()), "version = 1\n[camera]\n" + camera));
        verdicts += "invalid\n";
    }
    EXPECT_EQ(validate(scenes), verdicts);
}

} // namespace
} // namespace flyover::testing
