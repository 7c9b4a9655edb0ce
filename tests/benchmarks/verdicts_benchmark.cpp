/// How often a verdict names a false winner, and how often it finds a real slowdown, idle and beside CPU hogs.
/// `verdicts [SIZES] [PART]...` takes fewer than the 50 sizes of each layer, or only some of the parts in main().
#include "core/host/files.h"
#include "core/planning/estimates.h"
#include "core/report/analysis/verdicts.h"
#include "core/report/files/report_json.h"
#include "tests/benchmarks/figures.h"
#include "tests/run/paced.h"

#include <QCoreApplication>
#include <QFileInfo>

#include <ranges>

using namespace layerbench;
using namespace layerbench::testing;

namespace {

constexpr int allSizes = 50;

/// Of 8 layers, from some microseconds to about a millisecond a call.
std::vector<Case> variedCases(int sizes)
{
    std::vector<Case> cases;
    for (int step = 0; step < sizes; ++step) {
        const int size = 4 + step * allSizes / sizes;
        for (const char* pattern : {"MatMul@%2x%2,%2x%2", "Dense(512)@%2x256", "Conv2D(32, 3, padding=same)@1x%1x56x32",
                                    "DepthwiseConv2D(3)@2x%1x112x64", "Unary(relu)@%1x32768", "Softmax@%2x1000",
                                    "LayerNormalization@%2x768", "MaxPooling2D(2)@2x%1x112x64"})
            cases.push_back(parseCase(Message(pattern).arg(size, 32 + 8 * size)));
    }
    return cases;
}

struct Contest
{
    std::map<std::string, std::string> winners; ///< backends, by case
    double cases = 0;
    double secondsPerResult = 0;

    double percentWonBy(std::string_view backend) const
    {
        return 100 * static_cast<double>(std::ranges::count(winners | std::views::values, backend)) / cases;
    }
};

/// oneDNN against the rival, which is the slowed worker if it has no name. The report goes into the benchmarks' folder,
/// for a closer look.
Contest contestOf(const QString& name, int sizes, const std::string& rival)
{
    const QTemporaryDir emptyCache;
    qputenv("XDG_CACHE_HOME", emptyCache.path().toUtf8());
    const auto start = std::chrono::steady_clock::now();
    const Workers workers = discoverWorkers(QFileInfo(programPath()).path(),
                                            rival.empty() ? QStringList{helperPath("slowed-worker")} : QStringList());
    Selection selection{.cases = variedCases(sizes), .backends = {"onednn", rival}};
    std::erase(selection.backends, "");
    const Report report = runReport(planRun(selection, workers), workers, {});
    const Seconds time = std::chrono::steady_clock::now() - start;
    writeFile(QCoreApplication::applicationDirPath() + u'/' + name + ".json", reportText(report));
    if (!std::ranges::all_of(report.results, &Result::isTimed))
        qFatal("A result of %s.json has no time.", qPrintable(name));

    Contest contest{.cases = static_cast<double>(selection.cases.size()),
                    .secondsPerResult = time.count() / static_cast<double>(report.results.size())};
    for (const Verdict& verdict : verdictsOf(report.results)) {
        if (const Result& best = report.results[verdict.best]; verdict.comparison.outcome == Outcome::Winner)
            contest.winners[best.caseText] = best.contender.backend;
    }
    return contest;
}

void raceEquals(Figures& figures, const QString& name, int sizes, bool isIdle)
{
    const Contest contest = contestOf(name, sizes, "onednn");
    figures.expect(Message("False winners, %1, %").arg(isIdle ? "idle" : "beside the hog"),
                   contest.percentWonBy("onednn") + contest.percentWonBy("onednn#2"), 0, 1);
    figures.expect("  wall time per result, s", contest.secondsPerResult, 0, 1);
}

void raceSlowed(Figures& figures, const QString& name, int sizes, bool isIdle)
{
    const int percent = isIdle ? 5 : 10;
    qputenv("SLOWED_PERCENT", QByteArray::number(percent));
    const Contest contest = contestOf(name, sizes, "");
    figures.expect(Message("A slowdown of %1% is found, %2, %").arg(percent, isIdle ? "idle" : "beside the hog"),
                   contest.percentWonBy("onednn"), 90, 100);
    figures.expect("  wall time per result, s", contest.secondsPerResult, 0, 1);
}

void raceBesideSteadyHogs(Figures& figures, int sizes)
{
    const Contest idle = contestOf("rivals-idle", sizes, "eigen");
    const std::array hogs{Hog({"steady"}), Hog({"steady"})};
    const Contest busy = contestOf("rivals-busy", sizes, "eigen");
    const auto contradictions = std::ranges::count_if(busy.winners, [&](const auto& won) {
        return idle.winners.contains(won.first) && idle.winners.at(won.first) != won.second;
    });
    Figures::note("oneDNN against Eigen: cases", idle.cases);
    Figures::note("  winners when idle", static_cast<double>(idle.winners.size()));
    Figures::note("  winners beside two steady hogs", static_cast<double>(busy.winners.size()));
    figures.expect("  of these, against the idle run", static_cast<double>(contradictions), 0, 0);
    Figures::note("  wall time per result, s", busy.secondsPerResult);
}

} // namespace

int main(int count, char** arguments)
{
    const QCoreApplication application(count, arguments);
    QStringList parts = QCoreApplication::arguments().mid(1);
    const int sizes = parts.value(0).toInt() > 0 ? std::min(parts.takeFirst().toInt(), allSizes) : allSizes;
    if (parts.isEmpty())
        parts = {"equal-idle", "slowed-idle", "equal-hog", "slowed-hog", "steady-hogs"};
    Figures figures;
    Figures::note("Comparisons per figure", static_cast<double>(variedCases(sizes).size()));
    for (const QString& part : parts) {
        const std::optional<Hog> hog =
            part.endsWith("-hog") ? std::optional<Hog>(std::in_place, QStringList{"bursty"}) : std::nullopt;
        if (part.startsWith("equal"))
            raceEquals(figures, part, sizes, !hog);
        else if (part.startsWith("slowed"))
            raceSlowed(figures, part, sizes, !hog);
        else if (part == "steady-hogs")
            raceBesideSteadyHogs(figures, std::min(sizes, 10));
        else
            qFatal("There is no part '%s'.", qPrintable(part));
    }
    return figures.exitStatus();
}
