/// What LayerBench adds to a framework's time: the reported median over that of a hand-written loop.
#include "core/run/plan.h"
#include "core/run/scheduler.h"
#include "core/run/topology.h"
#include "tests/benchmarks/figures.h"
#include "tests/keras/environment.h"

using namespace layerbench;
using namespace layerbench::testing;

namespace {

constexpr int rounds = 20;

class BareLoop
{
public:
    BareLoop(const std::string& framework, const std::vector<int>& cpus)
    {
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("OMP_NUM_THREADS", QString::number(cpus.size()));
        if (framework == "torch")
            environment.insert("OMP_PROC_BIND", "true");
        m_process.setProcessEnvironment(environment);
        m_process.start("taskset", {"--cpu-list", QString::fromStdString(cpuListText(cpus)), kerasPython(),
                                    SOURCE_FOLDER "/bare_keras.py", QString::fromStdString(framework)});
        readLine();
    }
    BareLoop(const BareLoop&) = delete;
    BareLoop& operator=(const BareLoop&) = delete;

    ~BareLoop()
    {
        m_process.kill();
        m_process.waitForFinished();
    }

    Samples times(const std::string& layer)
    {
        m_process.write((layer + '\n').c_str());
        Samples samples;
        for (const QByteArray& time : readLine().split(' '))
            samples.push_back(time.toDouble());
        return samples;
    }

private:
    QByteArray readLine()
    {
        while (!m_process.canReadLine()) {
            if (!m_process.waitForReadyRead(300'000))
                qFatal("The bare loop failed: %s", m_process.readAllStandardError().constData());
        }
        return m_process.readLine().trimmed();
    }

    QProcess m_process;
};

/// The bare loop is a fresh process in each round too. It takes its turn right after the worker's, while the run waits.
void compare(Figures& figures, const Workers& workers, const std::string& framework)
{
    Report report =
        planRun({.cases = {parseCase("Conv2D(128, 3, padding=same)@32x28x28x128"), parseCase("Dense(32)@1x16")},
                 .backends = {framework},
                 .devices = {"cpu"}},
                workers);
    for (Result& result : report.results)
        result.plannedRounds = rounds + 1; // nobody is told of the last heat
    std::optional<BareLoop> loop(std::in_place, framework, report.cpus);
    std::vector<std::vector<Samples>> bare(report.results.size());
    const auto takeTurn = [&](const Report& current, std::span<const std::size_t> changed, const Progress&) {
        for (const std::size_t index : changed) {
            bare[index].push_back(loop->times(current.results[index].layer));
            if (index + 1 == bare.size())
                loop.emplace(framework, current.cpus);
        }
    };
    report = runReport(report, workers, {.observer = takeTurn});
    for (const std::size_t index : report.allIndices()) {
        const Result& result = report.results[index];
        const double reported = result.isTimed() ? result.stats->median : 0;
        Figures::note(Message("%1, %2: reported median, µs").arg(framework, result.layer), reported / 1000);
        figures.expect(Message("%1, %2: reported over bare").arg(framework, result.layer),
                       result.isTimed() ? reported / summarize(bare[index])->median : 0, 0.9, 1.1);
    }
}

} // namespace

int main(int count, char** arguments)
{
    const QCoreApplication application(count, arguments);
    if (!QFileInfo::exists(kerasPython())) {
        std::puts("Skipped: `packaging/dev keras` installs what this needs.");
        return 0;
    }
    const Workers workers = workersWithKeras();
    Figures figures;
    for (const std::string& framework : count > 1 ? std::vector<std::string>{arguments[1]} : frameworkNames())
        compare(figures, workers, framework);
    return figures.exitStatus();
}
