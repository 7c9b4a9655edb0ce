#include "core/report/analysis/training_figures.h"

#include "core/catalog/syntax/case_syntax.h"
#include "core/report/data/labels.h"
#include "core/report/data/origins.h"
#include "core/text/strings.h"

namespace layerbench {

std::optional<TrainingFigures> trainingFiguresOf(const Result& result)
{
    const std::optional<double> setup = result.metrics[Metric::Setup];
    const std::optional<double> firstCall = result.metrics[Metric::FirstCall];
    if (result.pass != Pass::Train || result.isImported() || !result.isTimed() ||
        !result.stats->has(Statistic::Median) || !setup || !firstCall)
        return std::nullopt;
    std::vector<Shape> inputs;
    try {
        inputs = parseCaseSyntax(result.caseText).inputs;
    } catch (const InputError&) { // a report may hold any text
        return std::nullopt;
    }
    if (inputs.empty() || inputs[0].empty())
        return std::nullopt;
    const auto batch = static_cast<double>(inputs[0][0]);
    const double step = result.stats->median;
    TrainingFigures figures{*setup, std::max(*firstCall - step, 0.0), *firstCall, step, 1e9 * batch / step};
    if (result.model && result.model->epochExamples)
        figures.epoch = step * static_cast<double>(*result.model->epochExamples) / batch;
    return figures;
}

Sheet trainingSheet(const Report& report)
{
    const auto timeHeading = [](const Message& title) { return Sheet::Heading{title.text(), CellKind::Time}; };
    Sheet sheet{{{translate("Training", "Training").text()},
                 {translate("Training", "Backend").text()},
                 timeHeading(translate("Training", "Build")),
                 timeHeading(translate("Training", "Compile")),
                 timeHeading(translate("Training", "First step")),
                 timeHeading(translate("Training", "Steady step")),
                 {translate("Training", "Examples/s").text(), CellKind::Number},
                 timeHeading(translate("Training", "Epoch"))}};
    const ContenderLabels labels(report.results);
    for (const Result& result : report.results) {
        if (const std::optional<TrainingFigures> figures = trainingFiguresOf(result)) {
            sheet.rows.push_back({{result.caseText},
                                  {marked(labels.of(result.contender), result)},
                                  timeCell(figures->build),
                                  figures->compile > 0 ? timeCell(figures->compile) : Cell{"0", 0},
                                  timeCell(figures->firstStep),
                                  timeCell(figures->step),
                                  {roundedText(figures->examplesPerSecond), figures->examplesPerSecond},
                                  figures->epoch ? timeCell(*figures->epoch) : Cell()});
        }
    }
    return sheet;
}

} // namespace layerbench
