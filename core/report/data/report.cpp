#include "core/report/data/report.h"

#include <algorithm>
#include <numeric>

namespace layerbench {

const Report& Report::sourceOf(const Result& result) const
{
    const auto source = std::ranges::find(sources, result.contender.source, &Report::name);
    return source == sources.end() ? *this : *source;
}

std::vector<std::size_t> Report::allIndices() const
{
    std::vector<std::size_t> indices(results.size());
    std::iota(indices.begin(), indices.end(), 0);
    return indices;
}

bool Report::isUnfinished() const
{
    return std::ranges::any_of(results, &Result::isUnfinished);
}

bool Report::hasFault() const
{
    return std::ranges::any_of(results, isFault, &Result::status);
}

void Report::warn(Reason warning)
{
    if (std::ranges::count(warnings, warning.code, &Reason::code) == 0)
        warnings.push_back(std::move(warning));
}

void Report::cancelWaiting()
{
    for (Result& result : results) {
        if (result.isWaiting()) {
            result.status = Status::Cancelled;
            result.reason = {reasons::stopped};
        }
    }
}

} // namespace layerbench
