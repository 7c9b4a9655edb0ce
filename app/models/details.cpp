#include "app/models/details.h"

#include "core/host/topology.h"
#include "core/planning/selection/command_text.h"
#include "core/report/analysis/efficiency.h"
#include "core/report/analysis/training_figures.h"
#include "core/report/analysis/verdict_text.h"
#include "core/report/analysis/warnings.h"
#include "core/report/data/origins.h"
#include "core/report/explanations/advice.h"
#include "core/report/explanations/contrast_text.h"
#include "core/text/strings.h"

#include <QCoreApplication>
#include <QDateTime>
#include <QLocale>

namespace layerbench {
namespace {

struct Wording
{
    Q_DECLARE_TR_FUNCTIONS(Details)
};

QString shown(const std::string& text)
{
    return QString::fromStdString(text);
}

QString shown(Nanoseconds time)
{
    return shown(durationText(time.count()));
}

/// What is not known is left out.
void add(std::vector<Details::Fact>& facts, const QString& name, const QString& value)
{
    if (!value.trimmed().isEmpty())
        facts.emplace_back(name, value);
}

QString oracleText(const Check& check)
{
    if (check.against == OracleKind::Peers)
        return Wording::tr("Only the other contenders' outputs. %1")
            .arg(check.isDisputed() ? QString() : shown(check.reason))
            .trimmed();
    if (check.against == OracleKind::Unoptimised)
        return Wording::tr("The same file in ONNX Runtime, without optimisations");
    if (check.against == OracleKind::Float64)
        return Wording::tr("The same module in float64");
    return check.against == OracleKind::Direct ? Wording::tr("A direct call of the function")
                                               : Wording::tr("The reference");
}

QString checkText(const Check& check)
{
    if (check.isDisputed())
        return Wording::tr("The outputs differ. %1").arg(shown(check.reason));
    if (check.status == CheckStatus::Skipped)
        return Wording::tr("Skipped. %1").arg(shown(check.reason));
    QString text = check.status == CheckStatus::Passed ? Wording::tr("Passed") : Wording::tr("Failed");
    if (check.error && check.tolerance) {
        text = Wording::tr("%1: error %2, of %3 allowed")
                   .arg(text, shown(scientificText(*check.error)), shown(scientificText(*check.tolerance)));
    }
    return check.examples ? Wording::tr("%1, on %n example(s)", nullptr, static_cast<int>(*check.examples)).arg(text)
                          : text;
}

void addMetrics(Details& details, const Result& result, MetricUnit unit)
{
    for (const MetricRow& row : metricRows) {
        if (const std::optional<double> value = result.metrics[row.metric]; value && row.title && row.unit == unit)
            add(details.facts, Wording::tr(row.title), shown(figureText(*value, unit)));
    }
}

void addRounds(Details& details, const Result& result)
{
    add(details.facts, Wording::tr("Samples"),
        Wording::tr("%1 in %n round(s)", nullptr, static_cast<int>(result.rounds.size()))
            .arg(allSamples(result.rounds).size()));
    if (!result.disturbedRounds.empty()) {
        QStringList numbers;
        for (const int round : result.disturbedRounds)
            numbers << QString::number(round + 1);
        add(details.facts, Wording::tr("Disturbed rounds"),
            result.isAllDisturbed()
                ? Wording::tr("All. Other programs took the CPUs, so the times may be too high")
                : Wording::tr("Left out, since other programs took the CPUs: round %1").arg(numbers.join(", ")));
    }
    if (result.settlingCalls) {
        add(details.facts, Wording::tr("Settling"),
            result.settlingCalls == 0
                ? Wording::tr("None needed")
                : Wording::tr("Calls off the clock before each turn: %1").arg(*result.settlingCalls));
    }
    if (!result.tookTurns)
        add(details.facts, Wording::tr("Turns"),
            Wording::tr("None, for lack of memory or on a GPU that admits one process"));
}

void addTimes(Details& details, const Result& result)
{
    if (result.isTimed()) {
        const Summary& stats = *result.stats;
        QStringList middle;
        if (stats.has(Statistic::Median))
            middle << Wording::tr("median %1").arg(shown(Nanoseconds(stats.median)));
        if (stats.has(Statistic::Mean))
            middle << Wording::tr("mean %1").arg(shown(Nanoseconds(stats.mean)));
        add(details.facts, Wording::tr("Steady time"), middle.join(", "));
    }
    if (result.isTimed() && result.stats->has(Statistic::Min) && result.stats->has(Statistic::Max)) {
        QString range =
            Wording::tr("%1 to %2").arg(shown(Nanoseconds(result.stats->min)), shown(Nanoseconds(result.stats->max)));
        if (result.callsPerSample > 1)
            range = Wording::tr("%1, each the mean of %2 calls").arg(range).arg(*result.callsPerSample);
        add(details.facts, Wording::tr("Min, max"), range);
    }
    if (const std::optional<Nanoseconds> time = deviceTimeOf(result))
        add(details.facts, Wording::tr("GPU time"), shown(*time));
    if (result.isTimed() && !result.rounds.empty())
        addRounds(details, result);
    if (const std::optional<double> rate = tokensPerSecondOf(result))
        add(details.facts, Wording::tr("Tokens/s"), shown(roundedText(*rate)));
    if (const std::optional<double> rate = modelTokensPerSecondOf(result)) {
        add(details.facts, Wording::tr("Whole model"),
            Wording::tr("An estimated %1 tokens/s, worked out from one block").arg(shown(roundedText(*rate))));
    }
    addMetrics(details, result, MetricUnit::Count);
    if (const std::optional<QuantizedMath> math = result.implementation.quantizedMath)
        add(details.facts, Wording::tr("Quantised kernel"), shown(quantizedMathTitle(*math)));
    addMetrics(details, result, MetricUnit::Share);
    addMetrics(details, result, MetricUnit::PerSecond);
    addMetrics(details, result, MetricUnit::Nanoseconds);
    if (const std::optional<Total> total = totalOf(result))
        add(details.facts, Wording::tr("Total"),
            Wording::tr("%1 for %2 calls").arg(shown(total->time)).arg(total->calls));
    if (const std::optional<TrainingFigures> figures = trainingFiguresOf(result)) {
        add(details.facts, Wording::tr("Compiling"), shown(Nanoseconds(figures->compile)));
        add(details.facts, Wording::tr("Examples/s"), shown(roundedText(figures->examplesPerSecond)));
        if (figures->epoch)
            add(details.facts, Wording::tr("Epoch"), shown(Nanoseconds(*figures->epoch)));
    }
    if (result.model && result.model->parameters > 0)
        add(details.facts, Wording::tr("Parameters"), QLocale().toString(qint64{result.model->parameters}));
}

void addEfficiency(Details& details, const Report& report, const Result& result)
{
    if (const std::optional<Efficiency> efficiency = efficiencyOf(report, result)) {
        const QString arithmetic = shown(roundedText(efficiency->flopsPerSecond / 1e9));
        const QString bandwidth = shown(roundedText(efficiency->bytesPerSecond / 1e9));
        add(details.facts, Wording::tr("Rate"),
            efficiency->flopsPerSecond == 0 ? Wording::tr("%1 GB/s, with no arithmetic").arg(bandwidth)
                                            : Wording::tr("%1 GFLOP/s, %2 GB/s").arg(arithmetic, bandwidth));
        if (const std::optional<Bound>& bound = efficiency->bound) {
            const QString share = QString::number(100 * bound->share, 'f', bound->share < 0.1 ? 1 : 0);
            add(details.facts, Wording::tr("Of peak"),
                bound->byCompute ? Wording::tr("%1% of the arithmetic peak").arg(share)
                                 : Wording::tr("%1% of the %2 bandwidth").arg(share, shown(bound->level)));
        }
    } else if (result.isTimed() && result.cost) {
        add(details.facts, Wording::tr("Rate"),
            Wording::tr("None: the layer moves no data, so this is a call's overhead"));
    }
    addMetrics(details, result, MetricUnit::Bytes);
}

void addExplanations(Details& details, const ResultRows& rows, std::size_t index)
{
    const Report& report = *rows.report;
    const Result& result = rows[index];
    const TurnKey key = turnKeyOf(result);
    std::vector<std::size_t> rivals = report.allIndices();
    std::erase_if(rivals, [&](std::size_t each) {
        const auto isFormOf = [](const Result& one, const Result& other) {
            return one.quantized && one.quantized->unquantizedCase == other.caseText;
        };
        if (isFormOf(result, rows[each]) || isFormOf(rows[each], result))
            return false;
        return (!result.variant && rows[each].caseText != result.caseText) || turnKeyOf(rows[each]) != key;
    });
    for (const Contrast& contrast : contrastsOf(report.results, rivals)) {
        if (contrast.base == index || contrast.other == index)
            add(details.facts, Wording::tr("Contrast"),
                shown(contrastSentence(report, rows.fields.labels(), contrast)));
    }
    for (const Advice& advice : adviceOf(report, rivals)) {
        if (advice.result == index)
            add(details.facts, Wording::tr("Advice"), shown(advice.sentence));
    }
    add(details.facts, Wording::tr("Profile"), shown(result.profile.untold));
}

void addWorkerEnd(Details& details, const WorkerEnd& end)
{
    if (end.exitCode)
        add(details.facts, Wording::tr("Exit status"), QString::number(*end.exitCode));
    if (end.signal)
        add(details.facts, Wording::tr("Ended by signal"), QString::number(*end.signal));
    add(details.listings, Wording::tr("Last lines on stderr"), shown(end.standardError));
    add(details.listings, Wording::tr("Last lines on stdout"), shown(end.standardOutput));
}

QString contenderText(const Result& result)
{
    const Contender& contender = result.contender;
    QStringList parts;
    for (const std::string& part :
         {contender.source, contender.feature, marked(backendTitle(contender.backend), result), contender.version,
          passTitle(result.pass), deviceTitle(contender.device), contender.mode, contender.dataType})
        parts << shown(part);
    if (contender.threads > 0)
        parts << Wording::tr("%n thread(s)", nullptr, contender.threads);
    parts.removeAll(QString());
    return parts.join(u" · ");
}

QString propertiesText(const Properties& properties)
{
    QStringList lines;
    for (const auto& [key, value] : properties)
        lines << shown(key) + ": " + shown(value);
    return lines.join(u'\n');
}

} // namespace

Details resultDetails(const ResultRows& rows, std::size_t index)
{
    const Report& report = *rows.report;
    const Result& result = rows[index];
    Details details{.title = shown(result.caseTitle()), .subtitle = contenderText(result)};
    if (!result.isImported())
        details.command = shown(commandFor(flagsFor(report.sourceOf(result), result)));
    if (const std::optional<Standing>& standing = rows.standings[index])
        details.verdict = shown(standingSentence(report.results, index, *standing));
    if (result.isWaiting())
        details.verdict = Wording::tr("Waiting for its turn.");
    if (result.status != Status::Ok)
        details.alarms << shown(statusTitle(result.status)) + ": " + shown(reasonText(result.reason));
    for (const Reason& warning : warningsOf(result))
        details.alarms << shown(reasonText(warning));

    add(details.facts, result.traits().isUsersModel() ? Wording::tr("Model") : Wording::tr("Function"),
        shown(result.usersFile));
    if (result.implementation.origin)
        add(details.facts, Wording::tr("Origin"), shown(marked(originText(*result.implementation.origin), result)));
    add(details.facts, Wording::tr("Implementation"), shown(result.implementation.text));
    if (result.check)
        add(details.facts, Wording::tr("Check"), checkText(*result.check));
    if (result.check && result.check->against)
        add(details.facts, Wording::tr("Checked against"), oracleText(*result.check));
    addTimes(details, result);
    addEfficiency(details, report, result);
    addExplanations(details, rows, index);
    add(details.facts, Wording::tr("Imported from"), shown(result.importedFrom));
    for (const auto& [name, value] : result.columns)
        add(details.facts, shown(name), shown(value));
    if (result.workerEnd)
        addWorkerEnd(details, *result.workerEnd);
    add(details.listings, Wording::tr("To repeat it"), details.command);
    return details;
}

Details runDetails(const Report& report, const std::vector<Reason>& warnings)
{
    const Machine& machine = report.machine;
    const QDateTime date = QDateTime::fromString(shown(report.date), Qt::ISODate).toLocalTime();
    Details details{.title = report.sources.empty()
                                 ? shown(report.name)
                                 : Wording::tr("%n report(s)", nullptr, static_cast<int>(report.sources.size())),
                    .subtitle = Wording::tr("Select a result to see its details."),
                    .command = shown(report.command)};
    for (const Reason& warning : warnings)
        details.alarms << shown(reasonText(warning));
    for (const Report& source : report.sources)
        add(details.facts, shown(source.name), shown(source.machine.processor + ' ' + source.date.substr(0, 10)));
    add(details.facts, Wording::tr("Date"), date.isValid() ? date.toString("yyyy-MM-dd HH:mm t") : shown(report.date));
    add(details.facts, Wording::tr("Processor"), shown(machine.processor));
    for (const auto& [device, name] : machine.gpus)
        add(details.facts, shown(deviceTitle(device)), shown(name));
    if (machine.memoryBytes > 0)
        add(details.facts, Wording::tr("Memory"), shown(byteText(static_cast<double>(machine.memoryBytes))));
    add(details.facts, Wording::tr("System"), shown(machine.system));
    add(details.facts, Wording::tr("Host"), shown(machine.host));
    add(details.facts, Wording::tr("Pinned to CPUs"), shown(cpuListText(report.cpus)));
    if (report.cache)
        add(details.facts, Wording::tr("Caches"),
            report.cache == CacheState::Hot ? Wording::tr("Hot") : Wording::tr("Cold"));
    add(details.facts, Wording::tr("Tags"), propertiesText(report.tags));
    for (const auto& [name, properties] : report.backends)
        add(details.facts, shown(backendTitle(name)), propertiesText(properties));
    add(details.listings, Wording::tr("To repeat it"), details.command);
    return details;
}

} // namespace layerbench
