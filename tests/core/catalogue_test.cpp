/// The layers' own arguments: their canonical forms, the shapes that they give, and what is refused.
#include "core/catalog/case.h"
#include "core/graph/data_type.h"
#include "core/planning/selection/suites.h"
#include "tests/support/refusals.h"

using namespace layerbench;

namespace {

void expectRefusal(const std::string& typed, std::initializer_list<std::string_view> phrases)
{
    testing::expectRefusal([](const std::string& given) { parseCase(given); }, typed, phrases);
}

std::string canonical(const std::string& typed)
{
    return parseCase(typed).text();
}

std::string outputOf(const std::string& typed)
{
    const Graph graph = lower(parseCase(typed));
    return shapeText(graph.tensors[graph.outputs[0]].shape);
}

} // namespace

class CatalogueTest : public QObject
{
    Q_OBJECT

private slots:
    void theSuitesHaveAllTheirCases()
    {
        for (const auto& [name, count] : {std::pair{"keras", 71}, {"tf-keras", 49}, {"burn", 22}, {"tfp", 4}})
            QCOMPARE(std::ssize(loadSuite(name).cases), count);
    }

    void wrappedLayersBecomeCanonicalToo()
    {
        QCOMPARE(canonical("bidirectional(keras.layers.lstm(3, use_bias=True), 'sum')@2x6x5"),
                 "Bidirectional(layer=LSTM(units=3), merge_mode=sum)@2x6x5");
        QCOMPARE(canonical("TimeDistributed(Flatten())@2x3x4"), "TimeDistributed(layer=Flatten)@2x3x4");
        QCOMPARE(canonical("TimeDistributed(Softmax(axis=1))@2x3x4"), "TimeDistributed(layer=Softmax)@2x3x4");
    }

    void equationsNeedNoQuotes()
    {
        const std::string text = "EinsumDense(equation=...a,ab->...b, output_shape=(4,))@2x3";
        QCOMPARE(canonical("EinsumDense('...a, ab -> ...b', 4)@2x3"), text);
        QCOMPARE(canonical(text), text);
    }

    void marginsTakeTheirShortestForm()
    {
        QCOMPARE(canonical("ZeroPadding2D(((2, 2), (2, 2)))@1x3x3x1"), "ZeroPadding2D(padding=2)@1x3x3x1");
        QCOMPARE(canonical("ZeroPadding2D(((2, 2), (3, 3)))@1x3x3x1"), "ZeroPadding2D(padding=(2, 3))@1x3x3x1");
        QCOMPARE(canonical("Cropping1D((1, 1))@1x3x1"), "Cropping1D@1x3x1");
        QCOMPARE(outputOf("ZeroPadding2D((2, 3))@1x3x3x1"), "1x7x9x1");
        QCOMPARE(outputOf("ZeroPadding1D((2, 3))@1x3x1"), "1x8x1");
    }

    void whatKerasHasDroppedIsIgnored()
    {
        QCOMPARE(canonical("Embedding(9, 2, input_length=10)@3x10"), "Embedding(input_dim=9, output_dim=2)@3x10");
    }

    void outputsHaveKerasShapes()
    {
        QCOMPARE(outputOf("Conv1DTranspose(2, 3, strides=2)@1x5x1"), "1x11x2");
        QCOMPARE(outputOf("Conv1DTranspose(2, 2, strides=4)@1x5x1"), "1x20x2");
        QCOMPARE(outputOf("Conv1DTranspose(2, 3, strides=2, padding=same)@1x5x1"), "1x10x2");
        QCOMPARE(outputOf("Conv1D(2, 3, padding=causal, dilation_rate=4)@1x5x1"), "1x5x2");
        QCOMPARE(outputOf("Dot(1)@3x7,3x7"), "3x1");
        QCOMPARE(outputOf("Dot((1, 3))@2x5x3,2x4x6x5"), "2x3x4x6");
        QCOMPARE(outputOf("Add@2x3x5,2x5"), "2x3x5");
        QCOMPARE(outputOf("Bidirectional(GRU(3, return_sequences=True))@2x4x5"), "2x4x6");
        QCOMPARE(outputOf("ConvLSTM2D(4, 2)@2x3x5x6x1"), "2x4x5x4");
        QCOMPARE(outputOf("Reduce(sum)@2x3"), "1");
    }

    void layersThatMoveNothingAreViews()
    {
        for (const char* text : {"Flatten@2x3x4", "Cropping2D@1x2x2x1", "Dropout(0)@3", "Permute((1, 2))@2x3x4"})
            QVERIFY2(lower(parseCase(text)).isView(), text);
        QVERIFY(!lower(parseCase("Permute((2, 1))@2x3x4")).isView());
    }

    void wrappersRefuseWhatTheyCannotWrap()
    {
        expectRefusal("Bidirectional(Dense(3))@2x3x4", {"recurrent layer", "Dense"});
        expectRefusal("Bidirectional(LSTM(unit=3))@2x3x4", {"Bidirectional: LSTM:", "Did you mean 'units'?"});
        expectRefusal("RNN(LSTM(3))@2x3x4", {"Unknown cell 'LSTM'"});
        expectRefusal("TimeDistributed(BatchNormalization)@2x3x4", {"couples the examples"});
        expectRefusal("TimeDistributed(Conv2D(1, 1))@2x3x4x5", {"Conv2D", "3 axes"});
        expectRefusal("TimeDistributed(Add)@2x3x4", {"one input"});
        expectRefusal("TimeDistributed(7)@2x3x4", {"Unknown layer '7'"});
    }

    void argumentsThatDoNotFitTheInputAreRefused()
    {
        expectRefusal("Reshape((4, -1))@2x3x5", {"size of 15"});
        expectRefusal("Permute((1, 1))@2x3x5", {"1 to 2"});
        expectRefusal("Cropping1D((2, 1))@1x3x1", {"leaves nothing"});
        expectRefusal("Concatenate(1)@2x3x4,2x3x5", {"only along axis 1"});
        expectRefusal("Add@2x3,1x3", {"one batch size"});
        expectRefusal("Dot(0)@2x3,2x3", {"other than the batch"});
        expectRefusal("GroupNormalization@2x48", {"'groups' (32)", "48"});
        expectRefusal("Dropout(0.5, (2, 2))@2x3", {"'noise_shape'"});
        expectRefusal("PReLU(shared_axes=3)@2x3x4", {"1 to 2"});
        expectRefusal("Attention@1x2x3,1x2x4", {"a query has size 3", "a key 4"});
        expectRefusal("AdditiveAttention@1x2x3,1x2x1", {"a query has size 3", "a key 1"});
        expectRefusal("GroupQueryAttention(4, 3, 2)@1x2x3", {"must divide"});
        expectRefusal("Conv1DTranspose(1, 2, strides=2, output_padding=2)@1x3x1", {"'output_padding'"});
        expectRefusal("Conv1DTranspose(1, 2, strides=2, padding=same, output_padding=0)@1x1x1", {"empty"});
        expectRefusal("EinsumDense(abc,cd->abd, (None, 4))@2x3", {"rank 2"});
        expectRefusal("EinsumDense(abc,cd->abd, (5, 4))@2x3x4", {"'b' is 3"});
        expectRefusal("EinsumDense(aab,bc->ac, 4)@2x2x3", {"no letter twice"});
        expectRefusal("EinsumDense(ab,b->a, (), activation=glu)@2x3", {"'glu' over the batch"});
    }

    void hugeArgumentsAreRefusedWithoutOverflow()
    {
        for (const char* typed : {"UpSampling3D(2147483647)@1x9x9x9x1", "ZeroPadding1D(2147483647)@1x1x1",
                                  "Conv3DTranspose(1, 1, strides=2147483647)@1x9x9x9x1", "GRU(2147483647)@1x1x1",
                                  "ConvLSTM1D(2147483647, 2147483647, padding=same)@1x1x1x9",
                                  "EinsumDense(ab,bcde->acde, (2147483647, 2147483647, 2147483647))@1x2",
                                  "RandomMatMulSum(2147483647, 1)@1"})
            expectRefusal(typed, {"too large"});
    }

    void halfTypesRoundToNearestWithTiesToEven()
    {
        QCOMPARE(roundedTo(DataType::Bf16, 0.3F), 0.30078125);
        QCOMPARE(roundedTo(DataType::Bf16, 257), 256.0);
        QCOMPARE(roundedTo(DataType::Bf16, -259), -260.0);
        QCOMPARE(roundedTo(DataType::F16, 2049), 2048.0);
        QCOMPARE(roundedTo(DataType::F16, 7e-8F), 0x1p-24);
        QCOMPARE(roundedTo(DataType::Tf32, 0.3F), double{0.3F});
    }

    void halfTypesAreStoredAsTheirStandardsSay()
    {
        QCOMPARE(halfBitsOf(DataType::F16, 1), 0x3c00);
        QCOMPARE(halfBitsOf(DataType::F16, -65504), 0xfbff);
        QCOMPARE(halfBitsOf(DataType::F16, 65520), 0x7c00);
        QCOMPARE(halfBitsOf(DataType::F16, 0x1p-24F), 1);
        QCOMPARE(halfBitsOf(DataType::Bf16, -2), 0xc000);
        std::vector<float> numbers(5000);
        fillSeeded(numbers, 1, {-17, 10});
        for (const DataType type : {DataType::Bf16, DataType::F16}) {
            QVERIFY(std::isnan(valueOfHalf(type, halfBitsOf(type, NAN))));
            for (const float exponent : numbers) {
                const float number = std::exp(exponent);
                QCOMPARE(double{valueOfHalf(type, halfBitsOf(type, number))} - roundedTo(type, number), 0);
            }
        }
    }

    void anUnknownDataTypeIsAnErrorThatNamesIt()
    {
        QCOMPARE(dataTypeNames.all(), (std::vector<std::string>{"f32", "bf16", "f16", "tf32"}));
        QCOMPARE(dataTypeNamed("bf16"), DataType::Bf16);
        for (const std::string name : {"f64", "i32", ""}) {
            QVERIFY(!findDataType(name));
            testing::expectRefusal(dataTypeNamed, name, {"Unknown data type '" + name + "'"});
        }
    }

    void idsKeepTheirTypeWhereNumbersTakeTheContenders()
    {
        const Graph graph = lower(parseCase("Embedding(10, 4)@3"));
        const TensorInfo& ids = graph.tensors[graph.inputs[0]];
        const TensorInfo& table = graph.tensors[graph.weights[0]];
        QCOMPARE(bytesOf(ids.storageIn(DataType::F16), 3), 12U);
        QCOMPARE(bytesOf(table.storageIn(DataType::F16), 40), 80U);
        QCOMPARE(table.storageIn(DataType::Tf32), DataType::F32);
    }
};

QTEST_GUILESS_MAIN(CatalogueTest)
#include "catalogue_test.moc"
