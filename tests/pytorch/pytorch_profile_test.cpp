/// Profiles on PyTorch, with and without Keras, and the inputs that the variants of a race share.
#include "core/check/preparation.h"
#include "core/text/json.h"
#include "core/workers/worker_process.h"
#include "tests/keras/environment.h"
#include "tests/support/profiles.h"

#include <QCryptographicHash>
#include <QTemporaryDir>

using namespace layerbench;
using namespace layerbench::testing;

namespace {

using Numbers = std::vector<double>;

PrepareRequest requestFor(const char* kind, const QString& path, const char* name, const Properties& parameters = {})
{
    QFile file(path);
    const QByteArray content = file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    const Json source{{"file", path.toStdString()},
                      {"name", name},
                      {"hash", QCryptographicHash::hash(content, QCryptographicHash::Sha256).toHex().toStdString()},
                      {"parameters", parameters}};
    return {.caseText = name, .particulars = jsonText({{kind, source}})};
}

PrepareRequest moduleRequest(const char* name, const Properties& parameters = {})
{
    return requestFor("module", SOURCE_FOLDER "/profiled_modules.py", name, parameters);
}

PrepareRequest namedModelIn(Pass pass)
{
    const ModelPointer model = parseModel(namedModel, "named.json");
    return prepareRequestFor(parseCase(modelCaseText(*model), {model}), pass);
}

Profile profileOn(WorkerProcess& worker, const PrepareRequest& request)
{
    worker.ask(request);
    return worker.ask(ProfileRequest{3});
}

Numbers firstOutputOn(WorkerProcess& worker, PrepareRequest request, const QTemporaryDir& shared, bool isDirect = false)
{
    request.inputsFolder = shared.path().toStdString();
    worker.ask(request);
    return worker.ask(CheckRequest{.isDirect = isDirect}).tensors.at(0).values;
}

const QStringList modulePaths{"blocks.0.gate", "blocks.0.inner", "head"};
const QStringList layerNames{"gate", "head", "margin", "norm", "pool", "stem"};

} // namespace

class PyTorchProfileTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase()
    {
        m_workers = workersWithKeras(pythonBackendIds());
        m_pytorch = started("pytorch");
        m_keras = started("torch");
    }

    void aModulesRowsHaveItsPaths()
    {
        const Profile profile = profileOn(*m_pytorch, moduleRequest("nested"));
        QCOMPARE(namesIn(profile), modulePaths);
        QCOMPARE(opsOf(profile, "blocks.0.inner"), QStringList{"aten::linear"});
        QCOMPARE(std::ranges::count(profile.nodes, NodeKind::Overhead, &ProfileNode::kind), 1);
    }

    void aModuleThatIsSlowInPythonShowsInItsOwnRow()
    {
        const ProfileNode slowest = slowestIn(profileOn(*m_pytorch, moduleRequest("planted")));
        QCOMPARE(slowest.name, "dawdler");
        QCOMPARE_GE(slowest.nanoseconds, 19e6);
    }

    void gradientsGoToTheModulesThatTheyAreOf()
    {
        PrepareRequest request = moduleRequest("nested");
        request.pass = Pass::Train;
        const Profile profile = profileOn(*m_pytorch, request);
        QCOMPARE(opsOf(profile, "blocks.0.gate").filter("backward"), QStringList{"backward: TanhBackward0"});
        QVERIFY(opsOf(profile, "head").contains("backward: AddmmBackward0"));
        QVERIFY(!opsOf(profile, "optimizer").filter("adam").isEmpty());
    }

    void anExportedProgramKeepsThePaths()
    {
        const QTemporaryDir folder;
        const QString file = folder.filePath("nested.pt2");
        QCOMPARE(QProcess::execute(kerasPython(), {SOURCE_FOLDER "/profiled_modules.py", file}), 0);
        QCOMPARE(namesIn(profileOn(*m_pytorch, requestFor("module", file, "nested"))), modulePaths);
    }

    void bothExportsToOnnxKeepThePaths()
    {
        if (!QFileInfo::exists(workerPath("onnxruntime")))
            QSKIP("The ONNX Runtime backend was not built.");
        for (const char* name : {"nested", "traced"}) {
            const QTemporaryDir folder;
            m_pytorch->ask(moduleRequest(name));
            const Converted exported = m_pytorch->ask(ConvertRequest{folder.path().toStdString()});
            QCOMPARE(namesIn(profileOn(*started("onnxruntime"), {.onnx = exported.onnx})), modulePaths);
        }
    }

    void aGraphsRowsHaveTheNamesOfItsLayers()
    {
        const Profile profile = profileOn(*m_pytorch, namedModelIn(Pass::Forward));
        QCOMPARE(namesIn(profile), layerNames);
        QCOMPARE(partsOf(profile, "stem"), QStringList({"margin", "stem"}));
        const Profile training = profileOn(*m_pytorch, namedModelIn(Pass::Train));
        QVERIFY(opsOf(training, "stem").contains("backward: ConvolutionBackward0"));
        QVERIFY(namesIn(training).contains("loss") && namesIn(training).contains("optimizer"));
    }

    void kerasHasTheSameNames()
    {
        QStringList names = namesIn(profileOn(*m_keras, namedModelIn(Pass::Forward)));
        names.removeAll("(top level)");
        QCOMPARE(names, layerNames);
    }

    void jaxAndTensorFlowNameTheLayersToo_data()
    {
        QTest::addColumn<QString>("backend");
        QTest::addColumn<QString>("mode");
        for (const char* contender :
             {"jax fused", "jax eager", "tensorflow graph", "tensorflow fused", "tensorflow eager"})
            QTest::newRow(contender) << QString(contender).section(u' ', 0, 0) << QString(contender).section(u' ', 1);
    }
    void jaxAndTensorFlowNameTheLayersToo()
    {
        QFETCH(QString, backend);
        QFETCH(QString, mode);
        const auto worker = started(backend.toStdString(), mode.toStdString());
        const Profile profile = profileOn(*worker, namedModelIn(Pass::Forward));
        const QStringList names = namesIn(profile);
        for (const char* name : {"stem", "gate", "pool", "head"})
            QVERIFY2(names.contains(name), qPrintable(names.join(u' ') + profile.untold.c_str()));
        QVERIFY(!opsOf(profile, "stem").filter("conv", Qt::CaseInsensitive).isEmpty());
        QCOMPARE(profile.nodes.back().kind, NodeKind::Overhead);
        if (mode != "eager")
            QVERIFY(!opsOf(profileOn(*worker, namedModelIn(Pass::Backward)), "stem").filter("backward").isEmpty());
    }

    void aLaterModuleTakesTheInputsOfTheFirstIfItsTableHasTheIds()
    {
        const auto echo = [](const char* first, const char* rows) {
            return moduleRequest("echo", {{"first", first}, {"rows", rows}});
        };
        const QTemporaryDir shared;
        QCOMPARE(firstOutputOn(*m_pytorch, echo("7", "10"), shared), Numbers({7.5, 8.5}));
        QCOMPARE(firstOutputOn(*m_pytorch, echo("1", "10"), shared), Numbers({7.5, 8.5}));
        QCOMPARE(firstOutputOn(*m_pytorch, echo("1", "10"), shared, true), Numbers({7.5, 8.5}));
        QCOMPARE(firstOutputOn(*m_pytorch, echo("1", "5"), shared), Numbers({1.5, 2.5}));
    }

    void aLaterKerasModelTakesTheInputsOfTheFirst()
    {
        const auto doubling = [](const char* value) {
            return requestFor("keras", SOURCE_FOLDER "/profiled_keras.py", "doubling", {{"value", value}});
        };
        const QTemporaryDir shared;
        QCOMPARE(firstOutputOn(*m_keras, doubling("3"), shared), Numbers({6, 6}));
        QCOMPARE(firstOutputOn(*m_keras, doubling("4"), shared), Numbers({6, 6}));
        QVERIFY(namesIn(m_keras->ask(ProfileRequest{3})).contains("twice"));
    }

    void eachKindOfVariantTellsTheInputsThatItHas()
    {
        const QTemporaryDir shared;
        const auto inputsOf = [&](WorkerProcess& worker, PrepareRequest request) {
            request.inputsFolder = shared.path().toStdString();
            return worker.ask(request).terminals.inputs.value();
        };
        const char* file = SOURCE_FOLDER "/profiled_keras.py";
        QCOMPARE(inputsOf(*m_keras, requestFor("keras", file, "doubling", {{"value", "3"}})).at(0).values,
                 Numbers({3, 3}));
        QCOMPARE(inputsOf(*m_keras, requestFor("keras", file, "doubling", {{"value", "4"}})).at(0).values,
                 Numbers({3, 3}));
        QCOMPARE(inputsOf(*m_keras, requestFor("function", file, "halving")).at(0).values, Numbers({5, 5}));
        QVERIFY(inputsOf(*m_pytorch, moduleRequest("nested")).at(0).size > 2); // the folder's do not suit it
    }

    void aModelsBuilderDoesNotRaceAsAFunction()
    {
        const QTemporaryDir shared;
        PrepareRequest request =
            requestFor("function", SOURCE_FOLDER "/profiled_keras.py", "doubling", {{"value", "3"}});
        request.inputsFolder = shared.path().toStdString();
        try {
            m_keras->ask(request);
            QFAIL("It would be timed.");
        } catch (const Failure& failure) {
            QVERIFY2(failure.reason().detail.find("--model") != std::string::npos, failure.reason().detail.c_str());
        }
    }

private:
    std::unique_ptr<WorkerProcess> started(const std::string& backend, const std::string& mode = "eager") const
    {
        std::unique_ptr<WorkerProcess> process = m_workers.find(backend)->start({}, {});
        process->ask(HelloRequest{.contender = Contender{.backend = backend, .mode = mode}});
        return process;
    }

    Workers m_workers;
    std::unique_ptr<WorkerProcess> m_pytorch;
    std::unique_ptr<WorkerProcess> m_keras;
};

int main(int count, char** arguments)
{
    return runWithKeras<PyTorchProfileTest>(count, arguments);
}

#include "pytorch_profile_test.moc"
