/// Frozen layers, dropout and peak memory on the three frameworks.
#include "core/catalog/keras/keras_model.h"
#include "core/planning/plan.h"
#include "core/run/scheduler.h"
#include "core/workers/backend_table.h"
#include "tests/keras/environment.h"
#include "tests/support/conformance.h"
#include "tests/support/keras_configs.h"

using namespace layerbench;
using namespace layerbench::testing;

class KerasTrainingTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase() { m_conformance.models = {m_frozen, m_noisy}; }

    void frozenLayersAndDropoutTrainAsTheReferenceDoes_data()
    {
        QTest::addColumn<QString>("backend");
        QTest::addColumn<QString>("mode");
        for (const std::string& name : kerasBackendIds()) {
            const std::vector<std::string>& modes = m_workers.find(name)->description.modes;
            for (const std::string& mode : std::span(modes).first(runsFullTests() ? modes.size() : 1))
                QTest::addRow("%s %s", name.c_str(), mode.c_str()) << name.c_str() << mode.c_str();
        }
    }

    void frozenLayersAndDropoutTrainAsTheReferenceDoes()
    {
        QFETCH(QString, backend);
        QFETCH(QString, mode);
        const BackendInfo& worker = *m_workers.find(backend.toStdString());
        std::vector<std::string> cases{m_frozen->layer.name + "@3x6x6x4 with Adam",
                                       m_noisy->layer.name + "@3x5x6 with SGD", "Attention(dropout=0.3)@2x3x4,2x5x4"};
        if (runsFullTests() && mode.toStdString() == worker.description.modes[0]) {
            cases.insert(cases.end(), {m_frozen->layer.name + "@3x6x6x4", m_noisy->layer.name + "@3x5x6"});
            std::ranges::copy(conformance::innerDropoutCases(), std::back_inserter(cases));
            std::ranges::copy(conformance::frozenCases(), std::back_inserter(cases));
            // PyTorch cannot normalize a middle axis alone.
            std::erase_if(cases, [](const std::string& text) { return text.starts_with("LayerNormalization(axis"); });
        }
        const Contender contender{.backend = worker.name, .device = std::string(cpuDevice), .mode = mode.toStdString()};
        QCOMPARE(countUnexcused(m_conformance.faultsOf(starterOf(worker), contender, cases)), 0);
    }

    void recurrentDropoutTrainsOnKerasAlone()
    {
        const Report report = run({.cases = {parseCase("LSTM(4, recurrent_dropout=0.3)@3x5x6")},
                                   .passes = {Pass::Backward},
                                   .backends = {"eigen", "torch"},
                                   .checkOnly = true});
        QCOMPARE(report.results.at(0).status, Status::Unsupported);
        QVERIFY(report.results.at(0).reason.detail.ends_with("'recurrent_dropout'."));
        QVERIFY2(report.results.at(1).status == Status::Ok, report.results.at(1).reason.detail.c_str());
    }

    /// A framework's pool may hide what a layer needs, but a model has a worker to itself.
    void aFrameworkHasAPeakMemoryForAModelAndNoneForALayer()
    {
        const Report report =
            run({.cases = {parseCase("Dense(4)@2x3"), parseCase(modelCaseText(*m_frozen), {m_frozen})},
                 .backends = {"eigen", "torch"}});
        QCOMPARE(report.results.size(), 4U);
        for (const Result& result : report.results) {
            QVERIFY2(result.isTimed(), result.reason.detail.c_str());
            QCOMPARE(result.metrics[Metric::PeakMemory].has_value(),
                     result.model || result.contender.backend == "eigen");
        }
    }

private:
    /// For one round at most.
    Report run(Selection selection)
    {
        selection.devices = {std::string(cpuDevice)};
        m_workers.models = m_conformance.models;
        Report planned = planRun(selection, m_workers);
        for (Result& result : planned.results)
            result.plannedRounds = std::min(result.plannedRounds, 1);
        return runReport(planned, m_workers, {});
    }

    ModelPointer m_frozen = parseKerasModel(partlyFrozenModel(), "frozen.json");
    ModelPointer m_noisy = parseKerasModel(noisyModel(), "noisy.json");
    Workers m_workers = workersWithKeras();
    conformance::ConformanceRun m_conformance;
};

int main(int count, char** arguments)
{
    return runWithKeras<KerasTrainingTest>(count, arguments);
}

#include "keras_training_test.moc"
