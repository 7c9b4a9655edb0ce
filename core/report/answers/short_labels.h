/// Short names for cases, made of what differs among those that are shown together.
#pragma once

#include "core/report/data/report.h"

#include <span>

namespace layerbench {

/// One label for each of the distinct `titles`, and no two alike: "Dense 3072" for the only Dense, and
/// "Dense units=64 @8x32" for one of several.
std::vector<std::string> shortLabelsOf(const std::vector<std::string>& titles);

/// The labels of some results' cases. Another tool's name stays as it is, since nothing is known of its parts.
class CaseLabels
{
public:
    CaseLabels(const Report& report, std::span<const std::size_t> shown);

    /// The result's case must be among those shown.
    const std::string& of(const Result& result) const { return m_labels.at(result.caseTitle()); }
    /// With its pass, where the shown results differ in that.
    std::string withPass(const Result& result) const;

private:
    std::map<std::string, std::string> m_labels;
    bool m_passesDiffer = false;
};

} // namespace layerbench
