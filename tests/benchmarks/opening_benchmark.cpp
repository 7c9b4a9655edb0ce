/// What opening a large report costs beside a bare parse of it, and how time and memory grow with its size.
#include "core/host/files.h"
#include "core/host/linux/system_files.h"
#include "core/import/files/opening.h"
#include "core/report/files/report_json.h"
#include "tests/benchmarks/figures.h"

#include <QCoreApplication>
#include <QFile>
#include <QProcess>
#include <QTemporaryDir>

#include <nlohmann/json.hpp>

#include <ctime>
#include <random>

using namespace layerbench;
using namespace layerbench::testing;

namespace {

std::string ownReport(int results, int rounds, int samples)
{
    std::mt19937 random(1);
    std::uniform_real_distribution time(1000.0, 1100.0);
    Report report;
    for (int index = 0; index < results; ++index) {
        Result result{.caseText = Message("Dense(units=%1)@32x256").arg(index),
                      .layer = "Dense",
                      .contender = {"eigen"},
                      .status = Status::Ok,
                      .check = Check{CheckStatus::Passed, 2e-7}};
        for (int round = 0; round < rounds; ++round)
            std::ranges::generate(result.rounds.emplace_back(samples), [&] { return time(random); });
        result.stats = summarize(result.rounds);
        report.results.push_back(std::move(result));
    }
    return reportText(std::move(report));
}

std::string googleReport(int rows)
{
    std::string text = R"({"context": {"num_cpus": 2}, "benchmarks": [)";
    const Message row(R"(
    {
      "name": "Conv/batch:%1/8", "family_index": 0, "per_family_instance_index": %1, "run_name": "Conv/batch:%1/8",
      "run_type": "iteration", "repetitions": 3, "repetition_index": %2, "threads": 1, "iterations": 157582,
      "real_time": 1.9206121892058434e-01, "cpu_time": 1.9207888591336575e-01, "time_unit": "us"
    },)");
    for (int index = 0; index < rows; ++index)
        text += row.arg(index / 3, index % 3);
    text.back() = ']';
    return text + '}';
}

struct Usage
{
    double seconds = 1e9;
    double mebibytes = 0;
};

/// In a process of its own, whose peak memory is then that of this file.
int measureHere(const QString& how, const QString& path)
{
    const auto peak = [] {
        return SystemFiles().field("/proc/self/status", "VmHWM").section(u' ', 0, 0).toDouble() / 1024;
    };
    const double before = peak();
    const std::clock_t start = std::clock();
    bool hasWorked = false;
    if (QFile file(path); how == "parse" && file.open(QIODevice::ReadOnly))
        hasWorked = nlohmann::json::parse(file.readAll().toStdString()).is_object();
    else
        hasWorked = openSources({path}).sources.size() == 1;
    std::printf("%f %f\n", static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC, peak() - before);
    return hasWorked ? 0 : 1;
}

/// The best of three.
Usage measure(const QString& how, const QString& path)
{
    Usage best;
    for (int trial = 0; trial < 3; ++trial) {
        QProcess child;
        child.start(QCoreApplication::applicationFilePath(), {how, path});
        if (!child.waitForFinished(-1) || child.exitCode() != 0)
            qFatal("%s could not be read.", qPrintable(path));
        const QList<QByteArray> figures = child.readAllStandardOutput().trimmed().split(' ');
        best = {std::min(best.seconds, figures.at(0).toDouble()), figures.at(1).toDouble()};
    }
    return best;
}

} // namespace

int main(int argc, char** argv)
{
    const QCoreApplication application(argc, argv);
    std::setlocale(LC_NUMERIC, "C");
    if (argc == 3)
        return measureHere(argv[1], argv[2]);

    Figures figures;
    const QTemporaryDir folder;
    const QString path = folder.filePath("report.json");
    const auto judge = [&](const std::string& name, auto textOfTenths) {
        writeFile(path, textOfTenths(1));
        const Usage small = measure("open", path);
        writeFile(path, textOfTenths(10));
        const Usage large = measure("open", path);
        Figures::note(name + ": megabytes", static_cast<double>(QFile(path).size()) / 1e6);
        Figures::note(name + ": seconds of processor time to open", large.seconds);
        figures.expect(name + ": opening over a bare parse", large.seconds / measure("parse", path).seconds, 0, 3);
        figures.expect(name + ": time for ten times the data", large.seconds / small.seconds, 0, 13);
        figures.expect(name + ": memory for ten times the data", large.mebibytes / small.mebibytes, 0, 13);
    };
    judge("Ours, 200 samples a result", [](int tenths) { return ownReport(1200 * tenths, 10, 20); });
    judge("Ours, 4 samples a result", [](int tenths) { return ownReport(11'500 * tenths, 2, 2); });
    judge("Google Benchmark", [](int tenths) { return googleReport(15'000 * tenths); });
    return figures.exitStatus();
}
