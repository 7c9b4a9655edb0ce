/// Reads any format that LayerBench knows, told apart by content.
#pragma once

#include "core/report/data/report.h"

namespace layerbench {

/// The text is whole JSON, but of no kind of report.
class OtherJson : public InputError
{
public:
    using InputError::InputError;
};

/// Our own reports and journals, and other tools' results. Damage that leaves some results whole becomes a warning of
/// the report. Throws InputError.
Report importReport(std::string_view text);

/// The same in two steps, between which the results of several burnbench files can be put together.
struct Draft
{
    enum class Kind { WholeOwnFile, OtherOwnFile, Burnbench, OtherTool };

    Report report;
    Kind kind = Kind::OtherTool;
};
Draft readDraft(std::string_view text);
Report finished(Draft draft);

} // namespace layerbench
