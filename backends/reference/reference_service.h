/// The judge: computes the answer that every backend is held against, and chooses how much of a case to compare.
#pragma once

#include "backends/runtime/serve.h"
#include "core/catalog/case.h"
#include "core/graph/data_type.h"

namespace layerbench::reference {

/// About two seconds of the reference's work.
inline constexpr double defaultFlopBudget = 6e9;

struct Question
{
    Pass pass = Pass::Forward;
    double flopBudget = defaultFlopBudget;
    DataType type = DataType::F32;
    Index steps = 1;
    std::string tensorFolder;
};

/// A case that costs more than the budget is computed for a seeded subset of its examples, where those are independent.
/// The data are first rounded to `type`, as they are for the contenders that it judges.
Answer computeAnswer(const Case& layerCase, const Question& question);

class ReferenceService : public Service
{
public:
    Description handle(const HelloRequest& request) override;
    Prepared handle(const PrepareRequest& request) override;
    Answer handle(const CheckRequest& request) override;
    Measured handle(const MeasureRequest& request) override;
    Released handle(const ReleaseRequest& request) override;

private:
    DataType m_judgedType = DataType::F32;
    std::optional<PrepareRequest> m_prepared;
};

} // namespace layerbench::reference
