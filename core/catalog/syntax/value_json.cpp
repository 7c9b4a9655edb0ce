#include "core/catalog/syntax/value_json.h"

#include "core/text/strings.h"

namespace layerbench {
namespace {

Json valueJson(const Value& value)
{
    const auto convert = []<typename Kind>(const Kind& held) -> Json {
        if constexpr (std::is_same_v<Kind, None>) {
            return nullptr;
        } else if constexpr (std::is_same_v<Kind, Call>) {
            return callJson(held);
        } else if constexpr (std::is_same_v<Kind, Tuple>) {
            Json elements = Json::array();
            for (const Value& element : held)
                elements.push_back(valueJson(element));
            return elements;
        } else {
            return held;
        }
    };
    return std::visit(convert, static_cast<const Value::variant&>(value));
}

} // namespace

Json callJson(const Call& call)
{
    Json named = Json::object();
    for (const Argument& argument : call.arguments)
        named[argument.name] = valueJson(argument.value);
    return {{"layer", call.name}, {"arguments", named}};
}

Call readCall(const Json& json)
{
    Call call{json.at("layer").get<std::string>()};
    for (const auto& [name, value] : json.at("arguments").get_ref<const Json::object_t&>())
        call.arguments.push_back({name, readValue(value, readCall)});
    return call;
}

Value readValue(const Json& json, const std::function<Value(const Json&)>& readObject)
{
    if (json.is_object())
        return readObject(json);
    if (json.is_array()) {
        Tuple elements;
        for (const Json& element : json)
            elements.push_back(readValue(element, readObject));
        return elements;
    }
    if (json.is_number())
        return numberValue(json.get<double>());
    if (json.is_boolean())
        return json.get<bool>();
    return json.is_string() ? Value(singleLine(json.get<std::string>())) : Value();
}

} // namespace layerbench
