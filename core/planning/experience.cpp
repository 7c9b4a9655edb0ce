#include "core/planning/experience.h"

#include "core/host/cache.h"
#include "core/text/strings.h"

#include <QStringList>

#include <algorithm>
#include <set>

namespace layerbench {

namespace {

/// The more telling first.
std::array<CacheEntry, 2> experienceEntriesOf(const Report& report)
{
    std::set<std::string> contenders;
    std::set<std::string> cases;
    for (const Result& result : report.results) {
        const Contender& each = result.contender;
        contenders.insert(
            Message("%1 %2 %3 %4 %5").arg(result.traits().name, each.backend, each.device, each.mode, each.threads));
        cases.insert(Message("%1 %2 %3").arg(result.caseText, passNames.of(result.pass), each.dataType));
    }
    const auto lines = [](const std::set<std::string>& texts) {
        return QByteArray::fromStdString(joined({texts.begin(), texts.end()}, "\n"));
    };
    const std::string conditions =
        Message("%1 %2 %3\n")
            .arg(report.machine.processor, report.effort, cacheStateNames.of(report.cache.value_or(CacheState::Hot)));
    const QByteArray general = QByteArray::fromStdString(conditions) + lines(contenders);
    return {CacheEntry("durations", general + '\n' + lines(cases)), CacheEntry("durations", general)};
}

bool isPlausible(const Experience& experience)
{
    return std::ranges::all_of(std::array{experience.pace, experience.extension},
                               [](double factor) { return factor > 1e-3 && factor < 1e4; });
}

} // namespace

std::optional<Experience> experienceWith(const Report& plan)
{
    const bool hasBegun = std::ranges::any_of(plan.results, &Result::isTimed);
    for (const CacheEntry& entry : experienceEntriesOf(plan)) {
        const QStringList words = QString::fromStdString(entry.read().value_or("")).split(u' ');
        if (const Experience known{words.value(0).toDouble(), words.value(1).toDouble()}; isPlausible(known))
            return Experience{known.pace, hasBegun ? 1 : known.extension};
    }
    return std::nullopt;
}

void rememberExperience(const Report& finished, Experience experience)
{
    if (!isPlausible(experience))
        return;
    for (const CacheEntry& entry : experienceEntriesOf(finished))
        entry.write(numberText(experience.pace) + ' ' + numberText(experience.extension));
}

} // namespace layerbench
