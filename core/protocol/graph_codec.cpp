#include "core/protocol/graph_codec.h"

#include "core/protocol/graph_fields.h"

#include <charconv>
#include <cmath>

namespace layerbench {
namespace {

template <typename Value, template <typename...> typename Template>
constexpr bool isA = false;
template <template <typename...> typename Template, typename... Arguments>
constexpr bool isA<Template<Arguments...>, Template> = true;

struct AnyMember
{
    template <typename Member>
    operator Member() const
    {
        return {};
    }
};

/// A base counts as one.
template <typename Part, typename... Members>
constexpr std::size_t memberCount()
{
    if constexpr (requires { Part{Members{}..., AnyMember{}}; })
        return memberCount<Part, Members..., AnyMember>();
    else
        return sizeof...(Members);
}

template <typename Part, typename Visit>
void forEachField(const Visit& visit)
{
    constexpr bool hasBase = std::is_base_of_v<ops::Recurrence, Part> && !std::is_same_v<ops::Recurrence, Part>;
    constexpr std::size_t count = std::tuple_size_v<decltype(graph_fields::of<Part>)> / 2;
    // The reference would lose the same member as every backend, so no check could tell.
    static_assert(count + (hasBase ? 1 : 0) == memberCount<Part>(), "graph_fields.h must name every member");
    if constexpr (hasBase)
        forEachField<ops::Recurrence>(visit);
    [&]<std::size_t... Field>(std::index_sequence<Field...>) {
        (visit(std::get<2 * Field>(graph_fields::of<Part>), std::get<2 * Field + 1>(graph_fields::of<Part>)), ...);
    }(std::make_index_sequence<count>());
}

template <typename Value>
constexpr bool mayBeLeftOut = std::is_same_v<Value, bool> || isA<Value, std::optional> || std::ranges::range<Value>;

template <typename Value>
bool isLeftOut(const Value& value)
{
    if constexpr (std::ranges::range<Value>)
        return value.empty();
    else if constexpr (mayBeLeftOut<Value>)
        return !value;
    else
        return false;
}

template <typename Value>
Json encoded(const Value& value, Json json = {})
{
    if constexpr (std::is_same_v<Value, Op>) {
        json = std::visit([](const auto& op) { return encoded(op, {{"name", op.name}}); }, value);
    } else if constexpr (std::is_same_v<Value, std::optional<std::uint64_t>>) {
        json = std::to_string(*value); // a seed has more bits than most readers of JSON keep
    } else if constexpr (isA<Value, std::optional>) {
        json = encoded(*value);
    } else if constexpr (isA<Value, std::vector>) {
        for (const auto& element : value)
            json.push_back(encoded(element));
    } else if constexpr (std::is_enum_v<Value>) {
        json = graph_fields::namesOf<Value>.of(value);
    } else if constexpr (std::is_floating_point_v<Value>) {
        json = std::isfinite(value) ? Json(value) : Json(std::isnan(value) ? "nan" : value > 0 ? "inf" : "-inf");
    } else if constexpr (std::is_aggregate_v<Value>) {
        forEachField<Value>([&](const char* key, auto member) {
            if (!isLeftOut(value.*member))
                json[key] = encoded(value.*member);
        });
    } else {
        json = value;
    }
    return json;
}

constexpr auto opNames = []<typename... Ops>(std::type_identity<std::variant<Ops...>>) {
    enum class Alternative : std::size_t {};
    return enumNames<Alternative>(Ops::name...);
}(std::type_identity<Op>());

template <typename... Ops>
void choose(std::variant<Ops...>& op, const JsonReader& name)
{
    const std::string_view chosen = opNames.names.at(static_cast<std::size_t>(name.oneOf(opNames)));
    ((Ops::name == chosen ? void(op = Ops()) : void()), ...);
}

template <typename Number>
Number spelledOut(const JsonReader& json)
{
    const std::string text = json.text();
    Number number{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc() || end != text.data() + text.size())
        json.fail(translate("Json", "%1 must be a number."));
    return number;
}

template <typename Value>
void decode(const JsonReader& json, Value& value)
{
    if constexpr (std::is_same_v<Value, Op>) {
        choose(value, json["name"]);
        std::visit([&](auto& op) { decode(json, op); }, value);
    } else if constexpr (std::is_same_v<Value, std::optional<std::uint64_t>>) {
        value = spelledOut<std::uint64_t>(json);
    } else if constexpr (isA<Value, std::optional>) {
        decode(json, value.emplace());
    } else if constexpr (isA<Value, std::vector>) {
        for (const JsonReader& element : json.elements())
            decode(element, value.emplace_back());
    } else if constexpr (std::is_enum_v<Value>) {
        value = json.oneOf(graph_fields::namesOf<Value>);
    } else if constexpr (std::is_floating_point_v<Value>) {
        value = json.isText() ? spelledOut<Value>(json) : static_cast<Value>(json.number());
    } else if constexpr (std::is_aggregate_v<Value>) {
        forEachField<Value>([&](const char* key, auto member) {
            const JsonReader field = json[key];
            if (field || !mayBeLeftOut<std::remove_reference_t<decltype(value.*member)>>)
                decode(field, value.*member);
            else
                value.*member = {};
        });
    } else if constexpr (std::is_same_v<Value, bool>) {
        value = json.flag();
    } else if constexpr (std::is_integral_v<Value>) {
        // No size, axis or id is larger, and the product of two cannot overflow.
        value = json.integer(std::is_signed_v<Value> ? -maximumElementCount : 0, maximumElementCount);
    } else {
        value = json.text();
    }
}

} // namespace

Json graphJson(const Graph& graph)
{
    return encoded(graph);
}

Graph readGraph(const JsonReader& json)
{
    Graph graph;
    decode(json, graph);
    return graph;
}

} // namespace layerbench
