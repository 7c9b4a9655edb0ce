/// The lines that the program and its workers exchange.
#include "core/protocol/codec.h"
#include "tests/support/mutation.h"
#include "tests/support/refusals.h"

using namespace layerbench;
using testing::expectRefusal;
using namespace std::chrono_literals;

namespace {

const CheckScope scope{{2, 5}, {{3, 4}}};

/// Messages with no field at its default, and the lines that a worker in another language has to read and write.
std::vector<std::pair<Request, std::string>> requests()
{
    return {
        {HelloRequest{}, R"({"request":"hello","protocol":1})"},
        {HelloRequest{Contender{"cuda#2", "gpu:1", "eager", "f16", 2}, {4, 6}, 4096},
         R"({"request":"hello","protocol":1,"backend":"cuda#2","device":"gpu:1","mode":"eager","dtype":"f16",)"
         R"("threads":2,"cpus":[4,6],"eviction_bytes":4096})"},
        {PrepareRequest{"Softmax@3", Pass::Backward}, R"({"request":"prepare","case":"Softmax@3","pass":"backward"})"},
        {CheckRequest{scope}, R"({"request":"check","examples":[2,5],"silenced":[{"first":3,"count":4}]})"},
        {MeasureRequest{20, 300, true}, R"({"request":"measure","samples":20,"calls_per_sample":300,"lead_in":true})"},
        {ReleaseRequest{}, R"({"request":"release"})"},
    };
}

std::vector<std::pair<Reply, std::string>> replies()
{
    return {
        {Description{"a", "2", {{"gpu:0", "Card"}}, {"eager"}, {"f16"}, {"function"}, {"forward"}, {{"tf32", "off"}}},
         R"({"reply":"hello","protocol":1,"name":"a","version":"2","devices":[{"id":"gpu:0","name":"Card"}],)"
         R"("modes":["eager"],"dtypes":["f16"],"properties":{"tf32":"off"},"workloads":["function"],"passes":["forward"],)"
         R"("can_evict_caches":false,"can_freeze_norms":false,"seeded_draws":"none","keeps_memory":false})"},
        {Description{.name = "a", .unavailable = Reason{"new_code", "Why"}},
         R"({"reply":"hello","protocol":1,"name":"a","version":"","devices":[],"modes":["graph"],"dtypes":["f32"],)"
         R"("properties":{},"workloads":["layer","model"],"passes":["forward","backward","train"],)"
         R"("can_evict_caches":false,"can_freeze_norms":false,"seeded_draws":"none",)"
         R"("keeps_memory":false,"unavailable":{"code":"new_code","detail":"Why"}})"},
        {Prepared{{"two\nlines"}, 5s, 7ns},
         R"({"reply":"prepare","implementation":"two\nlines","setup_ns":5000000000,"first_call_ns":7})"},
        {Prepared{{"a", Origin::Own}},
         R"({"reply":"prepare","implementation":"a","setup_ns":0,"first_call_ns":0,"origin":"own"})"},
        {Answer{scope, {{"a", 2, true, 5, {3, -4}}, {"b", 9, false}}},
         R"({"reply":"check","examples":[2,5],"silenced":[{"first":3,"count":4}],"tensors":[)"
         R"({"name":"a","size":2,"finite":true,"norm":5.0,"sketch":[3.0,-4.0]},)"
         R"({"name":"b","size":9,"finite":false,"norm":0.0,"sketch":[]}]})"},
        {Measured{{0.1 + 0.2, 12}}, R"({"reply":"measure","samples_ns":[0.30000000000000004,12.0]})"},
        {Released{}, R"({"reply":"release"})"},
    };
}

/// How many damaged copies of the line are refused. Any other exception ends the test.
template <typename Decode>
int refusalsOfDamaged(const std::string& line, Decode decode, std::mt19937& random)
{
    const std::vector<std::string> pieces{"-", "0", "1e99", ".5", "null", "[]", "{}", "\"\"", ",", "99999999999"};
    int refusals = 0;
    for (int trial = 0; trial < 1500; ++trial) {
        try {
            decode(testing::mutated(line, pieces, random));
        } catch (const InputError&) {
            ++refusals;
        }
    }
    return refusals;
}

} // namespace

class CodecTest : public QObject
{
    Q_OBJECT

private slots:
    void requestsSurviveTheRoundTrip()
    {
        for (const auto& [request, line] : requests()) {
            QCOMPARE(encodeRequest(request), line);
            QCOMPARE(encodeRequest(decodeRequest(line)), line);
        }
    }

    void repliesSurviveTheRoundTrip()
    {
        for (const auto& [reply, line] : replies()) {
            QCOMPARE(encodeReply(reply), line);
            QCOMPARE(encodeReply(decodeReply(line)), line);
        }
    }

    void aFailureIsThrownAgainOnTheOtherSide()
    {
        try {
            decodeReply(encodeFailure({Status::OutOfMemory, {reasons::memory, "bad \xff byte"}}));
            QFAIL("It was taken for a reply.");
        } catch (const Failure& failure) {
            QCOMPARE(failure.status(), Status::OutOfMemory);
            QCOMPARE(failure.reason().code, "memory");
            QCOMPARE(failure.reason().detail, "bad \ufffd byte");
        }
    }

    void unknownKeysAreIgnored()
    {
        QVERIFY(std::holds_alternative<Released>(decodeReply(R"({"note": [1], "reply": "release"})")));
    }

    void otherProtocolVersionsAreRefused()
    {
        expectRefusal(decodeRequest, R"({"request": "hello", "protocol": 2})", {"version 2, not 1"});
        expectRefusal(decodeReply, R"({"reply": "hello", "protocol": 2})", {"version 2, not 1"});
    }

    void brokenRequestsAreRefused()
    {
        expectRefusal(decodeRequest, "", {"not valid JSON"});
        expectRefusal(decodeRequest, R"({"reply": "release"})", {"'request' is missing"});
        expectRefusal(decodeRequest, R"({"request": "failure"})", {"no request"});
        expectRefusal(decodeRequest, R"({"request": "prepare", "case": "a", "pass": "up"})", {"'pass'"});
        expectRefusal(decodeRequest, R"({"request": "check", "examples": [-1]})", {"'examples[0]'"});
    }

    void aMeasurementNeedsSamplesAndCalls()
    {
        expectRefusal(decodeRequest, encodeRequest(MeasureRequest{.samples = 0}), {"'samples'"});
        expectRefusal(decodeRequest, encodeRequest(MeasureRequest{.callsPerSample = 0}), {"'calls_per_sample'"});
    }

    void examplesMustAscend()
    {
        expectRefusal(decodeRequest, R"({"request": "check", "examples": [3, 3]})", {"'examples[1]'"});
        expectRefusal(decodeReply, R"({"reply": "check", "examples": [0, 3, 1]})", {"'examples[2]'"});
    }

    void brokenRepliesAreRefused()
    {
        expectRefusal(decodeReply, "Segmentation fault", {"not valid JSON"});
        expectRefusal(decodeReply, R"({"reply": "measure", "samples_ns": [1, 0]})", {"'samples_ns'"});
        expectRefusal(decodeReply, R"({"reply": "measure", "samples_ns": []})", {"'samples_ns'"});
        expectRefusal(decodeReply, encodeReply(Prepared{{"a"}, -1ns}), {"'setup_ns'"});
        expectRefusal(decodeReply, encodeReply(Description{.name = "a"}), {"'devices'"});
        expectRefusal(decodeReply, R"({"reply": "failure", "status": "ok"})", {"status"});
    }

    void damagedLinesThrowNothingButInputErrors()
    {
        std::mt19937 random(1);
        for (const auto& [request, line] : requests())
            QCOMPARE_GT(refusalsOfDamaged(line, decodeRequest, random), 750);
        for (const auto& [reply, line] : replies())
            QCOMPARE_GT(refusalsOfDamaged(line, decodeReply, random), 750);
    }
};

QTEST_GUILESS_MAIN(CodecTest)
#include "codec_test.moc"
