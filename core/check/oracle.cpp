#include "core/check/oracle.h"

#include "core/check/draws.h"

namespace layerbench {
namespace {

Judgement againstAnswer(const Oracle::Ask& ask, DataType type, const Expected& expected)
{
    if (const Answer* answer = std::get_if<Answer>(&expected))
        return judge(*answer, ask(CheckRequest{answer->scope}), type);
    return {{.status = CheckStatus::Skipped, .reason = std::get<NoAnswer>(expected).why}};
}

Judgement againstDirectCall(const Oracle::Ask& ask, DataType type, const Expected& /*reference*/)
{
    Expected direct;
    try {
        direct = ask(CheckRequest{.isDirect = true});
    } catch (const Failure& failure) {
        if (failure.status() != Status::Unsupported)
            throw;
        direct = NoAnswer{failure.reason().detail};
    }
    Judgement judgement = againstAnswer(ask, type, direct);
    if (judgement.wrong)
        judgement.wrong->detail += " A function's reference is a direct call of it.";
    return judgement;
}

} // namespace

Oracle oracleFor(const Graph& graph, Pass pass)
{
    std::optional<DrawCheck> draws = DrawCheck::of(graph, pass);
    if (!draws)
        return {OracleKind::Reference, true, againstAnswer};
    return {OracleKind::Reference, false,
            [check = std::move(*draws)](const Oracle::Ask& ask, DataType type, const Expected&) {
                return check.judge(ask(CheckRequest{check.scope()}), type);
            }};
}

Oracle directCallOracle()
{
    return {OracleKind::Direct, false, againstDirectCall};
}

} // namespace layerbench
