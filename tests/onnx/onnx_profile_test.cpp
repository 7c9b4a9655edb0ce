/// Profiles of users' ONNX files, and the inputs that the variants of a race share.
#include "core/workers/worker_process.h"
#include "tests/app/program.h"
#include "tests/keras/environment.h"
#include "tests/support/profiles.h"

#include <QTemporaryDir>

using namespace layerbench;
using namespace layerbench::testing;

class OnnxProfileTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase()
    {
        QCOMPARE(QProcess::execute(kerasPython(), {"-B", SOURCE_FOLDER "/profile_models.py", m_folder.path()}), 0);
        m_worker.emplace(workerPath("onnxruntime"));
        m_worker->ask(HelloRequest{.contender = Contender{.backend = "onnxruntime", .mode = "fused", .threads = 2}});
    }

    void aFusedConvolutionListsItsSumAndItsActivation()
    {
        const Profile profile = profileOf("residual");
        QCOMPARE(partsOf(profile, "first"), QStringList({"first", "first_gate"}));
        QCOMPARE(partsOf(profile, "third"), QStringList{"third"});
        if (opsOf(profile, "second").filter("NCHWc").isEmpty())
            QSKIP("The runtime has no blocked layout on this processor.");
        QCOMPARE(partsOf(profile, "second"), QStringList({"second", "second_gate", "shortcut"}));
        QCOMPARE(namesIn(profile, NodeKind::Conversion), QStringList({"first", "third"}));
    }

    void theRuntimeAndOurReaderGiveTheSameNames()
    {
        const QStringList gelu{"divide", "erf", "halve", "shift", "weigh"};
        const Profile profile = profileOf("dense");
        QCOMPARE(slowestIn(profile).name, "huge");
        QCOMPARE(partsOf(profile, "divide"), gelu);
        QCOMPARE(opsOf(profile, "Softmax y"), QStringList{"Softmax"});

        if (!QFileInfo::exists(workerPath("onednn")))
            QSKIP("The oneDNN backend was not built.");
        const QTemporaryDir tensors;
        const std::string folder = tensors.path().toStdString();
        WorkerProcess ours(workerPath("onednn"));
        ours.ask(HelloRequest{.contender = Contender{.backend = "onednn"}});
        ours.ask(PrepareRequest{.tensorFolder = folder, .graph = m_worker->ask(ConvertRequest{folder}).graph});
        const Profile converted = ours.ask(ProfileRequest{3});
        QCOMPARE(namesIn(converted), namesIn(profile));
        QCOMPARE(partsOf(converted, "divide"), gelu);
    }

    void aQuantisedCopyHasTheOriginalsNames()
    {
        QCOMPARE(namesIn(profileOf("dense_int8")), namesIn(profileOf("dense")));
        const Profile profile = profileOf("residual_int8");
        QCOMPARE(namesIn(profile), namesIn(profileOf("residual")));
        QCOMPARE(namesIn(profile, NodeKind::Quantisation), QStringList({"first", "second", "third"}));
        for (const ProfileNode& node : profile.nodes) {
            const bool onlyScales = node.op == "DynamicQuantizeLinear" || node.op == "Cast" || node.op == "Mul";
            QVERIFY2((node.kind == NodeKind::Quantisation) == onlyScales, node.op.c_str());
        }
    }

    void aLoopIsOneRow()
    {
        const Profile profile = profileOf("looping");
        QCOMPARE(namesIn(profile), QStringList({"before", "loop"}));
        QCOMPARE(profile.nodes.size(), 3U); // with the overhead
        QVERIFY(profile.untold.find("loop") != std::string::npos);
    }

    void aLaterVariantTakesTheInputsOfTheFirst()
    {
        const QTemporaryDir shared;
        const std::vector<double> first = firstOutputOf("ab", shared.path());
        QVERIFY(firstOutputOf("dc") != first);
        QCOMPARE(firstOutputOf("dc", shared.path()), first);
        QCOMPARE(QDir(shared.path()).entryList({"*.npy*"}), QStringList({"input_0.npy", "input_1.npy"}));
        QCOMPARE(firstOutputOf("few_ids", shared.path()), firstOutputOf("few_ids"));

        const OnnxCase given{path("dc"), {}, {{"d", shared.filePath("input_1.npy").toStdString()}}};
        m_worker->ask(PrepareRequest{.onnx = given, .inputsFolder = shared.path().toStdString()});
        const Answer answer = m_worker->ask(CheckRequest{});
        QCOMPARE(answer.tensors.at(0).values, answer.tensors.at(1).values);
    }

    void outputsAreComparedByNameAndOnlyAfterTheSameInputs()
    {
        const auto differences = [&](const QString& first, const QString& second) {
            const QString line =
                R"(run --versus "%1" --versus "%2" --backends onnxruntime,eigen --effort quick --format json)";
            const Json report = Shell().run(line.arg(m_folder.filePath(first), m_folder.filePath(second))).json();
            std::vector<double> found;
            for (const Json& contrast : report["contrasts"])
                found.push_back(contrast.value("output_difference", -1.0));
            return found;
        };
        QCOMPARE(differences("sum.onnx", "sum_swapped.onnx"), std::vector({0.0, 0.0}));
        QCOMPARE(differences("wide_table.onnx", "narrow_table.onnx"), std::vector({-1.0, -1.0}));
    }

    void idsAreTakenOnlyIfTheyFitTheTable()
    {
        const QTemporaryDir few;
        const std::vector<double> small = firstOutputOf("few_ids", few.path());
        QCOMPARE(firstOutputOf("many_ids", few.path()), small);
        const QTemporaryDir many;
        QVERIFY(firstOutputOf("many_ids", many.path()) != small);
        QCOMPARE(firstOutputOf("few_ids", many.path()), small);
    }

private:
    std::string path(const QString& name) const { return m_folder.filePath(name + ".onnx").toStdString(); }

    Profile profileOf(const QString& name)
    {
        m_worker->ask(PrepareRequest{.onnx = OnnxCase{path(name)}});
        return m_worker->ask(ProfileRequest{3});
    }

    std::vector<double> firstOutputOf(const QString& name, const QString& inputsFolder = {})
    {
        m_worker->ask(PrepareRequest{.onnx = OnnxCase{path(name)}, .inputsFolder = inputsFolder.toStdString()});
        return m_worker->ask(CheckRequest{}).tensors.at(0).values;
    }

    QTemporaryDir m_folder;
    std::optional<WorkerProcess> m_worker;
};

int main(int count, char** arguments)
{
    return runWithKeras<OnnxProfileTest>(count, arguments);
}

#include "onnx_profile_test.moc"
