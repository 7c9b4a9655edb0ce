#include "core/planning/workloads/variants.h"

#include "core/planning/selection/command_text.h"
#include "core/planning/workloads/workloads.h"
#include "core/text/strings.h"

#include <QRegularExpression>

namespace layerbench {
namespace {

Selection onlyVariant(Selection selection, VariantEntry entry)
{
    selection.variants.clear();
    selection.sweeps = entry.isFile ? std::vector<Sweep>() : std::vector{selection.sweeps.at(entry.index)};
    selection.files = entry.isFile ? std::vector{selection.files.at(entry.index)} : std::vector<FileSweep>();
    return selection;
}

/// Hands out the places of one variant's workloads, and keeps cases with the same text apart.
class VariantWalk
{
public:
    explicit VariantWalk(const WorkloadVisitor& visit) : m_visit(visit) {}

    /// Gives the number of its workloads in each pass. A variant without a name is called by its cases' texts.
    std::map<Pass, int> add(const Selection& only, int position, const std::string& name)
    {
        std::map<Pass, int> counts;
        const bool isModel = !only.sweeps.empty() && only.sweeps[0].cases[0].model;
        forEachWorkload(only, [&](const Workload& workload, Result waiting) {
            const int copy = ++m_copies[{waiting.caseText, waiting.pass}];
            if (isModel && !waiting.model) { // a layer of its breakdown
                if (copy == 1)
                    m_visit(workload, waiting);
                return;
            }
            std::string own = name.empty() ? waiting.caseText : name;
            if (const int namesakes = ++m_names[{own, waiting.caseText, waiting.pass}]; namesakes > 1)
                own += Message(" #%1").arg(namesakes);
            if (name.find('/') != std::string::npos || copy > 1)
                waiting.caseDetail = name.empty() ? Message("#%1").arg(copy) : own;
            waiting.variant = {counts[waiting.pass]++, position, own};
            m_visit(workload, waiting);
        });
        return counts;
    }

private:
    const WorkloadVisitor& m_visit;
    std::map<std::pair<std::string, Pass>, int> m_copies;
    std::map<std::tuple<std::string, std::string, Pass>, int> m_names;
};

std::string countsText(const std::map<Pass, int>& counts)
{
    std::vector<std::string> parts;
    parts.reserve(counts.size());
    for (const auto& [pass, count] : counts)
        parts.push_back(Message("%1 %2").arg(count, passNames.of(pass)));
    return joined(parts, ", ");
}

} // namespace

Selection asVariants(Selection selection)
{
    selection.sweeps = selection.allEntries();
    selection.layers.clear();
    selection.cases.clear();
    selection.variants.clear();
    for (std::size_t index = 0; index < selection.sweeps.size(); ++index)
        selection.variants.push_back({false, index});
    for (std::size_t index = 0; index < selection.files.size(); ++index)
        selection.variants.push_back({true, index});
    return selection;
}

Selection variantsOf(const std::vector<const Result*>& results, const Workers& workers)
{
    Selection selection;
    for (const Result* result : results) {
        if (!result->traits().isUsersFile()) {
            selection.variants.push_back({false, selection.sweeps.size()});
            selection.sweeps.push_back(sweepOfOne(parseCase(result->caseText, workers.models)));
            continue;
        }
        const UserFile* file = fileOf(*result, workers);
        if (!file)
            throw InputError(fileKindOf(result->kind).fileChanged.arg(result->usersFile));
        selection.variants.push_back({true, selection.files.size()});
        FileSweep& sweep = selection.files.emplace_back(FileSweep{*file});
        for (const auto& [name, value] : result->columns)
            sweep.parameters.push_back({name, {value}});
    }
    selection.models = modelsOf(casesOf(selection.sweeps));
    return selection;
}

void forEachVariantWorkload(const Selection& selection, const WorkloadVisitor& visit)
{
    const std::vector<VariantEntry>& entries = selection.variants;
    if (entries.size() < 2 || entries.size() > mostVariants) {
        throw InputError(
            translate("Plan", "From 2 to %1 variants can race each other, not %2.").arg(mostVariants, entries.size()));
    }
    VariantWalk walk(visit);
    std::map<Pass, int> ofFirst;
    for (std::size_t position = 0; position < entries.size(); ++position) {
        const VariantEntry entry = entries[position];
        const std::map<Pass, int> counts = walk.add(onlyVariant(selection, entry), static_cast<int>(position),
                                                    entry.isFile ? variantText(selection, entry) : "");
        if (position == 0)
            ofFirst = counts;
        if (counts != ofFirst) {
            throw InputError(translate("Plan", "Variants race case by case, so each needs the same number of cases. "
                                               "'%1' has %2, and '%3' has %4.")
                                 .arg(variantText(selection, entries[0]), countsText(ofFirst),
                                      variantText(selection, entry), countsText(counts)));
        }
    }
}

bool isFileOf(const Variant& variant, const UserFile& file)
{
    static const QRegularExpression copy(R"( #\d+\z)");
    const QString name = QString::fromStdString(variant.name).remove(copy);
    return !name.contains(u'/') || (u'/' + file.location()).endsWith(u'/' + name);
}

} // namespace layerbench
