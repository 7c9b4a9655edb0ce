/// `layerbench chart`: exports saved reports as a chart, a table or a page.
#include "app/charts/data/chart_wording.h"
#include "app/charts/kinds/chart_kinds.h"
#include "app/charts/layout/drawing.h"
#include "app/cli/commands/subcommands.h"
#include "app/cli/options/history_input.h"
#include "app/export/export.h"
#include "app/export/html_report.h"
#include "core/host/files.h"
#include "core/report/analysis/fields.h"
#include "core/text/strings.h"

#include <QRegularExpression>

#include <ranges>

namespace layerbench {
namespace {

/// The names of the kinds that `isWanted` holds for.
std::vector<std::string> kindsThat(const std::function<bool(const ChartKind&)>& isWanted)
{
    std::vector<std::string> names = chartKindNames();
    std::erase_if(names, [&](const std::string& name) { return !isWanted(chartKindNamed(name)); });
    return names;
}

Message kindHelp()
{
    std::string text = ChartOptions().kind;
    for (const ChartKind* kind : chartKinds) {
        std::vector<std::string> names =
            kindsThat([&](const ChartKind& each) { return std::string_view(each.help) == kind->help; });
        if (names.front() != kind->name)
            continue;
        // Those beside the default are many, so they come by name.
        if (std::erase(names, ChartOptions().kind) > 0)
            std::ranges::sort(names);
        text = translate("Charts", kind->help).arg(text, listOfNames(names, translate("Lists", "%1 or %2")));
    }
    return Message(translate("Chart", "%1. The swarm of a single case shows its samples.").arg(text));
}

ChartOptions chartOptionsOf(const CommandLine& line)
{
    ChartOptions options;
    if (line.has("kind"))
        options.kind =
            chartKinds.at(findName(line.value("kind").toStdString(), chartKindNames(), CommandLine::complaint("kind")))
                ->name;
    else if (line.has("against"))
        options.kind = lineChart.name;
    options.scale = line.choice("scale", axisScaleNames).value_or(options.scale);
    options.measure =
        line.choice("value", measureNames).value_or(line.has("baseline") ? Measure::SpeedUp : Measure::Time);
    options.matching = line.choice("match", matchingNames).value_or(options.matching);
    options.title = line.value("title");
    options.showsShares = line.has("shares");
    options.style = {.isBare = line.has("bare"),
                     .hasPatterns = line.has("patterns"),
                     .xLabel = plainText(line.value("x-label").toStdString()),
                     .yLabel = plainText(line.value("y-label").toStdString())};
    if (line.has("stat")) {
        std::vector<std::string> names = statisticNames.all();
        names.emplace_back("all");
        const std::size_t index = findName(line.value("stat").toStdString(), names, CommandLine::complaint("stat"));
        options.statistic = index < allStatistics.size() ? std::optional(allStatistics.at(index)) : std::nullopt;
    }
    return options;
}

/// The first that has this name as its label, its feature or its backend.
Contender contenderNamed(const std::string& typed, const Report& report)
{
    const ContenderLabels labels(report.results);
    std::vector<std::string> names;
    std::vector<Contender> contenders;
    for (const Result& result : report.results) {
        for (const std::string& name : {result.contender.backend, result.contender.feature, labels.of(result.contender),
                                        labels.brief().of(result.contender)}) {
            if (!name.empty() && std::ranges::count(names, name) == 0) {
                names.push_back(name);
                contenders.push_back(result.contender);
            }
        }
    }
    return contenders[findName(typed, names, translate("Chart", "The report has no backend '%1'."))];
}

/// Empty where nothing is typed.
std::string axisNamed(const QString& typed, const ChartKind& kind, const ExportSubject& subject)
{
    const Fields fields(subject.report);
    std::vector<std::string> keys;
    std::ranges::transform(kind.axes(subject.report, fields, subject.shown), std::back_inserter(keys), &Field::key);
    if (keys.empty())
        throw InputError(translate("Charts", kind.withoutAxes).text());
    if (typed.isEmpty() && keys.size() > 1)
        printNote(translate("Chart", "Drawn against %1. --against takes: %2.").arg(keys.front(), joined(keys, ", ")));
    const Message complaint = translate("Chart", "'%1' is no number that was swept.");
    return typed.isEmpty() ? "" : keys[findName(typed.toStdString(), keys, complaint)];
}

void resolveFields(const CommandLine& line, ExportSubject& subject)
{
    const Fields fields(subject.report);
    if (line.has("group-by"))
        subject.options.axis = fields.find(line.value("group-by").toStdString()).key;
    if (line.has("colour-by"))
        subject.options.colour = fields.find(line.value("colour-by").toStdString()).key;
}

void resolveBaseline(const CommandLine& line, ExportSubject& subject)
{
    ChartOptions& options = subject.options;
    if (!line.has("baseline"))
        return;
    const std::string typed = line.value("baseline").toStdString();
    if (subject.isComparison()) {
        const std::vector<std::string> names = Fields(subject.report).valuesOf(fields::source);
        options.baselineSource = names[findName(typed, names, translate("Chart", "There is no source '%1'."))];
    } else {
        options.baseline = contenderNamed(typed, subject.report);
    }
}

/// By what the user may type, the name that the chart knows: a label, a backend's id or title, or a case's text.
std::map<std::string, QString> renamableIn(const ExportSubject& subject)
{
    const ChartData data = subject.chartData();
    std::map<std::string, QString> names;
    for (const QString& name : data.names)
        names[name.toStdString()] = name;
    for (qsizetype index = 0; index < data.cases.size(); ++index)
        names.try_emplace(data.cases[index].toStdString(), data.caseLabels[index]);
    for (const Entry& entry : data.entries) {
        const std::string& backend = subject.report.results[entry.result].contender.backend;
        for (const std::string& name : {backend, backendTitle(backend)})
            names.try_emplace(name, plainText(backendTitle(backend)));
    }
    names.erase("");
    return names;
}

std::map<QString, QString> renamesOf(const CommandLine& line, const ExportSubject& subject)
{
    const std::map<std::string, QString> names = renamableIn(subject);
    std::vector<std::string> known;
    std::ranges::copy(names | std::views::keys, std::back_inserter(known));
    std::map<QString, QString> renames;
    for (const QString& typed : line.values("rename")) {
        // Case text has equals signs of its own, so the longest beginning that is a name counts.
        qsizetype sign = typed.lastIndexOf(u'=');
        while (sign > typed.indexOf(u'=') && !names.contains(typed.first(sign).trimmed().toStdString()))
            sign = typed.lastIndexOf(u'=', sign - 1);
        const QString wanted = plainText(typed.mid(sign + 1).toStdString()).trimmed();
        if (sign < 1 || wanted.isEmpty())
            throw InputError(translate("Chart", "--rename needs OLD=NEW, not '%1'.").arg(typed.toStdString()));
        std::string old = typed.first(sign).trimmed().toStdString();
        if (!names.contains(old))
            old = known[findName(old, known, translate("Chart", "Nothing in the chart is called '%1'."))];
        renames[names.at(old)] = wanted;
    }
    return renames;
}

double millimetresOf(const CommandLine& line, const char* name, int dotsPerInch, double fallback)
{
    if (!line.has(name))
        return fallback;
    static const QRegularExpression pattern(R"(^(\d{1,5}(?:\.\d+)?) ?(mm|cm|in|px|)$)");
    const QRegularExpressionMatch match = pattern.match(line.value(name));
    const std::map<QString, double> units{{"mm", 1}, {"cm", 10}, {"in", 25.4}};
    const auto unit = units.find(match.captured(2));
    const double length = match.captured(1).toDouble() * (unit == units.end() ? 25.4 / dotsPerInch : unit->second);
    if (length <= 0) {
        throw InputError(translate("Chart", "--%1 needs a length such as 85mm, 3.3in or 1600px, not '%2'.")
                             .arg(name, line.value(name).toStdString()));
    }
    return length;
}

ExportSize exportSizeOf(const CommandLine& line)
{
    ExportSize size = sizeOf(line.choice("preset", exportPresetNames).value_or(ExportPreset::Page));
    if (line.has("dpi"))
        size.dotsPerInch = line.counts("dpi", 2400).back();
    const double presetWidth = size.widthMillimetres;
    size.widthMillimetres = millimetresOf(line, "width", size.dotsPerInch, size.widthMillimetres);
    size.heightMillimetres = millimetresOf(line, "height", size.dotsPerInch, size.heightMillimetres);
    // A width in pixels says nothing of paper, so the text keeps its share of the picture.
    const bool isInPixels = line.has("width") && !line.value("width").contains(QRegularExpression("mm|cm|in"));
    size.fontPoints = line.positiveNumber("font-size")
                          .value_or(size.fontPoints * (isInPixels ? size.widthMillimetres / presetWidth : 1));
    return size;
}

ExitStatus chart(const CommandLine& line)
{
    if (!line.has("output"))
        throw InputError(translate("Chart", "Name the chart's file with --output: a .png, .svg or .pdf.").text());
    const QString output = line.value("output");
    const ExportSize size = exportSizeOf(line);
    ExportSubject subject{.options = chartOptionsOf(line)};
    const ExportFormat format = exportFormatOf(output);
    requireWritable(output);

    Opened opened = openReports(line.operands());
    requireNoInput(output, opened.files);
    const std::vector<std::string> files = filesOfSources(opened);
    subject.report = reportOf(std::move(opened));
    subject.shown = shownBy(line, subject.report);
    if (subject.isHistory())
        subject.options.against = historyAxisOf(line, subject.report, files);
    if (format == ExportFormat::Html && std::ranges::none_of(std::array{"kind", "against", "group-by", "baseline"},
                                                             [&](const char* name) { return line.has(name); }))
        subject.options.kind = kindForPage(subject);
    inEnglish([&] { resolveBaseline(line, subject); });
    if (line.has("anonymous"))
        subject = subject.withoutNames();
    inEnglish([&] { resolveFields(line, subject); });
    if (const ChartKind& kind = chartKindNamed(subject.options.kind); kind.axes) {
        subject.options.against = axisNamed(line.value(line.has("against") ? "against" : "group-by"), kind, subject);
    } else if (line.has("against") && !subject.isHistory()) {
        const auto hasAxis = [](const ChartKind& each) { return each.axes || &each == &historyChart; };
        throw InputError(translate("Chart", "--against applies to --kind %1.")
                             .arg(listOfNames(kindsThat(hasAxis), translate("Lists", "%1 or %2"))));
    }
    if (line.has("rename"))
        subject.options.style.renames = inEnglish([&] { return renamesOf(line, subject); });
    exportTo(output, subject, size);
    if (subject.options.style.isBare && isImage(format))
        printResult(exportedDrawing(exportedChart(subject), size).caption.toStdString() + '\n');
    if (!subject.isHistory())
        printWarnings(subject.report);
    return ExitStatus::Done;
}

} // namespace

Subcommand chartCommand()
{
    Options options{
        {"output", "FILE",
         translate("Chart", "A chart as .png, .svg or .pdf; a table as .csv, .md or .tex; a page with "
                            "the answer, a chart, tables and the method as .html; a report as .json.")},
        {"kind", "KIND", kindHelp()},
        {"stat", "STATISTIC", translate("Chart", "mean, median (the default), min, max or all.")},
        {"group-by", "FIELD",
         translate("Chart", "The axis: backend (a swarm's default), case (that of bars and boxes), or any other field, "
                            "swept value, tag or column.")},
        {"colour-by", "FIELD", translate("Chart", "Likewise for the colours.")},
        {"against", "FIELD",
         translate("Chart", "A line chart's axis: a swept value such as batch, or threads. By default, the one with "
                            "the most steps. A history's: date (the default) or a tag.")},
        {"value", "VALUE",
         translate("Chart",
                   "time (the default), throughput or speedup. For language models, also tokens or memory-roof.")},
        {"baseline", "NAME",
         translate("Chart", "The backend that speed-ups are over. To compare several reports, one of them.")},
        {"match", "WAY", translate("Chart", "How reports are compared: auto (the default), contender or best.")},
        {"scale", "SCALE", translate("Chart", "auto (the default), linear or log.")},
        {"title", "TEXT", translate("Chart", "Replaces the automatic title.")},
        {"bare", nullptr,
         translate("Chart", "Only the plot, its axes and its legend. The caption is printed instead.")},
        {"x-label", "TEXT", translate("Chart", "The title of the axis under the plot.")},
        {"y-label", "TEXT", translate("Chart", "The title of the axis on its left.")},
        {"rename", "OLD=NEW",
         translate("Chart", "Gives a backend, a case or another series a new name. May be repeated.")},
        {"patterns", nullptr, translate("Chart", "Hatches the bars, for print without colour.")},
        {"shares", nullptr, translate("Chart", "Draws a breakdown's bars as 100% each.")},
        {"preset", "SIZE", translate("Chart", "page (the default), column for a paper's column, or slide.")},
        {"width", "LENGTH", translate("Chart", "Such as 85mm, 3.3in or 1600px.")},
        {"height", "LENGTH", translate("Chart", "A chart grows beyond it rather than clip a label.")},
        {"dpi", "N", translate("Chart", "A PNG's pixels per inch.")},
        {"font-size", "POINTS", translate("Chart", "Of the labels.")}};
    options << filterOptions() << anonymousOption();
    return {"FILE|FOLDER...", translate("Chart", "Exports saved reports as a chart, a table or a page."), options,
            chart};
}

} // namespace layerbench
