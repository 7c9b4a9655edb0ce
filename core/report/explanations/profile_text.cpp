#include "core/report/explanations/profile_text.h"

#include "core/report/data/groups.h"
#include "core/report/explanations/contrast_text.h"
#include "core/text/strings.h"

#include <cmath>

namespace layerbench {
namespace {

/// "a + b + 3 more".
std::string firstFew(std::vector<std::string> names, std::size_t most)
{
    if (const std::size_t count = names.size(); count > most) {
        names.resize(most - 1);
        names.push_back(translate("Headline", "%1 more").arg(count - names.size()));
    }
    return joined(names, " + ");
}

std::vector<std::string> namesIn(const ProfileLine& line)
{
    Groups<std::string, std::string> names;
    for (const ProfileNode* node : line.sides[0].nodes.empty() ? line.sides[1].nodes : line.sides[0].nodes) {
        names.of(node->name, node->name);
        for (const std::string& part : node->parts)
            names.of(part, part);
    }
    return std::move(names.values);
}

std::string opsText(const ProfileLine::Side& side)
{
    Groups<std::string, std::string> ops;
    for (const ProfileNode* node : side.nodes)
        ops.of(node->op, node->op);
    std::erase(ops.values, "");
    return firstFew(ops.values, 2);
}

Cell differenceCell(double nanoseconds)
{
    return {(nanoseconds < 0 ? "−" : "+") + durationText(std::abs(nanoseconds)), nanoseconds};
}

Cell shareCell(double part, double whole)
{
    constexpr double leastShown = 1e-3;
    if (whole == 0)
        return {};
    return {shareText(std::abs(part / whole) < leastShown ? 0 : part / whole), part / whole};
}

void addTo(ProfileLine& sum, const ProfileLine& line)
{
    sum.sides[0].nanoseconds += line.sides[0].nanoseconds;
    sum.sides[1].nanoseconds += line.sides[1].nanoseconds;
}

} // namespace

bool hasProfile(const Result& result)
{
    return result.isTimed() && !result.profile.nodes.empty();
}

std::vector<ProfilePair> profilePairsOf(const Report& report, std::span<const std::size_t> shown)
{
    Groups<std::pair<TurnKey, Contender>, std::vector<std::size_t>> groups;
    for (const std::size_t index : shown) {
        if (const Result& result = report.results[index]; hasProfile(result))
            groups.of({turnKeyOf(result), result.variant ? result.contender : Contender()}).push_back(index);
    }
    std::vector<ProfilePair> pairs;
    for (std::vector<std::size_t>& group : groups.values) {
        std::ranges::stable_sort(group, {}, [&](std::size_t index) {
            const Result& result = report.results[index];
            return result.variant ? result.variant->position : result.stats->typical();
        });
        if (group.size() == 1)
            pairs.push_back({group[0]});
        for (const std::size_t other : std::span(group).subspan(1))
            pairs.push_back({group[0], other});
    }
    return pairs;
}

ProfileView::ProfileView(const Report& report, const ContenderLabels& labels, ProfilePair pair)
{
    static const Profile none;
    const Result& base = report.results[pair.base];
    const Result& other = report.results[pair.other.value_or(pair.base)];
    m_results = pair.other ? std::vector{&base, &other} : std::vector{&base};
    m_lines = lineUp(base.profile, pair.other ? other.profile : none);
    for (const ProfileLine& line : m_lines)
        addTo(m_sum, line);

    const auto partsOf = [&](const Result& result) {
        return std::array{variantTitle(result), passTitle(result.pass), labels.of(result.contender)};
    };
    std::vector<std::string> shared;
    std::array<std::vector<std::string>, 2> own;
    const std::array parts{partsOf(base), partsOf(other)};
    for (std::size_t part = 0; part < parts[0].size(); ++part) {
        const bool isOwn = pair.other ? parts[0].at(part) != parts[1].at(part) : part + 1 == parts[0].size();
        (isOwn ? own[0] : shared).push_back(parts[0].at(part));
        if (isOwn)
            own[1].push_back(parts[1].at(part));
    }
    m_titles = {joined(own[0], ", "), joined(own[1], ", ")};
    m_shared = joined(shared, ", ");
}

std::string ProfileView::title() const
{
    const std::string sides =
        m_results.size() == 1 ? m_titles[0] : translate("Profile", "%1 against %2").arg(m_titles[1], m_titles[0]);
    return m_shared.empty() ? sides : Message("%1 (%2)").arg(sides, m_shared);
}

double ProfileView::wholeDifference() const
{
    return m_sum.difference();
}

std::string ProfileView::answer() const
{
    if (m_lines.empty())
        return {};
    const ProfileLine& line = m_lines.front();
    const std::string first = durationText(line.sides[0].nanoseconds);
    if (m_results.size() == 1) {
        return translate("Profile", "The costliest is %1, with %2, or %3 of the time.")
            .arg(lineTitle(line), first, shareCell(line.difference(), wholeDifference()).text);
    }
    return translate("Profile", "The largest difference is in %1: %2 for %3, and %4 for %5.")
        .arg(lineTitle(line), first, m_titles[0], durationText(line.sides[1].nanoseconds), m_titles[1]);
}

std::vector<Cell> ProfileView::rowOf(const std::string& title, const ProfileLine& line) const
{
    std::vector<Cell> row{{title}, shareCell(line.difference(), wholeDifference())};
    for (std::size_t side = 0; side < m_results.size(); ++side) {
        const double time = line.sides.at(side).nanoseconds;
        row.push_back(time > 0 ? timeCell(time) : Cell());
    }
    if (m_results.size() > 1)
        row.push_back(differenceCell(line.difference()));
    std::vector<std::string> ops{opsText(line.sides[0]), opsText(line.sides[1])};
    if (ops[0] == ops[1])
        ops.pop_back();
    std::erase(ops, "");
    row.push_back({joined(ops, " → ")});
    return row;
}

Sheet ProfileView::sheet(std::size_t most) const
{
    const bool isPair = m_results.size() > 1;
    Sheet sheet{{{translate("Profile", "Node").text()},
                 {(isPair ? translate("Profile", "Share of the difference") : translate("Breakdown", "Share")).text(),
                  CellKind::Number}}};
    for (std::size_t side = 0; side < m_results.size(); ++side)
        sheet.headings.push_back({m_titles[side], CellKind::Time});
    if (isPair)
        sheet.headings.push_back({translate("Profile", "Difference").text(), CellKind::Number});
    sheet.headings.push_back({translate("Profile", "Ops").text()});

    ProfileLine rest;
    for (const ProfileLine& line : m_lines) {
        if (sheet.rows.size() < most)
            sheet.rows.push_back(rowOf(lineTitle(line), line));
        else
            addTo(rest, line);
    }
    if (m_lines.size() > most)
        sheet.rows.push_back(rowOf(translate("Headline", "%1 more").arg(m_lines.size() - most), rest));

    ProfileLine whole;
    for (std::size_t side = 0; side < m_results.size(); ++side)
        whole.sides.at(side).nanoseconds = m_results[side]->stats.value().typical();
    sheet.rows.push_back(rowOf(translate("Profile", "Sum of the nodes").text(), m_sum));
    sheet.rows.back()[1] = {};
    sheet.rows.push_back(rowOf(translate("Profile", "A whole call, without the profiler").text(), whole));
    sheet.rows.back()[1] = {};
    return sheet;
}

std::string lineTitle(const ProfileLine& line)
{
    const std::array kinds{Message(""), translate("Profile", "layout and type conversions"),
                           translate("Profile", "quantising and dequantising"),
                           translate("Profile", "overhead outside the nodes")};
    return line.kind == NodeKind::Work ? firstFew(namesIn(line), 2)
                                       : kinds.at(static_cast<std::size_t>(line.kind)).text();
}

std::string lineNames(const ProfileLine& line)
{
    constexpr std::size_t mostNamed = 40;
    return line.kind == NodeKind::Overhead ? lineTitle(line) : firstFew(namesIn(line), mostNamed);
}

std::string caseOfLine(const ProfileLine& line)
{
    for (const ProfileNode* node : line.nodes()) {
        if (line.kind == NodeKind::Work && !node->caseText.empty())
            return node->caseText;
    }
    return {};
}

std::vector<std::string> untoldSentences(const Report& report, const ContenderLabels& labels,
                                         std::span<const std::size_t> shown)
{
    Groups<std::string, std::string> sentences;
    for (const std::size_t index : shown) {
        if (const Result& result = report.results[index]; result.isTimed() && !result.profile.untold.empty()) {
            const std::string sentence =
                translate("Profile", "Profile of %1: %2").arg(labels.of(result.contender), result.profile.untold);
            sentences.of(sentence, sentence);
        }
    }
    return std::move(sentences.values);
}

} // namespace layerbench
