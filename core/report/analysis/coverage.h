/// How each backend runs each layer, as a run that only checks has found it.
#pragma once

#include "core/report/data/report.h"
#include "core/report/tables/output_format.h"

namespace layerbench {

/// The first four from the strongest to the weakest.
enum class Support { Native, Composed, OwnKernel, HostLoop, Unsupported, Wrong, Failed, Unchecked, Waiting };
inline constexpr auto supportNames = enumNames<Support>("native", "composed", "own_kernel", "host_loop", "unsupported",
                                                        "wrong", "failed", "unchecked", "waiting");

/// By its origin. A result that did not pass a check against the reference counts as none of the first four.
Support supportOf(const Result& result);

constexpr bool isBroken(Support support)
{
    return support == Support::Wrong || support == Support::Failed;
}

struct CoverageCell
{
    Support support = Support::Waiting;
    std::string title;  ///< in the user's language; that of a failure says which kind it is
    std::string detail; ///< the implementation, or the reason
};

struct Coverage
{
    struct Column
    {
        Contender contender;
        Pass pass = Pass::Forward;
        std::string label; ///< of the contender
        std::string title;
    };
    struct Row
    {
        std::string layer;
        std::string family;
        std::string caseText;
        std::vector<CoverageCell> cells; ///< by column
    };

    std::vector<Column> columns;
    std::vector<Row> rows;
    /// The backends that cannot run at all, which have no columns, and why.
    std::vector<std::pair<std::string, std::string>> unavailable;

    Sheet sheet() const;
    /// "oneDNN, forward: 80 native, 12 composed."
    std::string totalsOf(std::size_t column) const;
    /// A sentence for each backend that is unavailable.
    std::vector<std::string> notes() const;
};

Coverage coverageOf(const Report& report);

/// What the words in the cells mean.
std::string coverageLegend();

std::string printed(const Coverage& coverage, OutputFormat format);

} // namespace layerbench
