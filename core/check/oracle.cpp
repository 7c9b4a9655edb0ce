#include "core/check/oracle.h"

#include "core/check/draws.h"

namespace layerbench {
namespace {

const char* noteOn(OracleKind kind)
{
    if (kind == OracleKind::Direct)
        return " A function's reference is a direct call of it.";
    if (kind == OracleKind::Unoptimised)
        return " An ONNX file's reference is ONNX Runtime without optimisations.";
    return kind == OracleKind::Float64 ? " A module's reference is the module itself in float64." : "";
}

} // namespace

Judgement judgeAgainst(const Expected& expected, OracleKind kind, const Oracle::Ask& ask, DataType type)
{
    const Answer* answer = std::get_if<Answer>(&expected);
    if (!answer)
        return {{.status = CheckStatus::Skipped, .reason = std::get<NoAnswer>(expected).why}};
    Judgement judgement = judge(*answer, ask(CheckRequest{answer->scope}), type);
    if (judgement.wrong)
        judgement.wrong->detail += noteOn(kind);
    return judgement;
}

Expected directAnswer(const Oracle::Ask& ask, DataType type)
{
    try {
        return ask(CheckRequest{.isDirect = true, .judgedType = type});
    } catch (const Failure& failure) {
        if (failure.status() != Status::Unsupported)
            throw;
        return NoAnswer{failure.reason().detail};
    }
}

Oracle oracleFor(const Graph& graph, Pass pass)
{
    std::optional<DrawCheck> draws = DrawCheck::of(graph, pass);
    if (!draws) {
        return {OracleKind::Reference, true, [](const Oracle::Ask& ask, DataType type, const Expected& reference) {
                    return judgeAgainst(reference, OracleKind::Reference, ask, type);
                }};
    }
    return {OracleKind::Reference, false,
            [check = std::move(*draws)](const Oracle::Ask& ask, DataType type, const Expected&) {
                return check.judge(ask(CheckRequest{check.scope()}), type);
            }};
}

Oracle directOracle(OracleKind kind)
{
    return {kind, false, [kind](const Oracle::Ask& ask, DataType type, const Expected&) {
                return judgeAgainst(directAnswer(ask, type), kind, ask, type);
            }};
}

} // namespace layerbench
