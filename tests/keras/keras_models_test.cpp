/// Models that real Keras has saved, held to what it computes and how it trains.
#include "core/check/preparation.h"
#include "core/planning/selection/model_files.h"
#include "core/text/strings.h"
#include "tests/app/program.h"
#include "tests/keras/environment.h"
#include "tests/support/conformance.h"

#include <QDirIterator>

#include <numeric>

using namespace layerbench;
using namespace layerbench::testing;

class KerasModelsTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase()
    {
        if (runsFullTests()) {
            m_saved << "EfficientNetB0" << "InceptionV3" << "Xception" << "MobileNetV3Small";
            m_builtIn << "MobileNet" << "ResNet50" << "BertEncoderBlock";
        }
        const ProgramRun written = keras("write", m_saved + QStringList{"siblings", "tuned"});
        QVERIFY2(written.status == 0, qPrintable(written.errors));
    }

    /// NumPy reads the artifacts, and their weights go into the model in Keras's own order.
    void outputsAgreeWithThoseOfKeras()
    {
        for (const QString& name : m_saved + m_builtIn) {
            const QString source = name == "MobileNetV3Small" ? name + ".json --input-shape 96x96x3"
                                   : m_saved.contains(name)   ? name + ".json"
                                                              : name;
            const ProgramRun outcome =
                m_shell.run("artifacts --check-only --devices cpu --modes fused --format json --model " + source +
                            " --dir " + name);
            QVERIFY2(outcome.status == 0 && eachOf(outcome.json(), "/check/status").startsWith("passed"),
                     qPrintable(name + outcome.errors + outcome.output));
        }
        const ProgramRun verified = keras("verify", m_saved + m_builtIn);
        QVERIFY2(verified.status == 0, qPrintable(verified.errors));
        const QStringList lines = verified.output.trimmed().split(u'\n');
        QCOMPARE_GE(lines.size(), (m_saved + m_builtIn).size());
        for (const QString& line : lines) {
            qInfo("%s", qPrintable(line));
            QCOMPARE_LT(line.section(u' ', -1).toDouble(), 1e-4);
        }
    }

    void anArchiveHoldsTheSameModelAsItsJson()
    {
        QCOMPARE(loadModel(m_shell.path("nested.keras"))->layer.name,
                 loadModel(m_shell.path("nested.json"))->layer.name);
    }

    void aLayerThatNestedModelsShareHasItsWeightsOnce()
    {
        const ModelPointer model = loadModel(m_shell.path("siblings.keras"));
        QCOMPARE(lower(parseCase(modelCaseText(*model), {model})).weights.size(), 2U);
    }

    void theWeightsThatKerasTrainsAreTrained()
    {
        const ModelPointer model = loadModel(m_shell.path("tuned.json"));
        const Graph graph = lower(parseCase(modelCaseText(*model), {model}), Pass::Train);
        std::vector<std::string> shapes;
        std::ranges::transform(graph.shapesOf(graph.trainableWeights()), std::back_inserter(shapes),
                               [](const Shape& shape) { return shapeText(shape); });
        QCOMPARE(joined(shapes, " "), readTextFile(m_shell.path("tuned.trained")));
        QCOMPARE(graph.drawingSteps.size(), 1U);
    }

    void everyFrameworkRunsAModelInEveryPassAndWritesItsPlan()
    {
        const ProgramRun outcome =
            m_shell.run("artifacts --model nested.keras --model small.json --batch 3 --passes forward,backward,train "
                        "--backends jax,torch,tensorflow --devices cpu --check-only --format json --dir all");
        QVERIFY2(eachOf(outcome.json(), "/check/status").split(u' ').count("passed") == 18, qPrintable(outcome.output));
        for (QDirIterator plans(m_shell.path("all"), {"plan.txt"}, QDir::Files, QDirIterator::Subdirectories);
             plans.hasNext();) {
            const std::string plan = readTextFile(plans.next());
            QVERIFY2(plan.size() > 500, (plans.filePath().toStdString() + plan).c_str());
        }
        if (runsFullTests())
            QCOMPARE(m_shell.run("replay all").status, 0);
    }

    void theLossFollowsThatOfKerasOverFiftySteps()
    {
        QCOMPARE(m_shell
                     .run("artifacts --model small.json --batch 16 --optimizers Adam --backends eigen --check-only "
                          "--dir small")
                     .status,
                 0);
        const QStringList theirs = keras("losses", {"small"}).output.trimmed().split(u' ');
        QCOMPARE(theirs.size(), 2);
        QCOMPARE_LT(theirs[1].toDouble(), 0.95 * theirs[0].toDouble());

        const ModelPointer model = loadModel(m_shell.path("small.json"));
        for (const BackendInfo& backend : workersWithKeras(pythonBackendIds()).backends) {
            if (backend.obstacle || backend.name == onnxBackend().id) // that one has no train pass
                continue;
            const conformance::Conversation ask = starterOf(backend)();
            ask(HelloRequest{Contender{.backend = backend.name,
                                       .device = backend.description.devices[0].id,
                                       .mode = backend.description.modes[0]}});
            ask(prepareRequestFor(parseCase(model->layer.name + "@16x6x6x2 with Adam", {model}), Pass::Train));
            for (const Index steps : {50, 1}) {
                const std::vector terms = std::get<Answer>(ask(CheckRequest{{.steps = steps}})).tensors.at(0).values;
                const double ratio =
                    std::reduce(terms.begin(), terms.end()) / 16 / theirs[steps == 1 ? 0 : 1].toDouble();
                qInfo("%s, step %d: %g times Keras's loss of %s", backend.name.c_str(), static_cast<int>(steps), ratio,
                      qPrintable(theirs[steps == 1 ? 0 : 1]));
                QCOMPARE_LT(std::abs(ratio - 1), 1e-4);
            }
        }
    }

private:
    ProgramRun keras(const QString& command, const QStringList& names) const
    {
        return m_shell.run("\"" SOURCE_FOLDER "/models.py\" " + command + " . " + names.join(u' '), kerasPython());
    }

    Shell m_shell;
    QStringList m_saved{"nested", "small"};
    QStringList m_builtIn{"MobileNetV2"};
};

int main(int count, char** arguments)
{
    return runWithKeras<KerasModelsTest>(count, arguments);
}

#include "keras_models_test.moc"
