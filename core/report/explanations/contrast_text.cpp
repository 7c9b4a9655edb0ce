#include "core/report/explanations/contrast_text.h"

#include "core/report/analysis/change.h"
#include "core/report/analysis/verdict_text.h"
#include "core/report/data/origins.h"
#include "core/text/strings.h"

#include <cmath>

namespace layerbench {
namespace {

/// What it has that its counterpart has not.
std::string sideTitle(Between between, const Result& result)
{
    const Contender& contender = result.contender;
    const std::array titles{variantTitle(result), backendTitle(contender.backend), contender.dataType,
                            threadsTitle(contender.threads),
                            result.quantized ? result.quantized->type : translate("Contrasts", "unquantised").text()};
    return marked(titles.at(static_cast<std::size_t>(between)), result);
}

/// What both have.
std::string sharedTitle(const ContenderLabels& labels, Between between, const Result& result)
{
    if (between == Between::Variant)
        return labels.of(result.contender) + (result.pass == Pass::Forward ? "" : ", " + passTitle(result.pass));
    if (between == Between::Quantization)
        return result.quantized.value().unquantizedCase + ", " + labels.of(result.contender);
    const Contender& contender = result.contender;
    const BackendId id = BackendId::of(contender.backend);
    std::vector<std::string> parts{contender.source,
                                   variantTitle(result),
                                   result.pass == Pass::Forward ? "" : passTitle(result.pass),
                                   between == Between::Environment ? "" : backendTitle(id.text()),
                                   isGpu(contender.device) ? deviceTitle(contender.device) : "",
                                   contender.mode,
                                   between == Between::DataType ? "" : contender.dataType,
                                   between == Between::Threads ? "" : threadsTitle(contender.threads)};
    std::erase(parts, "");
    return joined(parts, ", ");
}

} // namespace

std::string variantTitle(const Result& result)
{
    if (!result.variant)
        return result.caseTitle();
    const std::size_t sizes = result.traits().isUsersFile() ? result.caseText.find('(') : std::string::npos;
    return result.variant->name + (sizes == std::string::npos ? "" : ' ' + result.caseText.substr(sizes));
}

std::string contrastSentence(const Report& report, const ContenderLabels& labels, const Contrast& contrast)
{
    const Result& other = report.results[contrast.other];
    const Comparison& comparison = contrast.comparison;
    const std::array patterns{
        translate("Contrasts", "%1 is %4× as fast as %2 on %3"),
        translate("Contrasts", "%1 takes %5× as long as %2 on %3"),
        translate("Contrasts", "%1 and %2 are equally fast on %3, within 3%"),
        translate("Contrasts", "Undecided: %1 takes %5× as long as %2 on %3, which may be chance"),
        translate("Contrasts", "%1 takes %5× as long as %2 on %3, but one round proves nothing")};
    const Change change = comparison.interval ? changeOf(comparison) : Change::Unrepeated;
    std::string sentence =
        patterns.at(static_cast<std::size_t>(change))
            .arg(sideTitle(contrast.between, other), sideTitle(contrast.between, report.results[contrast.base]),
                 sharedTitle(labels, contrast.between, other), roundedText(1 / comparison.ratio),
                 roundedText(comparison.ratio));
    if (const std::optional<Interval>& interval = comparison.interval) {
        Comparison shown = comparison;
        if (change == Change::Faster)
            shown.interval = {1 / interval->high, 1 / interval->low};
        sentence =
            translate("Contrasts", "%1 (%2% interval %3)")
                .arg(sentence, numberText(std::floor(comparison.confidence * 1e4 + 1e-6) / 100), intervalText(shown));
    }
    sentence = translate("Verdicts", "%1.").arg(sentence);
    if (const std::optional<double> difference = outputDifferenceOf(report.results, contrast)) {
        sentence += ' ' + (*difference == 0
                               ? translate("Contrasts", "Their outputs are equal.").text()
                               : translate("Contrasts", "Their outputs differ by %1.").arg(shareText(*difference)));
    }
    return sentence;
}

Sheet contrastsSheet(const Report& report, const std::vector<Contrast>& contrasts)
{
    Sheet sheet{{{translate("Contrasts", "Base").text()},
                 {translate("Contrasts", "Other").text()},
                 {translate("Contrasts", "On").text()},
                 {translate("Contrasts", "Base's time").text(), CellKind::Time},
                 {translate("Contrasts", "Other's time").text(), CellKind::Time},
                 {translate("Contrasts", "Ratio").text(), CellKind::Number},
                 {translate("Contrasts", "Interval").text()},
                 {translate("Contrasts", "Outcome").text()},
                 {translate("Contrasts", "Output difference").text(), CellKind::Number}}};
    const ContenderLabels labels(report.results);
    for (const Contrast& contrast : contrasts) {
        const Result& base = report.results[contrast.base];
        const Result& other = report.results[contrast.other];
        const Comparison& comparison = contrast.comparison;
        const std::optional<double> difference = outputDifferenceOf(report.results, contrast);
        sheet.rows.push_back({{sideTitle(contrast.between, base)},
                              {sideTitle(contrast.between, other)},
                              {sharedTitle(labels, contrast.between, other)},
                              timeCell(base.stats->median),
                              timeCell(other.stats->median),
                              {roundedText(comparison.ratio), comparison.ratio},
                              {intervalText(comparison)},
                              {changeTitle(comparison), comparison.ratio},
                              difference ? Cell{shareText(*difference), difference} : Cell()});
    }
    return sheet;
}

} // namespace layerbench
