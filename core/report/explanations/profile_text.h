/// Profiles for people: which of them to line up, and the outcome as a sentence and a table.
#pragma once

#include "core/report/data/labels.h"
#include "core/report/data/report.h"
#include "core/report/explanations/line_up.h"
#include "core/report/tables/sheet.h"

namespace layerbench {

/// Indices of results that have a profile.
struct ProfilePair
{
    std::size_t base = 0;
    std::optional<std::size_t> other;
};

/// Whether it is timed, and its profile has nodes.
bool hasProfile(const Result& result);

/// Each variant against the first. Of a case without variants, each contender against the fastest, or the only one.
std::vector<ProfilePair> profilePairsOf(const Report& report, std::span<const std::size_t> shown);

/// One or two results' profiles, line by line. It must not outlive the report.
class ProfileView
{
public:
    ProfileView(const Report& report, const ContenderLabels& labels, ProfilePair pair);

    const std::vector<ProfileLine>& lines() const { return m_lines; }

    /// "int8.onnx against f32.onnx on ONNX Runtime".
    std::string title() const;
    /// "The largest part of the difference is in fc1: 2.1 ms against 5.0 ms, 41% of it."
    std::string answer() const;
    /// A row for each of the first `most` lines, one for the rest, one for the sum and one for the whole model.
    Sheet sheet(std::size_t most = SIZE_MAX) const;

private:
    std::vector<Cell> rowOf(const std::string& title, const ProfileLine& line) const;
    double wholeDifference() const;

    std::vector<const Result*> m_results;
    std::vector<std::string> m_titles; ///< what tells them apart
    std::string m_shared;
    std::vector<ProfileLine> m_lines;
    ProfileLine m_sum;
};

/// "conv1 + bn1 + relu", or a phrase for the conversions and the like.
std::string lineTitle(const ProfileLine& line);
/// All the names in it.
std::string lineNames(const ProfileLine& line);
/// The case of its costliest node that has one; empty if none has.
std::string caseOfLine(const ProfileLine& line);

/// What the runtimes could not tell, each once.
std::vector<std::string> untoldSentences(const Report& report, const ContenderLabels& labels,
                                         std::span<const std::size_t> shown);

} // namespace layerbench
