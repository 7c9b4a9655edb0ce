/// Checks on the CPU what can be checked of the CUDA worker without a GPU. It shows nothing of how a GPU behaves.
#include "backends/conformance/case_samples.h"
#include "backends/cuda/kernels/unary_functions.h"
#include "backends/cuda/program/product_plan.h"
#include "backends/reference/scalar_functions.h"
#include "core/host/files.h"
#include "core/host/folders.h"
#include "core/workers/backends.h"
#include "core/workers/worker_process.h"
#include "tests/backends/seeded_evaluation.h"
#include "tests/support/programs.h"
#include "tests/support/variables.h"

#include <QFile>
#include <QTemporaryDir>
#include <QTest>

#include <set>

using namespace layerbench;
using namespace layerbench::cuda;
using reference::Numbers;

namespace {

constexpr double unwritten = std::numeric_limits<double>::quiet_NaN();

/// Carries out products as BLAS defines them, and throws for one that BLAS forbids or that leaves its buffer.
struct PlanInterpreter
{
    std::map<Buffer, Numbers> buffers;

    double& element(const Operand& operand, Index matrix, Index row, Index column)
    {
        if (operand.transposed)
            std::swap(row, column);
        if (row >= operand.leadingDimension)
            throw std::logic_error("A leading dimension is shorter than a column.");
        return buffers.at(operand.buffer)
            .at(operand.offset + matrix * operand.batchStride + column * operand.leadingDimension + row);
    }

    void run(const Product& product)
    {
        if (product.c.transposed || product.c.buffer == product.a.buffer || product.c.buffer == product.b.buffer)
            throw std::logic_error("A result is transposed, or shares its buffer with a factor.");
        std::set<const double*> written;
        for (Index matrix = 0; matrix < product.batchCount; ++matrix) {
            for (Index position = 0; position < product.m * product.n; ++position) {
                const Index row = position % product.m;
                const Index column = position / product.m;
                double sum = product.addsBias ? buffers.at(Buffer::Bias).at(row) : 0;
                for (Index i = 0; i < product.k; ++i)
                    sum += element(product.a, matrix, row, i) * element(product.b, matrix, i, column);
                double& result = element(product.c, matrix, row, column);
                if (!written.insert(&result).second)
                    throw std::logic_error("Two products of one batch race for an element.");
                result = product.beta == 0 ? sum : sum + product.beta * result;
            }
        }
    }
};

bool agree(const Numbers& left, const Numbers& right)
{
    return std::ranges::equal(left, right, [](double a, double b) { return std::abs(a - b) < 1e-11; });
}

using Planner = std::function<ProductPlan(const Node& node, const std::vector<Shape>& inputs)>;

/// What is wrong with the plan for the first op of a case; nothing if all is right.
std::string faultOfPlan(const std::string& caseText, const Planner& planner)
{
    constexpr std::array values{Buffer::Left, Buffer::Right, Buffer::Bias};
    constexpr std::array gradients{Buffer::LeftGradient, Buffer::RightGradient, Buffer::BiasGradient};
    reference::Evaluation expected = testing::seededEvaluation(caseText, Pass::Backward);
    expected.backward({testing::seededUpstream(expected.graph())});
    const Node& node = expected.graph().nodes.front();
    const ProductPlan plan = planner(node, expected.graph().shapesOf(node.inputs));

    PlanInterpreter device{{{Buffer::Output, Numbers(expected.value(node.output).size(), unwritten)},
                            {Buffer::OutputGradient, expected.gradient(node.output)},
                            {Buffer::Ones, Numbers(plan.onesCount, 1)},
                            {Buffer::Partials, Numbers(plan.partialsCount, unwritten)}}};
    for (std::size_t i = 0; i < node.inputs.size(); ++i) {
        device.buffers[values.at(i)] = expected.value(node.inputs[i]);
        device.buffers[gradients.at(i)].assign(expected.value(node.inputs[i]).size(), unwritten);
    }
    try {
        for (const Product& product : plan.forward)
            device.run(product);
        for (const Product& product : plan.backward)
            device.run(product);
    } catch (const std::logic_error& error) {
        return caseText + ": " + error.what();
    }
    if (!agree(device.buffers[Buffer::Output], expected.value(node.output)))
        return caseText + ": the output is wrong.";
    for (std::size_t i = 0; i < node.inputs.size(); ++i) {
        if (!agree(device.buffers[gradients.at(i)], expected.gradient(node.inputs[i])))
            return Message("%1: gradient %2 is wrong.").arg(caseText, i);
    }
    return {};
}

Planner matMulPlanner(ProductLimits limits)
{
    return [=](const Node&, const std::vector<Shape>& inputs) {
        return planMatMul({}, inputs[0], inputs[1], true, limits);
    };
}

/// Each of four batch axes belongs to both factors, to one of them, or to neither.
std::vector<std::string> everyBroadcast()
{
    const Shape batch{2, 3, 2, 3};
    std::vector<std::string> cases;
    for (unsigned pattern = 0; pattern < 256; ++pattern) {
        Shape left;
        Shape right;
        for (std::size_t axis = 0; axis < batch.size(); ++axis) {
            left.push_back((pattern >> axis) & 1 ? batch[axis] : 1);
            right.push_back((pattern >> (axis + 4)) & 1 ? batch[axis] : 1);
        }
        cases.push_back(Message("MatMul@%1x2x3,%2x3x4").arg(shapeText(left), shapeText(right)));
    }
    return cases;
}

std::vector<std::string> sampleCasesOf(const std::string& layer)
{
    std::vector<std::string> cases = conformance::randomCases(8, 3);
    std::ranges::copy(conformance::awkwardCases(), std::back_inserter(cases));
    std::erase_if(cases, [&](const std::string& text) { return !text.starts_with(layer); });
    return cases;
}

} // namespace

class CudaHostTest : public QObject
{
    Q_OBJECT

private slots:
    void unaryArithmeticMatchesTheReference_data()
    {
        QTest::addColumn<UnaryFunction>("function");
        for (const std::string& name : unaryFunctionNames.all())
            QTest::newRow(name.c_str()) << unaryFunctionNames.parse(name, Message("%1"));
    }

    void unaryArithmeticMatchesTheReference()
    {
        QFETCH(UnaryFunction, function);
        std::vector<float> points(2000);
        fillSeeded(points, 1, {-8, 8});
        // Where a careless formula cancels, or overflows on its way to a finite answer.
        points.insert(points.end(), {1e-20F, -1e-20F, 1e-4F, -1e-4F, 30, -30, 87, -87, 100, -100, 1e4F, -1e4F});

        const reference::ScalarFunction& expected = reference::scalarFunction(function);
        const auto isNear = [](float actual, double exact) {
            return std::abs(actual - exact) <= 1e-6 * (1 + std::abs(exact));
        };
        for (const float x : points) {
            if (!(std::abs(expected.value(x)) <= std::numeric_limits<float>::max()))
                continue;
            QVERIFY2(isNear(unaryValue(function, x), expected.value(x)), qPrintable(QString::number(x)));
            QVERIFY2(isNear(unaryDerivative(function, x), expected.derivative(x)), qPrintable(QString::number(x)));
        }
    }

    void linearPlansMatchTheReference()
    {
        const std::vector<std::string> cases = sampleCasesOf("Dense");
        QVERIFY(cases.size() > 10);
        const Planner planner = [](const Node& node, const std::vector<Shape>& inputs) {
            ProductPlan plan =
                planLinear(linearSizes(std::get<ops::Linear>(node.op), inputs[0], inputs[1]), inputs.size() > 2, true);
            plan.forward.front().addsBias = inputs.size() > 2;
            return plan;
        };
        for (const std::string& text : cases)
            QCOMPARE(faultOfPlan(text, planner), std::string());
    }

    void matMulPlansMatchTheReference()
    {
        const std::vector<std::string> cases = sampleCasesOf("MatMul");
        QVERIFY(cases.size() > 10);
        for (const std::string& text : cases)
            QCOMPARE(faultOfPlan(text, matMulPlanner({})), std::string());
    }

    void broadcastGradientsAreSummedWithinAnyLimits_data()
    {
        QTest::addColumn<ProductLimits>("limits");
        QTest::newRow("usual") << ProductLimits{};
        QTest::newRow("split batches") << ProductLimits{.batchCount = 2};
        QTest::newRow("no room for partial sums") << ProductLimits{.partialsCount = 0};
    }

    void broadcastGradientsAreSummedWithinAnyLimits()
    {
        QFETCH(ProductLimits, limits);
        for (const std::string& text : everyBroadcast())
            QCOMPARE(faultOfPlan(text, matMulPlanner(limits)), std::string());
    }

    void commonProductsTakeOneCallForEachTensor()
    {
        const std::vector<std::pair<Shape, Shape>> factors{
            {{64, 32}, {32, 16}}, {{8, 12, 128, 64}, {8, 12, 64, 128}}, {{8, 12, 128, 64}, {64, 32}}};
        for (const auto& [left, right] : factors) {
            const ProductPlan plan = planMatMul({}, left, right, true);
            QCOMPARE(std::ssize(plan.forward), 1);
            QCOMPARE(std::ssize(plan.backward), 2);
        }
    }

    void noBatchOutgrowsTheGrid()
    {
        Index matrices = 0;
        for (const Product& product : planMatMul({}, {200000, 2, 2}, {200000, 2, 2}, false).forward) {
            QVERIFY(product.batchCount <= 65535);
            matrices += product.batchCount;
        }
        QCOMPARE(matrices, 200000);
    }

    void inferencePlansNoGradients()
    {
        QVERIFY(planLinear({4, 5, 6}, true, false).backward.empty());
        QVERIFY(planMatMul({}, {3, 4, 5}, {5, 6}, false).backward.empty());
    }

    void workerSaysWhyThereIsNoGpu()
    {
        if (!QFile::exists(m_worker))
            QSKIP("The CUDA worker was not built.");
        const auto noGpus = testing::withVariable("CUDA_VISIBLE_DEVICES", "-1");
        const Description description = WorkerProcess(m_worker).ask(HelloRequest{});
        QCOMPARE(description.name, std::string("cuda"));
        QVERIFY(description.devices.empty());
        QVERIFY(description.unavailable.has_value());
        const std::set<std::string> codes{reasons::noDriver, reasons::oldDriver, reasons::noDevice};
        QVERIFY2(codes.contains(description.unavailable->code), description.unavailable->detail.c_str());
        QVERIFY(!description.unavailable->detail.empty());
    }

    void workerTellsAnOldDriverFromNone()
    {
        if (!QFile::exists(m_worker))
            QSKIP("The CUDA worker was not built.");
        const auto oldDriver =
            testing::withVariable("LD_LIBRARY_PATH", QFile::encodeName(testing::helperPath("old_driver")));
        const Reason reason = WorkerProcess(m_worker).ask(HelloRequest{}).unavailable.value_or(Reason{});
        QCOMPARE(reason.code, std::string(reasons::oldDriver));
        QVERIFY2(reason.detail.find("CUDA 11.4") != std::string::npos, reason.detail.c_str());
    }

    void workerNamesALibraryThatIsMissing()
    {
        if (!QFile::exists(m_worker))
            QSKIP("The CUDA worker was not built.");
        // A copy that asks for a library of another name, which is nowhere.
        QFile original(m_worker);
        QVERIFY(original.open(QIODevice::ReadOnly));
        QByteArray program = original.readAll();
        QVERIFY(program.contains("libcublasLt.so"));
        const QTemporaryDir folder(testing::helperPath("cuda-XXXXXX"));
        const QString copy = workerProgram(folder.path(), "cuda");
        writeFile(copy, program.replace("libcublasLt.so", "libcublasXx.so").toStdString());
        QVERIFY(QFile::setPermissions(copy, QFile::ReadOwner | QFile::ExeOwner));
        const Obstacle obstacle = discoverWorkers(folder.path()).find("cuda")->obstacle.value();
        QCOMPARE(obstacle.status, Status::Unsupported);
        QCOMPARE(obstacle.reason.code, std::string(reasons::missingLibrary));
        QVERIFY2(obstacle.reason.detail.find("libcublasXx.so") != std::string::npos, obstacle.reason.detail.c_str());
    }

    void workerNeverFallsBackToTheCpu()
    {
        if (!QFile::exists(m_worker))
            QSKIP("The CUDA worker was not built.");
        const auto noGpus = testing::withVariable("CUDA_VISIBLE_DEVICES", "-1");
        WorkerProcess worker(m_worker);
        const auto statusOf = [&](const auto& request) {
            try {
                worker.ask(request);
                return Status::Ok;
            } catch (const Failure& failure) {
                return failure.status();
            }
        };
        QCOMPARE(statusOf(HelloRequest{Contender{.backend = "cuda", .device = "gpu:0"}}), Status::Unsupported);
        QCOMPARE(statusOf(HelloRequest{Contender{.backend = "cuda", .device = "cpu"}}), Status::Unsupported);
        QCOMPARE(statusOf(PrepareRequest{"MatMul@2x2,2x2"}), Status::Failed);
    }

private:
    QString m_worker = testing::workerPath("cuda");
};

QTEST_GUILESS_MAIN(CudaHostTest)
#include "cuda_host_test.moc"
