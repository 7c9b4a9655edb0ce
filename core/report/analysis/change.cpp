#include "core/report/analysis/change.h"

#include "core/report/analysis/verdict_text.h"
#include "core/text/strings.h"

namespace layerbench {

Change changeOf(const Comparison& comparison)
{
    if (comparison.outcome == Outcome::Winner)
        return comparison.ratio < 1 ? Change::Faster : Change::Slower;
    if (comparison.outcome == Outcome::Same)
        return Change::Same;
    return comparison.interval || comparison.doubt ? Change::Undecided : Change::Unrepeated;
}

std::string changeName(const Comparison& comparison)
{
    const Change change = changeOf(comparison);
    return changeNames.of(change == Change::Unrepeated ? Change::Undecided : change);
}

std::string changeTitle(const Comparison& comparison)
{
    if (comparison.doubt)
        return doubtTitle(*comparison.doubt);
    const std::array titles{translate("Compare", "%1× faster"), translate("Compare", "%1× slower"),
                            translate("Compare", "Same"), translate("Compare", "Undecided"),
                            translate("Compare", "No repetitions")};
    return titles.at(static_cast<std::size_t>(changeOf(comparison)))
        .arg(roundedText(std::max(comparison.ratio, 1 / comparison.ratio)));
}

} // namespace layerbench
