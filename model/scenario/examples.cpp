#include "model/scenario/examples.h"

#include "model/base/resources.h"

#include <nlohmann/json.hpp>

#include <filesystem>

namespace warpfit {
namespace {

std::vector<Example> readExamples()
{
    std::vector<Example> all;
    for (const Resource& file : resourcesUnder("examples/")) {
        const std::string stem = std::filesystem::path(file.path).stem().string();
        const Json json = parseJson(file.bytes).value();
        all.push_back({std::stoi(stem), stem.substr(stem.find('-') + 1), json.at("name"), file.bytes, json.at("note")});
    }
    return all;
}

} // namespace

std::vector<Example> examples(const Language& language)
{
    static const std::vector<Example> english = readExamples();
    std::vector<Example> all = english;
    for (Example& example : all) {
        for (std::string* words : {&example.title, &example.note}) {
            if (const auto found = language.find(*words, "example"))
                *words = *found;
        }
    }
    return all;
}

Json exampleToJson(const Example& example)
{
    Json json = parseJson(example.source).value();
    json["name"] = example.title;
    json["note"] = example.note;
    return json;
}

} // namespace warpfit
